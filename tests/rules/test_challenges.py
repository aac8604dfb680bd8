import pytest

from tests.rules.position import Position, thick, thin
from tests.rules.table import (
    BLUE,
    FUMBLES,
    GREEN,
    OBJECTS,
    ORANGE,
    RED,
    TAKES_FORFEIT,
    TOPPLES,
    square,
)

UNDER_GREEN = {f"leg {leg}": thin(level=BLUE) for leg in range(4)}
PILLARS = {"a": thick(1), "b": thin(2), "c": thin(3)}
KNOCKED_OUT = ["1 propose", "2 object", "2 move a", "2 remove a"]
FAILED = ["1 propose", "2 object", "2 abort a"]


def challenged(proposer, **settings):
    """Seat 2 objects and then aborts. Green could be laid."""
    seats = {1: proposer, 2: OBJECTS | FUMBLES, 3: OBJECTS}
    return Position(UNDER_GREEN | PILLARS, seats=seats, **settings)


@pytest.mark.parametrize(
    ("challenges", "turn"), [(True, KNOCKED_OUT), (False, ["1 propose", "1 floor"])]
)
def test_an_objection_takes_the_place_of_the_floor_unless_challenges_are_off(challenges, turn):
    position = Position(UNDER_GREEN | PILLARS, everyone=OBJECTS, challenges=challenges)
    assert position.propose() == turn


@pytest.mark.parametrize("pillar", [thin(1, locked=True), thin(1, BLUE), thin(2)])
def test_nobody_may_object_to_a_proposer_with_no_takeable_pillar(pillar):
    assert Position({"a": pillar}, everyone=OBJECTS).propose() == ["1 propose"]


@pytest.mark.parametrize(("pillar", "turn"), [(thick(1), ["1 propose"]), (thin(1), KNOCKED_OUT)])
def test_nobody_may_object_to_a_proposer_with_no_room_on_top(pillar, turn):
    position = Position(
        {"a": pillar, "under red": thick(level=ORANGE)},
        top=RED,
        unframed=[ORANGE],
        pieces={"red_outline": square(9)},
        everyone=OBJECTS,
    )
    assert position.propose() == turn


@pytest.mark.parametrize("top", [BLUE, RED])
def test_others_may_object_even_when_no_floor_could_be_laid(top):
    assert Position(PILLARS, top=top, everyone=OBJECTS).propose() == KNOCKED_OUT


@pytest.mark.parametrize(
    ("willing", "objector"), [((1, 2, 3, 4), 4), ((1, 2, 3), 1), ((2, 3), 2), ((3,), None)]
)
def test_the_first_willing_player_after_the_proposer_is_the_objector(willing, objector):
    position = Position(PILLARS, seat=3, seats=dict.fromkeys(willing, OBJECTS))
    position.propose()
    objectors = [event["seat"] for event in position.events if event["kind"] == "object"]
    assert objectors == ([objector] if objector else [])


def test_objecting_does_not_use_up_a_turn():
    position = Position(PILLARS, seats={2: OBJECTS})
    assert position.propose() == KNOCKED_OUT
    assert position.play() == ["2 move b"]


def test_a_knocked_out_pillar_leaves_the_game_without_scoring():
    position = Position(PILLARS, top=GREEN, players=3, seats={2: OBJECTS})
    assert position.propose() == KNOCKED_OUT
    assert position.place_of("a") is None
    assert (position.scores, position.marker) == ([0, 0, 0], (None, None))
    assert position.result("challenges", "pillars_removed", "aborts") == (1, 1, 0)


def test_a_knocked_out_pillar_takes_up_no_room():
    position = Position(
        {"a": thick(1), "b": thick(2), "under red": thick(level=ORANGE)},
        top=RED,
        unframed=[ORANGE],
        pieces={"red_outline": square(12)},
        seats={2: OBJECTS},
    )
    assert position.propose() == KNOCKED_OUT
    assert position.play()[0] == "2 move b"
    assert position.events[0]["on"] is None


def test_the_forfeit_is_the_objectors_pillar_pulled_placed_and_removed():
    position = challenged(TAKES_FORFEIT, marker_from="blue")
    assert position.propose() == [*FAILED, "1 move b", "1 remove b"]
    assert (position.locked, position.place_of("b")) == ({"a"}, None)
    assert (position.scores, position.marker) == ([0, 0, 0, 0], (None, None))
    assert position.result("challenges", "pillars_removed", "aborts") == (1, 1, 1)


def test_the_forfeit_may_be_declined():
    assert challenged({}).propose() == FAILED


def test_an_aborted_forfeit_locks_its_pillar_too():
    position = challenged(TAKES_FORFEIT | FUMBLES)
    assert position.propose() == [*FAILED, "1 abort b"]
    assert position.locked == {"a", "b"}


def test_an_objector_with_no_takeable_pillar_forfeits_nothing():
    seats = {1: TAKES_FORFEIT, 2: OBJECTS | FUMBLES}
    assert Position(PILLARS | {"b": thin(2, locked=True)}, seats=seats).propose() == FAILED


@pytest.mark.parametrize("failed_challenge", ["forfeit", "forfeit-and-floor"])
def test_the_forfeit_is_at_the_proposers_own_risk(failed_challenge):
    position = challenged(TAKES_FORFEIT | TOPPLES, failed_challenge=failed_challenge)
    assert position.propose() == [*FAILED, "1 collapse b"]
    assert position.result("culprit", "collapse_during") == (1, "forfeit")


@pytest.mark.parametrize(
    ("proposer", "forfeit"),
    [
        (TAKES_FORFEIT, ["1 move b", "1 remove b"]),
        ({}, []),
        (TAKES_FORFEIT | FUMBLES, ["1 abort b"]),
    ],
    ids=["taken", "declined", "aborted"],
)
@pytest.mark.parametrize(("rule", "floor"), [("forfeit", []), ("forfeit-and-floor", ["1 floor"])])
def test_a_floor_follows_a_failed_challenge_only_under_forfeit_and_floor(
    proposer, forfeit, rule, floor
):
    position = challenged(proposer, effort={"floor": 0}, failed_challenge=rule)
    assert position.propose() == [*FAILED, *forfeit, *floor]


def test_nobody_may_object_again_to_the_floor_after_a_forfeit():
    seats = {2: OBJECTS | FUMBLES, 3: OBJECTS}
    pillars = UNDER_GREEN | {"a": thin(1), "b": thin(1)}
    position = Position(pillars, seats=seats, failed_challenge="forfeit-and-floor")
    position.propose()
    assert [event["kind"] for event in position.events] == ["propose", "object", "abort", "floor"]


def test_no_floor_follows_a_successful_challenge_even_under_forfeit_and_floor():
    position = Position(
        UNDER_GREEN | PILLARS, everyone=OBJECTS, failed_challenge="forfeit-and-floor"
    )
    assert position.propose() == KNOCKED_OUT
