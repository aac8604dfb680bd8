"""From figures in each world to statuses, effects, advice and confidence. No games are played."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from paletti_sim.judge.goals import PlayerGroup, our_goals
from paletti_sim.scorecard.card import Scorecard, ranked
from paletti_sim.scorecard.fields import scorecard_fields
from paletti_sim.scorecard.in_worlds import cells_in_worlds
from paletti_sim.scorecard.parts import parts_by_goal
from paletti_sim.scorecard.statements import trust_of, what_to_do
from paletti_sim.scorecard.tables import Entry, Play, Table
from tests.across_worlds import across

WORLDS, DRAWS = 64, 128
SCENARIO = across({"players": 2}, WORLDS)
# The bounds are 0.1 for no_winner, 30 for minutes and 0.4 to 0.6 for the child. Their margins are
# 0.02, 1 and 0.05.
SOUND = {
    "seat_1_wins": 0.5,
    "player_1_wins": 0.5,
    "no_winner": 0.05,
    "minutes": 25,
    "turns": 30,
    "collapse": 0.5,
}


def split(count, there, elsewhere):
    return np.where(np.arange(WORLDS) < count, there, elsewhere)


class MadeUp:
    """Stands for the estimates of two scenarios, with `noise` as the doubt about `no_winner`."""

    def __init__(self, old, new, noise):
        self.sides = {"old": SOUND | old, "new": SOUND | new}
        self.noise = noise * np.linspace(-1, 1, DRAWS)[:, None]

    def levels(self, name, figures):
        return [self._level(name, figure.keys) for figure in figures]

    def beside(self, _baseline, name, figures):
        return self.levels(name, figures)

    def differences(self, baseline, name, figures):
        sides = zip(self.levels(baseline, figures), self.levels(name, figures), strict=True)
        return [None if old is None else new - old for old, new in sides]

    def _level(self, name, keys):
        if keys[0] not in self.sides[name]:
            return None
        first = np.zeros((DRAWS, WORLDS)) + self.sides[name][keys[0]]
        first += self.noise * ((name, keys[0]) == ("new", "no_winner"))
        return np.stack([first, 1 - first][: len(keys)], axis=2)


def card(old, new, company=PlayerGroup.FAMILY, noise=0, label=""):
    goals = [g for g in our_goals() if g.name not in ("flow", "skill", "toppling", "tricks")]
    parts = [*parts_by_goal(goals, company, SCENARIO, SCENARIO)]
    has_child = company is PlayerGroup.FAMILY
    tables = (
        Table(players=2, company=company, play=Play.CAREFUL, scenario=name, has_child=has_child)
        for name in ("new", "old")
    )
    estimator = SimpleNamespace(games=lambda _: 2_048)
    estimates = SimpleNamespace(estimator=estimator, across=MadeUp(old, new, noise))
    cells = [*cells_in_worlds(Entry(*tables), parts, estimates)]
    return Scorecard(
        label, (SCENARIO, SCENARIO), cells, is_whole=True, is_played=True, worlds=SCENARIO.worlds
    )


def cell(goal, old, new, **options):
    cells = scorecard_fields(card(old, new, **options))["cells"]
    return next(each for each in cells if each["goal"] == goal)


def outcome(found):
    fields = scorecard_fields(found)
    return fields["advice"], fields["worth_printing"], fields["confidence"]


@pytest.mark.parametrize(
    ("worlds", "status"), [(52, "met"), (51, "borderline"), (13, "borderline"), (12, "missed")]
)
def test_a_status_needs_four_fifths_of_the_worlds(worlds, status):
    found = cell("winner", {}, {"no_winner": split(worlds, 0.05, 0.2)})
    assert (found["status"], found["met_in"]) == (status, worlds / WORLDS)
    assert found["range"] == pytest.approx([0.05, 0.2])


def test_a_gap_is_each_worlds_own_though_the_lead_changes_sides():
    found = cell("seats", {}, {"seat_1_wins": split(32, 0.7, 0.32)})
    assert (found["status"], found["value"]) == ("missed", pytest.approx(0.19))
    assert (found["who"], found["share"]) == (1, pytest.approx(0.51))


@pytest.mark.parametrize(
    ("goal", "key", "old", "new", "effect", "grave"),
    [
        ("winner", "no_winner", 0.2, 0.189, "mends", False),
        ("winner", "no_winner", 0.2, 0.191, "none", False),
        ("winner", "no_winner", 0.09, 0.01, "none", False),
        ("winner", "no_winner", 0.01, 0.109, "none", False),
        ("winner", "no_winner", 0.01, 0.111, "harms", False),
        ("winner", "no_winner", 0.2, 0.259, "harms", False),
        ("winner", "no_winner", 0.2, 0.261, "harms", True),
        ("players", "player_1_wins", 0.08, 0.45, "mends", False),
        ("players", "player_1_wins", 0.08, 0.65, "harms", False),
        ("players", "player_1_wins", 0.08, 0.9, "harms", True),
        ("players", "player_1_wins", 0.94, 0.1, "harms", True),
        ("length", "turns", 30, 2.5, "harms", True),
    ],
)
def test_what_a_change_does_to_a_cell(goal, key, old, new, effect, grave):
    found = cell(goal, {key: old}, {key: new})
    assert (found["effect"], found["grave"]) == (effect, grave)


def test_too_short_a_game_does_not_mend_too_long_a_one():
    found = cell("length", {"minutes": 45}, {"minutes": 4, "turns": 4})
    assert (found["effect"], found["status"]) == ("harms", "missed")


def test_another_game_is_a_harm_but_never_a_grave_one():
    found = cell("same_game", {}, {"collapse": 0.99}, company=PlayerGroup.ADULTS)
    assert (found["effect"], found["grave"]) == ("harms", False)


@pytest.mark.parametrize(
    ("old", "new", "advice", "leaning", "said"),
    [
        ({"no_winner": 0.9}, {"minutes": 33.5}, "leave-out", False, "grave"),
        ({"no_winner": 0.2}, {}, "print", True, "print"),
        ({"no_winner": 0.3}, {"minutes": 31}, "trade", True, "accept"),
        ({"no_winner": 0.12}, {"minutes": 32}, "trade", False, "unless"),
        ({}, {"minutes": 31}, "leave-out", False, "leave_out"),
        ({}, {"minutes": 29}, "optional", None, "optional"),
    ],
)
def test_each_kind_of_change_gets_its_advice(old, new, advice, leaning, said):
    found = card(old, new)
    assert outcome(found) == (advice, leaning, "firm")
    assert what_to_do(found).template == f"check.advice.{said}"


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ({}, {"no_winner": 0.13}, "leave-out"),
        ({"minutes": 31}, {"no_winner": 0.15}, "trade"),
        ({"minutes": 32}, {"no_winner": 0.12}, "trade"),
        ({"minutes": 29}, {}, "optional"),
    ],
)
def test_a_change_and_its_undoing_are_never_both_worth_printing(old, new, advice):
    there, back = card(old, new), card(new, old)
    assert (there.advice, back.advice) == (advice, "print" if advice == "leave-out" else advice)
    leanings = {each.verdict.worth_printing for each in (there, back)}
    assert leanings == ({None} if advice == "optional" else {True, False})


def test_a_cure_in_a_few_worlds_is_not_yet_worth_printing():
    found = card({"no_winner": split(20, 0.3, 0.05)}, {})
    assert found.verdict.better_in == 20 / WORLDS
    assert outcome(found) == ("optional", None, "depends")


@pytest.mark.parametrize(("worlds", "confidence"), [(58, "firm"), (57, "depends")])
def test_firm_advice_is_right_in_nine_worlds_of_ten(worlds, confidence):
    found = card({"no_winner": split(worlds, 0.2, 0.05)}, {})
    assert outcome(found) == ("print", True, confidence)
    assert trust_of(found)[1].facts.items() >= {"worlds": worlds, "count": WORLDS}.items()


def test_advice_that_depends_names_what_divides_the_worlds():
    is_tuned = np.arange(WORLDS) % 3 == 2
    found = card({"no_winner": np.where(is_tuned, 0.05, 0.2)}, {})
    assert outcome(found) == ("print", True, "depends")
    assert "tuned" in repr(found.dividers[0])


@pytest.mark.parametrize("lack", ["is_whole", "is_played"])
def test_advice_needs_every_table_and_every_game(lack):
    found = replace(card({"no_winner": 0.2}, {}), **{lack: False})
    assert outcome(found) == (None, None, "open")


def test_games_are_wanted_only_while_they_could_change_something():
    vague = card({}, {"no_winner": 0.11}, noise=0.05)
    assert set(vague.unsettled()) == {("new",), ("new", "old")}
    assert outcome(vague) == (None, None, "open")
    assert not [*card({}, {"no_winner": 0.5}, noise=0.05).unsettled()]
    swamped = card(*[{"no_winner": split(32, 0.02, 0.4)}] * 2, noise=0.002)
    assert not [*swamped.unsettled()]


def test_rulebooks_are_ranked_by_their_advice_and_then_by_their_score():
    old = {"no_winner": 0.9}
    changes = {
        "cure": {},
        "relief": {"no_winner": 0.3},
        "idle": old,
        "slow": old | {"minutes": 32},
        "grave": {"minutes": 34},
    }
    cards = [card(old, new, label=label) for label, new in reversed(changes.items())]
    assert [each.label for each in ranked(cards)] == list(changes)
