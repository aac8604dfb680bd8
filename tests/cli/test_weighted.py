"""Weighted games, the default, in the commands and the library."""

import json
from pathlib import Path

import pandas as pd
import pytest

import paletti_sim

CHANCES = [f"chance_{seat}" for seat in range(1, 5)]
RUN = "run --players 3 --seats tuned,greedy,greedy --rotate --games 500"


def test_shares_come_from_the_chances_and_all_else_is_as_it_was(paletti):
    plain, weighted = paletti.json(f"{RUN} --no-weighted"), paletti.json(RUN)
    assert (plain["weighted"], weighted["weighted"]) == (False, True)
    before, after = (pd.read_parquet(Path(run["folder"], "games")) for run in (plain, weighted))
    pd.testing.assert_frame_equal(before, after.drop(columns=CHANCES))
    assert (weighted["metrics"], weighted["no_winner"]) == (plain["metrics"], plain["no_winner"])

    sums = after[CHANCES].sum()
    assert [s["share"] for s in weighted["seats"]] == pytest.approx([*sums / sums.sum()][:3])
    first = sum(after.loc[after["rotation"] == r, f"chance_{r + 1}"].sum() for r in range(3))
    assert weighted["by_player"][0]["share"] == pytest.approx(first / sums.sum())
    for key in ("seats", "by_player"):
        for old, new in zip(plain[key], weighted[key], strict=True):
            assert new["wins"] == old["wins"]
            assert new["high"] - new["low"] < old["high"] - old["low"]


@pytest.mark.parametrize(
    ("held", "asked"), [("", "--no-weighted"), ("--no-weighted", "--weighted")]
)
def test_a_folder_of_the_other_kind_is_refused(paletti, held, asked):
    paletti.json(f"run --games 20 --out kept {held}")
    result = paletti.attempt(f"run --games 40 --out kept {asked}")
    assert (result.exit_code, "weighted" in result.stderr) == (2, True)
    assert len(pd.read_parquet("kept/games")) == 20


@pytest.mark.parametrize("is_weighted", [True, False])
def test_given_neither_a_folder_goes_on_as_it_began(paletti, is_weighted):
    paletti.json(f"run --games 20 --out kept {'' if is_weighted else '--no-weighted'}")
    assert paletti.json("run --games 30 --out kept")["weighted"] is is_weighted
    games = paletti_sim.simulate(paletti_sim.Scenario(), games=40, out="kept", progress=False)
    assert (len(games), "chance_1" in games) == (40, is_weighted)
    command = pd.read_json("kept/manifest.json", typ="series")["command"]
    assert paletti.json(command.removeprefix("paletti "))["weighted"] is is_weighted


def test_only_what_estimates_no_share_is_plain_by_default(paletti):
    table = paletti_sim.Scenario(players=2)
    assert "chance_1" not in paletti_sim.simulate(table, games=5, progress=False)
    paletti_sim.seat_shares(table, games=5, out="shares", progress=False)
    assert "chance_1" in paletti_sim.load("shares")


@pytest.mark.usefixtures("without_report")
@pytest.mark.parametrize(
    "line",
    [
        "balance --players 2 --among marker_ties --max-changes 1 --games 40",
        "train --players 2 --games 64",
    ],
)
def test_the_searches_can_be_plain_too(paletti, line):
    found = paletti.json(f"{line} --no-weighted")
    assert (found["weighted"], found["partial"]) == (False, False)


def test_a_folder_tops_up_by_its_own_command_and_replays(paletti):
    paletti.json("run --games 30 --out kept --threads 1")
    command = pd.read_json("kept/manifest.json", typ="series")["command"]
    line = command.removeprefix("paletti ").replace("30", "60")
    whole = paletti_sim.simulate(paletti_sim.Scenario(), games=60, weighted=True, progress=False)
    paletti.json(f"{line} --out kept")
    pd.testing.assert_frame_equal(pd.read_parquet("kept/games"), whole)
    assert paletti.json("replay kept --game 7")["result"]["chance_2"] == whole["chance_2"][7]


def test_a_precision_is_reached_in_fewer_games(paletti):
    line = "run --players 2 --precision 1"
    assert 2 * paletti.json(line)["games"] < paletti.json(f"{line} --no-weighted")["games"]


def test_paired_differences_are_narrower(paletti):
    def width(**weighted):
        vary = {"rules": ["standard", "french"]}
        table = paletti_sim.Scenario(players=2)
        found = paletti_sim.compare(table, vary=vary, games=1000, progress=False, **weighted)
        return found.set_index("metric").eval("high - low")["seat_1_wins"]

    assert width() < 0.8 * width(weighted=False)


@pytest.mark.parametrize(
    ("written", "flag", "is_weighted"),
    [
        ("", "", True),
        ("weighted = false", "", False),
        ("weighted = false", "--weighted", True),
        ("weighted = true", "--no-weighted", False),
    ],
)
def test_the_option_beats_a_studys_file(paletti, without_report, written, flag, is_weighted):
    question = '[[question]]\ntitle = "Fair?"\nkind = "seats"\n'
    Path("mine.toml").write_text(f"{written}\n{question}")
    assert paletti.json(f"study mine.toml --games 20 {flag}")["weighted"] is is_weighted


def test_a_search_steers_by_chances_over_all_games(paletti):
    found = paletti.json("tune --players 2 --search-games 2k --games 50 --out reply")
    step = next(Path("reply/ledger").rglob("step-01*")).read_text()
    assert found["weighted"]
    assert any(len(word) > 10 for word in step.partition("tallies")[2].split(","))
    assert len({games for pair in json.loads(step)["content"]["tallies"] for _, games in pair}) == 1
