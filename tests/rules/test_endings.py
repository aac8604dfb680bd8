import pytest

from tests.rules.position import NEUTRAL, Position, thick, thin
from tests.rules.table import BLUE, FUMBLES, GREEN, OBJECTS, SHIRKS, TIMING, TOPPLES

UNDER_GREEN = {f"leg {leg}": thin(level=BLUE) for leg in range(4)}


def turns_to_the_end(position):
    turns = []
    while not position.is_over and len(turns) < 20:
        turns.append(position.play())
    return turns


@pytest.mark.parametrize(("effort", "during"), [({"place": 0}, "pull"), ({"pull": 0}, "place")])
def test_a_build_that_topples_the_tower_ends_the_game_and_scores_nothing(effort, during):
    position = Position({"a": thick(1)}, top=GREEN, holder=2, everyone=TOPPLES, effort=effort)
    assert turns_to_the_end(position) == [["1 collapse a"]]
    assert position.events[0]["during"] == during
    assert position.result("ending", "collapse_during", "culprit") == ("collapse", "build", 1)
    assert position.result("holder", "winner", "marker_changes") == (2, 2, 0)
    assert position.result("top_floor", "ground_pillars") == (GREEN, 4)


def test_whoever_lays_a_floor_that_falls_is_the_culprit():
    position = Position(UNDER_GREEN, seat=3, everyone=TOPPLES)
    assert turns_to_the_end(position) == [["3 propose", "3 collapse"]]
    assert (position.events[-1]["during"], position.events[-1]["pillar"]) == ("floor", None)
    assert position.result("collapse_during", "culprit", "top_floor") == ("floor", 3, BLUE)


def test_an_objector_who_topples_the_tower_is_the_culprit():
    position = Position({"a": thin(1)}, seats={3: OBJECTS | TOPPLES})
    assert position.propose() == ["1 propose", "3 object", "3 collapse a"]
    assert position.result("collapse_during", "culprit", "pillars_removed") == ("challenge", 3, 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_round_of_bare_proposals_ends_the_game_blocked(players):
    position = Position({}, players=players)
    assert turns_to_the_end(position) == [[f"{seat} propose"] for seat in range(1, players + 1)]
    assert position.result("ending", "culprit", "collapse_during") == ("blocked", None, None)
    assert position.result("turns") == players


@pytest.mark.parametrize(
    ("pillars", "seats"),
    [
        ({"a": thin(3)}, {}),
        ({"a": thin(3)}, {3: FUMBLES}),
        ({"a": thin(3)}, {3: {"propose": 1000}, 1: OBJECTS}),
        (UNDER_GREEN, {1: FUMBLES, 2: FUMBLES}),
    ],
    ids=["move", "abort", "objection", "floor"],
)
def test_anything_beyond_a_proposal_starts_the_round_again(pillars, seats):
    assert len(turns_to_the_end(Position(pillars, players=3, seats=seats))) == 3 + 3


def test_a_turn_with_a_neutral_duty_is_more_than_a_proposal():
    pillars = {"m": thin(NEUTRAL), "n": thin(NEUTRAL)}
    assert len(turns_to_the_end(Position(pillars, players=3, everyone=SHIRKS))) == 2 + 3


def test_a_floor_that_is_taken_back_leaves_a_bare_proposal_and_logs_no_time():
    position = Position(UNDER_GREEN, players=2, everyone=FUMBLES)
    assert turns_to_the_end(position) == [["1 propose"], ["2 propose"]]
    seconds = 2 * (TIMING["think_s"] + TIMING["talk_s"]) + TIMING["floor_s"]
    assert position.events[-1]["time"] == seconds
    assert position.result("minutes") == pytest.approx(seconds / 60)


@pytest.mark.parametrize("rule", ["no-winner", "wins"])
@pytest.mark.parametrize(
    ("holder", "previous", "winner"),
    [(2, None, 2), (2, 3, 2), (2, 1, 2), (1, 3, 3), (None, None, None)],
)
def test_the_holder_wins_unless_the_culprit_and_then_the_previous_holder(
    rule, holder, previous, winner
):
    position = Position(
        {"a": thin(1)},
        holder=holder,
        previous_holder=previous,
        everyone=TOPPLES,
        first_holder_topples=rule,
    )
    position.play()
    assert position.result("holder", "previous_holder", "winner") == (holder, previous, winner)


@pytest.mark.parametrize(("rule", "winner"), [("no-winner", None), ("wins", 1)])
def test_a_first_holder_who_topples_the_tower_wins_only_if_the_switch_says_so(rule, winner):
    position = Position({"a": thin(1)}, holder=1, everyone=TOPPLES, first_holder_topples=rule)
    position.play()
    assert position.result("culprit", "winner") == (1, winner)


@pytest.mark.parametrize(("holder", "previous"), [(2, 1), (1, None), (None, None)])
def test_a_blocked_game_goes_to_the_holder(holder, previous):
    position = Position({}, players=2, holder=holder, previous_holder=previous)
    turns_to_the_end(position)
    assert position.result("ending", "winner") == ("blocked", holder)
