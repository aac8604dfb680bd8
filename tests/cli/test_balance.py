"""`paletti balance`, on few games."""

from pathlib import Path

import numpy as np
import pytest

import paletti_sim
from paletti_sim.judge.goals import OURS, our_goals
from paletti_sim.report.rulebook import rulebook_sentence
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.layers import read_layers
from paletti_sim.scorecard.sketching import Sketch
from paletti_sim.scorecard.tables import Table
from paletti_sim.searches.balance.changes import (
    Change,
    changed,
    keys_among,
    single_changes,
    size_of,
    size_of_wording,
)
from paletti_sim.store.manifest import Manifest
from paletti_sim.studies.balance_plan import plan_balance

pytestmark = pytest.mark.usefixtures("without_report")
# Seat 1 all but owns the marker, and the cure is known.
RIGGED = "balance --players 2 --set seat_bonus=[9] --games 1500 --margin 30"
CHILD = build_scenario({"players": 3, "seats": "tactician:child,tactician,tactician"})


@pytest.fixture(autouse=True)
def _brief_practice(monkeypatch):
    monkeypatch.setattr("paletti_sim.searches.training.adapting.ADAPTING_GAMES", 256)


def test_it_undoes_a_rigged_rule_with_one_change_and_resumes_to_the_same_answer(paletti):
    line = f"{RIGGED} --among seat_bonus,lifting --out out"
    found = paletti.json(line)
    before, best = found["before"], found["best"]
    assert (found["outcome"], list(best["changes"])) == ("fair", ["seat_bonus"])
    assert best["high"] < found["margin"] < before["low"]
    assert best in found["candidates"]
    assert best["learned"]["high"] < found["margin"]

    table = build_scenario(*read_layers(Path(found["balanced_file"])))
    scenarios = Manifest.read(Path("out")).scenarios
    assert table == scenarios[best["scenario"]]
    assert best["sentence"] == rulebook_sentence((scenarios[before["scenario"]], table))
    assert best["sentence"] != before["sentence"]
    assert paletti_sim.open_results("out").to_dict() == found | {"report": None}
    for lost in (next(Path("out/ledger/race").iterdir()), Path("out/ledger/findings.json")):
        lost.unlink()
    assert paletti.json("report out")["partial"]
    assert paletti.json(line) == found


def test_if_nothing_works_it_says_so(paletti):
    found = paletti.json(f"{RIGGED} --among red_stacking")
    assert (found["outcome"], found["best"]) == ("nothing works", found["before"])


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


def test_a_partial_fix_narrows_the_widest_gap_among_all_kinds_of_player(paletti):
    seats = "--players 2 --seats tactician:child,tactician --set pillars=[1,1,1]"
    found = paletti.json(f"balance {seats} --among bonus --games 1500 --margin 2")
    before, after = (max(found[s]["gap"], found[s]["learned"]["gap"]) for s in ("before", "best"))
    assert (found["outcome"], found["best"]["verdict"]) == ("narrower", "unfair")
    assert after < before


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


def test_a_goal_that_is_too_near_its_bound_to_call_is_not_counted_as_met(paletti):
    line = "balance --players 3 --margin 60 --goal 'minutes<=25.6' --among marker_ties"
    found = paletti.json(f"{line} --games 1500 --out out")
    own = {c["status"] for c in found["before"]["cells"] if c["goal"] == "minutes<=25.6"}
    assert own != {"met"}
    assert found["before"]["verdict"] != "fair"
    sought = {
        c["status"] for c in found["best"]["cells"] if c["goal"] in ("seats", "minutes<=25.6")
    }
    assert (found["outcome"] == "fair") == (sought == {"met"})
    assert found["outcome"] != "already fair"
    assert (found["best"]["advice"], found["best"]["confidence"]) == (None, "open")
    (answer,) = paletti.json("report out")["answers"]
    assert answer["verdict"].lower() == found["outcome"]


def test_smaller_and_fewer_changes_and_one_sentence_for_all_counts_are_simpler():
    one, large = [Change("bonus", 2)], [Change("bonus", 6)]
    assert size_of([one]) < size_of([large]) < size_of([[*one, Change("wins_ties", True)]])
    each = [[Change("bonus", points)] for points in (1, 2, 3)]
    assert size_of([one] * 3) < size_of([one, one, []]) < size_of(each)


def test_rules_that_are_hard_to_say_count_for_more():
    runner_up, bonus = Change("first_holder_topples", "runner-up"), Change("bonus", 2)

    def extra(*changes, table=CHILD):
        return size_of_wording({3: changes}, {3: table})

    assert extra(bonus, Change("first_holder_topples", "wins")) == 0
    assert extra(runner_up) == extra(Change("failed_challenge", "forfeit-and-floor")) == 0.5
    assert extra(runner_up, Change("pillar_bonus", 1)) == 0.5
    assert extra(runner_up, bonus) == extra(runner_up, Change("seat_bonus", [0, 1, 0])) == 1.5
    assert extra(bonus, table=changed(CHILD, [runner_up], CHILD.seats[0])) == 1
    assert extra(Change("floors", 4), table=changed(CHILD, [runner_up, bonus], CHILD.seats[0])) == 0
    assert size_of_wording({2: (runner_up,), 3: (bonus,)}, {2: CHILD, 3: CHILD}) == 0.5


def test_help_goes_to_the_child_and_a_hindrance_to_the_adults(paletti):
    seats = "--players 3 --seats tactician,tactician:child,tactician"
    found = paletti.json(f"balance {seats} --among steadied,weak_hand --games 900")
    both = {"handicaps.help.steadied": True, "handicaps.adult.weak_hand": True}
    (own,) = (each for each in found["candidates"] if each["changes"] == both)
    adult = "tactician:casual:adult"
    assert own["seats"] == [adult, "tactician:child:help", adult]


