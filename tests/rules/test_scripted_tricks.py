"""What each value of a policy's `trick` chooses in a given position."""

import pytest

from paletti_sim.scenario.policies import TRICKS
from tests.rules.position import NEUTRAL, Position, hexagonal, thick, thin
from tests.rules.table import BLUE

PILLARS = {"a": thick(1), "b": thin(1), "c": hexagonal(1), "d": thin(2)}


def tricking(trick, pillars=PILLARS, **settings):
    """Without a trick, seat 1 would build with its thick pillar."""
    return Position(pillars, seats={1: {"trick": trick, "points": 1}}, **settings)


def rule(when, then, *only_if, name="r", **more):
    return {name: {"when": when, "then": then, "only_if": list(only_if), **more}}


def chasing(custom, **settings):
    return tricking("chase-rule", custom=custom, **settings)


def own_choices(position, turns):
    """The first event of each of seat 1's turns, at a table of two."""
    told = [position.play()[0] for _ in range(2 * turns - 1) if not position.is_over]
    return [line[2:] for line in told[::2]]


@pytest.mark.parametrize(
    ("trick", "behind", "ahead"),
    [
        ("none", "1 move a", "1 move a"),
        ("give-up", "1 abort b", "1 abort b"),
        ("propose", "1 propose", "1 propose"),
        ("give-up-when-ahead", "1 move a", "1 abort b"),
        ("propose-when-ahead", "1 move a", "1 propose"),
        ("topple", "1 move a", "1 move a"),
        ("chase-rule", "1 move a", "1 move a"),
    ],
)
def test_a_trick_overrides_the_main_choice(trick, behind, ahead):
    assert [tricking(trick, holder=seat).play()[0] for seat in (2, 1)] == [behind, ahead]


@pytest.mark.parametrize(("bonus", "second"), [([0, 0], "move c"), ([5, 0], "abort b")])
def test_being_ahead_follows_the_win_rule_and_counts_a_bonus(bonus, second):
    pillars = PILLARS | {"a": hexagonal(1), "d": thick(2)}
    rules = {"win_rule": "most-points", "seat_bonus": bonus}
    assert own_choices(tricking("give-up-when-ahead", pillars, players=2, **rules), 2)[1] == second


def test_toppling_is_stored_as_on_purpose():
    position = tricking("topple", holder=1, first_holder_topples="wins")
    position.play()
    assert position.result("winner", "culprit", "on_purpose") == (1, 1, 1)


@pytest.mark.parametrize("trick", ["propose", "propose-when-ahead", "chase-rule"])
def test_no_trick_makes_a_forbidden_proposal(trick):
    custom = rule("proposal", "forbid") | rule("proposal", "win", name="s")
    assert tricking(trick, holder=1, custom=custom).play()[1] == "1 move a"


def test_no_trick_gives_up_a_forbidden_pillar():
    position = tricking("give-up", custom=rule("build", "forbid", "points == 1"))
    assert position.play()[1] == "1 abort c"


@pytest.mark.parametrize("trick", [each.word for each in TRICKS])
def test_a_player_with_no_pillar_to_move_proposes(trick):
    position = tricking(trick, {"d": thin(2)}, holder=1, first_holder_topples="wins")
    assert position.play() == ["1 propose"]


@pytest.mark.parametrize(
    ("custom", "choices"),
    [
        (rule("abort", "win", "aborts >= 3"), ["abort b", "abort c", "abort a"]),
        (rule("abort", "win", "aborts == 2", "points == 1"), ["abort c", "abort b"]),
        (rule("build", "win", "aborts > 1"), ["abort b", "abort c", "move a"]),
        (rule("build", "win", "builds == 2", "points == 3"), ["move c", "move a"]),
        (rule("idle-turn", "win", "idle_turns >= 3"), ["abort b", "abort c", "abort a"]),
        (rule("idle-turn", "win", "idle_turns >= 2", "builds"), ["move a", "abort b", "abort c"]),
        (
            rule("proposal", "win", "pillars_left <= 1", "seat == 1"),
            ["abort b", "abort c", "propose"],
        ),
        (rule("proposal", "win", "score >= 3"), ["move a", "propose"]),
    ],
)
def test_a_chaser_takes_the_steps_that_a_winning_rule_needs(custom, choices):
    position = chasing(custom, players=2)
    assert own_choices(position, len(choices)) == choices
    assert position.result("ending", "winner") == ("rule", 1)


@pytest.mark.parametrize(
    "custom",
    [
        rule("abort", "win", "aborts >= 2", "seat == 2"),
        rule("abort", "win", "aborts >= 2", "top_floor == 2"),
        rule("abort", "win", "aborts < 1"),
        rule("abort", "points", "aborts >= 2", amount=-1),
        rule("abort", "skip-turn"),
        rule("abort", "win", "aborts >= 2") | rule("abort", "lose", name="s"),
        rule("floor", "win"),
    ],
)
def test_a_chaser_plays_as_usual_if_no_prize_is_in_reach(custom):
    assert chasing(custom).play()[0] == "1 move a"


def test_a_chaser_prefers_a_win_to_points_and_more_points_to_fewer():
    points = rule("proposal", "points", amount=2) | rule("abort", "points", name="s", amount=1)
    assert chasing(points).play()[0] == "1 propose"
    assert chasing(points | rule("abort", "win", "aborts >= 3", name="t")).play()[0] == "1 abort b"


def test_a_chaser_proposes_to_lay_a_floor_that_scores():
    frame = {"x": thin(level=BLUE, at=(-50, -40)), "y": thin(level=BLUE, at=(50, -40))}
    pillars = PILLARS | frame | {"z": thin(level=BLUE, at=(0, 55))}
    told = chasing(rule("floor", "points", amount=1), pillars=pillars).play()
    assert told == ["1 propose", "1 floor", "1 rule"]


@pytest.mark.parametrize(
    ("custom", "reply"),
    [
        (rule("objection", "points", amount=1), ["1 object", "1 rule", "1 move d", "1 remove d"]),
        (rule("abort", "win", "is_objecting", "aborts >= 2"), ["1 object", "1 abort d"]),
        (rule("build", "points", amount=1), []),
    ],
)
def test_a_chaser_objects_for_a_rule(custom, reply):
    assert chasing(custom, seat=2).propose()[1:] == reply


@pytest.mark.parametrize(("trick", "duty"), [("chase-rule", "abort"), ("give-up", "move")])
def test_only_a_chaser_gives_up_the_duty_to_stay_idle(trick, duty):
    pillars = PILLARS | {"m": thin(NEUTRAL), "n": thin(NEUTRAL)}
    position = tricking(
        trick, pillars, players=3, custom=rule("idle-turn", "win", "idle_turns > 1")
    )
    assert position.play()[0].split()[1] == duty
