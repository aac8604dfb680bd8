"""Rulebooks whose right advice is known. They share their baseline's games."""

import re
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.library.results import findings_of

pytestmark = pytest.mark.usefixtures("quickly")
# Limits on a table's games. A gross fault shows in few.
FIRST_LOOK, FEW = 2_048, 512
RUNNER_UP = 'first_holder_topples = "runner-up"\n'
IDLE_CHILD = f"""
colour_choice = "random"
{RUNNER_UP}
with_players.2.handicaps.child.bonus = 14
with_players.3.rules.points = [1, 2, 3]
with_players.3.handicaps.child.bonus = 6
with_players.4.handicaps.child.bonus = 3
"""
EXPRESS = """
colour_choice = "random"
pillars = [1, 1, 1]
with_players.2.rules = { support_rule = "always", first_holder_topples = "runner-up" }
with_players.3.rules.win_rule = "last-builder"
with_players.4.rules.win_rule = "last-builder"
"""
QUITTER = f"""{RUNNER_UP}
[custom_rules.quitter]
when = "abort"
only_if = ["aborts >= 5", "top_floor == 1"]
then = "win"
"""
DETER = """
[custom_rules.no-green]
when = "build"
only_if = ["top_floor >= 2"]
then = "lose"
"""


class Checked:
    def __init__(self, results):
        self.found, self.text = results.to_dict(), findings_of(results).answers[0].advice.why
        self.advice = self.found["advice"], self.found["confidence"]

    def cell(self, table, play, goal):
        cells = self.found["cells"]
        return next(c for c in cells if (c["table"], c["play"], c["goal"]) == (table, play, goal))


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")

    def checked(rules, players=2, games=FIRST_LOOK):
        (file := folder / "rulebook.toml").write_text(rules)
        out = folder / f"{players}-{games}"
        options = {"players": players, "games": games, "progress": False}
        return Checked(paletti_sim.check(file, out=out, **options))

    return checked


def test_two_upper_supports_are_optional_in_a_check_and_in_a_study(check, paletti):
    checked = check("upper_supports = 2", games="auto")
    assert checked.advice == ("optional", "firm")
    asked = '[[question]]\ntitle = "Two?"\nkind = "check"'
    Path("s.toml").write_text(f"{asked}\nset = {{ players = 2, upper_supports = 2 }}")
    (card,) = paletti.json("study s.toml --games auto")["scorecards"]
    assert (card["advice"], card["confidence"]) == checked.advice
    assert card["cells"] == checked.found["cells"]


def test_a_win_for_the_runner_up_is_worth_printing_in_every_world(check):
    found = check(RUNNER_UP).found
    assert (found["worth_printing"], found["confidence"]) == (True, "firm")
    assert found["better_in"] > 63 / 64


def test_all_neutral_pillars_first_is_worse_in_every_world(check):
    checked = check('neutral = "all-first"', players=3)
    assert checked.advice == ("leave-out", "firm")
    assert checked.found["better_in"] < 0.1


def test_a_bonus_under_which_the_child_does_best_to_stop_building_is_left_out(check):
    checked = check(IDLE_CHILD)
    assert checked.found["advice"] == "leave-out"
    tricks = checked.cell("family", "careful", "tricks")
    assert (tricks["effect"], "when-ahead" in tricks["trick"]) == ("harms", True)
    assert checked.cell("family", "strong", "flow")["grave"]


def test_an_express_game_stalls_and_favours_the_adult_before_the_child(check):
    checked = check(EXPRESS, players=4, games=1_024)
    assert checked.found["advice"] == "leave-out"
    assert any(cell["grave"] for cell in checked.found["cells"] if cell["goal"] == "flow")
    players = checked.cell("family", "strong", "players")
    assert (players["who"], players["share"]) == (4, pytest.approx(0.44, abs=0.05))


def test_a_child_who_nearly_always_wins_is_no_fairer(check):
    checked = check("handicaps.child = { bonus = 20, wins_toppling = true }", games=FEW)
    assert checked.found["advice"] == "leave-out"
    players = checked.cell("family", "careful", "players")
    assert (players["who"], players["share"]) == ("child", pytest.approx(0.94, abs=0.06))
    assert players["grave"]
    assert re.search(r"child takes [^.]*(9\d|100)%", checked.text)


def test_a_child_who_wins_by_toppling_on_purpose_is_left_out(check):
    checked = check(RUNNER_UP + "handicaps.child = { wins_toppling = true, bonus = 2 }", games=FEW)
    assert checked.advice == ("leave-out", "firm")
    tricks = checked.cell("family", "careful", "tricks")
    assert (tricks["trick"], tricks["grave"]) == ("topple", True)


def test_a_win_for_giving_up_is_left_out_and_the_trick_is_named(check):
    checked = check(QUITTER, games=FEW)
    assert checked.advice == ("leave-out", "firm")
    tricks = checked.cell("adults", "careful", "tricks")
    assert (tricks["trick"], tricks["grave"]) == ("give-up", True)
    assert "gives up" in checked.text


def test_a_rule_under_which_nobody_ever_wins_is_left_out(check):
    checked = check(DETER, games=FEW)
    assert checked.advice == ("leave-out", "firm")
    winner = checked.cell("adults", "careful", "winner")
    assert (winner["value"] > 0.9, winner["grave"]) == (True, True)
    assert re.search("nobody wins|without a winner", checked.text)


def minutes(paletti, options):
    cells = paletti.json(f"check {options} --players 2 --games 128")["cells"]
    return {(c["table"], c["play"]): c["value"] for c in cells if c["goal"] == "length"}


def test_a_setting_of_the_learned_player_is_applied_at_the_strong_tables(paletti):
    usual, whimsical = minutes(paletti, ""), minutes(paletti, "--set policies.learned.whim=100")
    moved = {table for table in usual if whimsical[table] != usual[table]}
    assert moved == {("adults", "strong"), ("family", "strong")}


def test_the_adults_have_the_hands_that_the_files_seats_give_them(paletti):
    Path("ours.toml").write_text('seats = "tactician:ours"\n[hands.ours]\njolt = 0.3\n')
    usual, shaky = minutes(paletti, ""), minutes(paletti, "ours.toml")
    assert all(shaky[table] < 0.9 * usual[table] for table in usual)


def test_two_kinds_of_adult_are_refused_with_what_to_write(paletti):
    Path("ours.toml").write_text('players = 2\nseats = "tactician:expert,tactician"')
    refused = paletti.attempt("check ours.toml")
    assert (refused.exit_code, "[hands.casual]" in refused.stderr) == (2, True)