def test_adults_who_are_hindered_already_are_not_the_ones_to_help(paletti):
    seats = "--players 2 --seats tactician:child,tactician::a --set handicaps.a.weak_hand=true"
    found = paletti.json(f"balance {seats} --among steadied --games 300")
    assert [each["changes"] for each in found["candidates"]] == [{"handicaps.help.steadied": True}]


def test_a_race_scores_each_worlds_own_gap_and_both_sides_of_a_goal():
    table = Table.as_given(CHILD, "family")
    sketch = Sketch([table], {"family": CHILD}, [g for g in our_goals() if g.name == "players"])
    # In one world the child wins too little, and in the other too much. The average is fair.
    child = np.array([1 / 3 - 0.2, 1 / 3 + 0.2])
    levels = np.array([[child, (1 - child) / 2, (1 - child) / 2]])
    sides = sketch.excesses(sketch.cells[0], levels, levels[0])[:, 0]
    assert (sides > 0).tolist() == [[False, True], [True, False]]


def test_one_rulebook_is_found_for_all_tables_and_check_gives_the_same_advice(paletti):
    Path("mine.toml").write_text('players = 2\nrules = "french"\nseats = ":expert"')
    ignored = (goal for goal in OURS if goal not in ("winner", "players", "toppling"))
    options = " ".join(["--games 4096", *(f"--ignore {goal}" for goal in ignored)])
    line = f"balance mine.toml --all-tables --among first_holder_topples {options}"
    found = paletti.json(f"{line} --out out")
    best = found["best"]
    assert (found["outcome"], best["changes"]) == (
        "narrower",
        {"first_holder_topples": "runner-up"},
    )
    assert {each["advice"] for each in found["candidates"] if each != best} == {"leave-out"}
    assert "players" in [each["goal"] for each in found["conflicts"]]
    (written,) = read_layers(Path(found["balanced_file"]))
    assert (written.keys(), written["rules"]["preset"]) == ({"players", "rules", "seats"}, "french")
    checked = paletti.json(f"check {found['balanced_file']} {options}")
    for key in ("advice", "confidence", "better_in", "worth_printing", "cells"):
        assert checked[key] == best[key]
    assert paletti_sim.open_results("out").to_dict() == found | {"report": None}


def test_a_clause_and_a_childs_handicap_are_written_as_they_were_played(paletti):
    Path("mine.toml").write_text(
        "[with_players.4]\nfloors = 4\nhandicaps.adult.unchallenged = true\n"
        "[handicaps.child]\nwins_ties = true"
    )
    aims = " ".join(["--goal 'minutes<=90'", *(f"--ignore {goal}" for goal in OURS)])
    found = paletti.json(f"balance mine.toml --all-tables {aims} --games 64")
    assert (found["outcome"], found["raced"]) == ("already fair", 0)
    (written,) = read_layers(Path(found["balanced_file"]))
    assert written["with_players"]["4"]["pieces"] == {"floors": 4}
    assert written["with_players"]["4"]["handicaps"] == {"adult": {"unchallenged": True}}
    assert written["handicaps"] == {"child": {"wins_ties": True}}


def test_no_rulebook_is_advised_under_which_the_child_does_best_to_stall(paletti):
    Path("mine.toml").write_text("players = 2\n[handicaps.child]\nbonus = 14")
    line = "balance mine.toml --all-tables --max-changes 1 --games 1500"
    found = paletti.json(f"{line} --among first_holder_topples")
    assert (found["outcome"], found["best"]["advice"]) == ("nothing works", "leave-out")
    for each in found["candidates"]:
        assert "tricks" in {cost["kind"] for cost in each["costs"]}


def waiting_rule(name, text):
    Path("mine.toml").write_text(f"players = 2\n[custom_rules.{name}]\n{text}\nactive = false")


def test_a_search_of_all_tables_puts_ones_own_goal_first_and_tries_waiting_rules(paletti):
    waiting_rule("sprint", 'when = "floor"\nonly_if = "top_floor == 1"\nthen = "win"')
    ignored = " ".join(f"--ignore {goal}" for goal in OURS if goal != "same_game")
    aims = f"--goal 'minutes<=18' {ignored} --among custom_rules"
    best = paletti.json(f"balance mine.toml --all-tables {aims} --games 1000")["best"]
    assert best["changes"] == {"custom_rules.sprint.active": True}
    assert "harms" in {cell["effect"] for cell in best["cells"] if cell["goal"] == "same_game"}


def test_a_rulebook_that_scores_better_is_not_advised_if_a_check_would_leave_it_out(paletti):
    waiting_rule("dash", 'when = "build"\nthen = "win"')
    aims = "--goal 'minutes<=5' --among custom_rules"
    found = paletti.json(f"balance mine.toml --all-tables {aims} --games 1000")
    (candidate,) = found["candidates"]
    assert {c["status"] for c in candidate["cells"] if c["goal"] == "minutes<=5"} == {"met"}
    assert candidate["advice"] == "leave-out"
    assert (found["outcome"], found["best"]) == ("nothing works", found["before"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--among friction", "'friction' is none"),
        ("--among bonus", "all these are alike"),
        ("--among neutral", "no key that 4 players play by"),
        ("--set win_rule=most-points --among marker_ties", "marker_ties does nothing"),
        ("--all-tables --among handicaps.adult.bonus", "tries no_lifting, weak_hand"),
        ("--all-tables --set lifting=none --among no_lifting", "under lifting = none"),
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
