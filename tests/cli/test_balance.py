"""`paletti balance`, on few games."""

import re
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.experiments.balance.changes import Change, changed, keys_among, single_changes
from paletti_sim.experiments.balance.race import demerit
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.including import read_settings
from paletti_sim.store.manifest import Manifest

pytestmark = pytest.mark.usefixtures("without_report")
# Seat 1 all but owns the marker, and the cure is known.
RIGGED = "balance --players 2 --set seat_bonus=[9] --games 1500 --margin 30"
CHILD = build_scenario({"players": 3, "seats": "tactician:child,tactician,tactician"})


@pytest.fixture(autouse=True)
def _brief_practice(monkeypatch):
    monkeypatch.setattr("paletti_sim.experiments.training.adapting.ADAPTING_GAMES", 256)


def test_it_undoes_a_rigged_rule_with_one_change_and_resumes_to_the_same_answer(paletti):
    line = f"{RIGGED} --among seat_bonus,lifting --out out"
    found = paletti.json(line)
    before, best = found["before"], found["best"]
    assert (found["outcome"], list(best["changes"])) == ("fair", ["seat_bonus"])
    assert best["high"] < found["margin"] < before["low"]
    assert best["sentence"].startswith("Start every floor at 0")
    assert best in found["candidates"]
    assert best["learned"]["high"] < found["margin"]

    table = build_scenario(read_settings(Path(found["balanced_file"])))
    assert table == Manifest.read(Path("out")).scenarios[best["scenario"]]
    assert paletti_sim.open_results("out").to_dict() == found | {"report": None}
    next(Path("out/ledger/race").iterdir()).unlink()
    assert paletti.json("report out")["partial"]
    assert paletti.json(line) == found


def test_if_nothing_works_it_says_so(paletti):
    found = paletti.json(f"{RIGGED} --among red_stacking")
    assert (found["outcome"], found["best"]) == ("nothing works", found["before"])
    assert "No change tried makes it fair" in paletti.prose(f"{RIGGED} --among red_stacking")


@pytest.mark.parametrize(
    "options",
    [
        "--among colour_choice --games 300",
        "--among marker_ties --games 9",
    ],
)
def test_a_change_that_is_not_shown_to_help_is_not_advised(paletti, options):
    found = paletti.json(f"balance --players 2 {options}")
    assert (found["outcome"], found["best"]["changes"]) == ("undecided", {})


def test_a_handicap_that_is_too_large_is_cut(paletti):
    seats = "--players 2 --seats tactician,tactician::gift --set handicaps.gift.bonus=14"
    best = paletti.json(f"balance {seats} --among bonus --games 600")["best"]
    assert best["changes"]["handicaps.gift.bonus"] <= 1


def test_a_partial_fix_gives_the_widest_gap_among_all_kinds_of_player(paletti):
    seats = "--players 2 --seats tactician:child,tactician --set pillars=[1,1,1]"
    line = f"balance {seats} --among bonus --games 1500 --margin 2"
    found = paletti.json(line)
    widest = max(found["best"]["gap"], found["best"]["learned"]["gap"])
    assert found["outcome"] == "narrower"
    told = re.search(r"At its widest the gap is ([\d.]+)", paletti.prose(line))[1]
    assert float(told) == pytest.approx(100 * widest, abs=0.5)


def test_a_plugin_keeps_its_source():
    table = CHILD.model_copy(update={"plugin": "SOURCE\n"})
    assert changed(table, [Change("floors", 4)], table.seats[0]).plugin == "SOURCE\n"


def test_a_fair_table_is_left_alone(paletti):
    found = paletti_sim.balance(players=2, games=600, margin_percent=60, progress=False).to_dict()
    assert (found["outcome"], found["raced"], found["best"]["changes"]) == ("already fair", 0, {})


def test_a_handicap_goes_to_the_weaker_player_and_its_costs_are_the_goals_it_harms(paletti):
    seats = "--players 2 --seats tactician,tactician:child"
    found = paletti.json(f"balance {seats} --among wins_toppling --games 600")
    (candidate,) = found["candidates"]
    assert candidate["changes"] == {"handicaps.help.wins_toppling": True}
    assert candidate["seats"] == ["tactician:casual", "tactician:child:help"]
    harmed = {cell["goal"] for cell in candidate["cells"] if cell["effect"] == "harms"}
    kinds = {{"winner": "unwon"}.get(goal, goal) for goal in harmed}
    assert {cost["kind"] for cost in candidate["costs"]} == kinds
    # The handicap allows the child's wins by toppling, so they are not held against it.
    assert {cell["value"] for cell in candidate["cells"] if cell["goal"] == "toppling"} == {0}
    assert paletti.json(f"run {found['balanced_file']} --games 5")["games"] == 10


def test_changes_are_of_the_keys_asked_for_and_never_clash():
    keys = keys_among(["Rules.Win_Rule", "handicaps.kid.bonus", "two_player", "pieces"], CHILD)
    assert keys == ["win_rule", "bonus", "pillars", "floors"]
    assert "seat_bonus" not in keys_among(None, CHILD)
    assert Change("floors", 5) not in list(single_changes(CHILD, keys, CHILD.seats[0]))
    clash = [Change("floors", 3), Change("marker_from", "red")]
    assert changed(CHILD, clash, CHILD.seats[0]) is None


def test_among_fair_candidates_the_smaller_change_and_the_one_without_costs_lead():
    small, large = [Change("bonus", 1)], [Change("bonus", 6)]
    assert demerit(0.5, small, 0) < demerit(0.1, large, 0) < demerit(0.1, small, 1)
    assert demerit(0.5, small, 0) < demerit(0.1, [*small, Change("wins_ties", True)], 0)
    assert demerit(0.5, large, 1) < demerit(2, small, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--among friction", "'friction' is none"),
        ("--among bonus", "all these are alike"),
        ("--among neutral", "no key that 4 players play by"),
        ("--set win_rule=most-points --among marker_ties", "marker_ties does nothing"),
        ("--max-changes 9", "not in the range"),
        ("--seats lookahead,tactician,tactician,tactician", "too slow"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(paletti, options, cause):
    result = paletti.attempt(f"balance {options} --out out")
    assert (result.exit_code, Path("out").exists()) == (2, False)
    assert cause in result.stderr
