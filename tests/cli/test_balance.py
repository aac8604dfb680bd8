"""`paletti balance`, on few games."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import paletti_sim
from paletti_sim.experiments.balance.changes import Change, changed, keys_among, single_changes
from paletti_sim.experiments.balance.race import demerit, shortfall
from paletti_sim.judge.goals import OURS
from paletti_sim.runner.run import PlayingRun
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.including import read_layers
from paletti_sim.store.manifest import Manifest
from paletti_sim.studies.balance_plan import plan_balance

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
    assert best["sentence"].startswith(("Seat ", "Every seat"))
    assert best in found["candidates"]
    assert best["learned"]["high"] < found["margin"]

    table = build_scenario(*read_layers(Path(found["balanced_file"])))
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
    plan = plan_balance(
        [{"seats": "tactician:child,tactician,tactician", "players": 3}],
        9,
        None,
        1,
        None,
        ((), ()),
        is_whole=False,
    )
    assert "seat_bonus" not in plan.recipe["keys"]
    assert Change("floors", 5) not in list(single_changes(CHILD, keys, CHILD.seats[0]))
    clash = [Change("floors", 3), Change("marker_from", "red")]
    assert changed(CHILD, clash, CHILD.seats[0]) is None


def test_among_fair_candidates_the_smaller_change_and_the_one_without_costs_lead():
    def rank(gap, changes, costs):
        return demerit(
            shortfall(SimpleNamespace(margin=1, seeks_gap=True), gap, ()), [changes], costs
        )

    small, large = [Change("bonus", 1)], [Change("bonus", 6)]
    assert rank(0.5, small, 0) < rank(0.1, large, 0) < rank(0.1, small, 1)
    assert rank(0.5, small, 0) < rank(0.1, [*small, Change("wins_ties", True)], 0)
    assert rank(0.5, large, 1) < rank(2, small, 0)


def test_one_sentence_for_all_counts_is_simpler_than_one_for_some_or_one_for_each():
    one, each = [Change("bonus", 2)], [[Change("bonus", points)] for points in (1, 2, 3)]
    assert demerit(0, [one] * 3, 0) < demerit(0, [one, one, []], 0) < demerit(0, each, 0)


def test_one_rulebook_is_found_for_all_tables_and_check_gives_the_same_cells(paletti, monkeypatch):
    monkeypatch.setattr("paletti_sim.studies.check_plan.CHECK_POINTS", 0)
    ignored = " ".join(f"--ignore {goal}" for goal in ("seats", "length", "flow", "same_game"))
    line = f"balance --all-tables --among first_holder_topples,lifting {ignored} --games 500"
    found = paletti.json(f"{line} --max-changes 1 --out out")
    assert found["best"]["changes"] == {"first_holder_topples": "runner-up"}
    assert found["outcome"] == "narrower"
    assert [each["goal"] for each in found["conflicts"]] == ["players"]
    assert all(each["cells"] for each in (found["before"], *found["candidates"]))
    assert read_layers(Path(found["balanced_file"]))[0].keys() == {"rules"}
    checked = paletti.json(f"check {found['balanced_file']} {ignored} --games 500")
    assert checked["cells"] == found["best"]["cells"]
    assert paletti_sim.open_results("out").to_dict() == found | {"report": None}


def test_a_clause_and_a_childs_handicap_are_written_as_they_were_played(paletti, monkeypatch):
    monkeypatch.setattr("paletti_sim.studies.check_plan.CHECK_POINTS", 0)
    Path("mine.toml").write_text('rules = "french"\n[with_players.4]\nfloors = 4')
    ignored = " ".join(f"--ignore {goal}" for goal in OURS if goal != "players")
    line = f"balance mine.toml --all-tables --among wins_toppling {ignored} --games 300"
    found = paletti.json(f"{line} --margin 50")
    assert any("handicaps.child." in key for key in found["best"]["changes"]), found["best"]
    written = read_layers(Path(found["balanced_file"]))[0]
    assert (written["rules"]["preset"], written["with_players"]["4"]["pieces"]) == (
        "french",
        {"floors": 4},
    )
    checked = paletti.json(f"check {found['balanced_file']} {ignored} --games 300")
    assert [c["printed"]["value"] for c in checked["cells"]] == [
        c["printed"]["value"] for c in found["best"]["cells"]
    ]
    assert [c["value"] for c in checked["cells"]] == [c["value"] for c in found["best"]["cells"]]
    assert "With 4 players: " in paletti.prose(f"{line} --margin 50")


def test_a_goal_of_ones_own_is_met_with_a_candidate_rule_of_ones_own(paletti):
    rule = 'when = "floor"\nonly_if = "top_floor == 1"\nthen = "win"\nactive = false'
    Path("mine.toml").write_text(f"players = 2\n[custom_rules.sprint]\n{rule}")
    aims = "--goal 'minutes<=18' --ignore seats --among custom_rules,lifting"
    found = paletti.json(f"balance mine.toml {aims} --max-changes 1 --games 300")
    assert found["best"]["changes"] == {"custom_rules.sprint.active": True}
    assert found["outcome"] == "fair"
    assert build_scenario(*read_layers(Path(found["balanced_file"]))).live_rules.keys() == {
        "sprint"
    }


def test_no_finalist_starts_its_looks_twice(paletti, monkeypatch):
    """The second time it could stop elsewhere, and a rerun would then give other figures."""
    monkeypatch.setattr("paletti_sim.studies.check_plan.CHECK_POINTS", 0)
    started, follow_up = [], PlayingRun.follow_up

    def noted(run, scenarios, *counts):
        started.extend(scenarios)
        follow_up(run, scenarios, *counts)

    monkeypatch.setattr(PlayingRun, "follow_up", noted)
    paletti.json("balance --all-tables --players 2 --among first_holder_topples --games 200")
    assert len(started) == len(set(started)) > 0


def test_a_search_of_all_tables_puts_ones_own_goal_first_and_tries_waiting_rules(
    paletti, monkeypatch
):
    monkeypatch.setattr("paletti_sim.studies.check_plan.CHECK_POINTS", 0)
    rule = 'when = "floor"\nonly_if = "top_floor == 1"\nthen = "win"\nactive = false'
    Path("mine.toml").write_text(f"players = 2\n[custom_rules.sprint]\n{rule}")
    ignored = " ".join(f"--ignore {goal}" for goal in ("winner", "players", "length"))
    aims = f"--goal 'minutes<=18' {ignored} --among custom_rules"
    found = paletti.json(f"balance mine.toml --all-tables {aims} --games 300")
    assert found["best"]["changes"] == {"custom_rules.sprint.active": True}
    before, after = (
        sum(cell["status"] == "missed" for cell in found[side]["cells"])
        for side in ("before", "best")
    )
    assert after >= before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--among friction", "'friction' is none"),
        ("--among bonus", "all these are alike"),
        ("--among neutral", "no key that 4 players play by"),
        ("--set win_rule=most-points --among marker_ties", "marker_ties does nothing"),
        ("--among custom_rules", "active = false"),
        ("--all-tables --seats greedy", "takes no --seats"),
        ("--all-tables --goal 'minutes>=40'", "contradict"),
        ("--max-changes 9", "not in the range"),
        ("--seats lookahead,tactician,tactician,tactician", "too slow"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(paletti, options, cause):
    result = paletti.attempt(f"balance {options} --out out")
    assert (result.exit_code, Path("out").exists()) == (2, False)
    assert cause in result.stderr
