import pytest

from tests.rules.position import Position, thin
from tests.rules.table import BLUE, FUMBLES, GAMES, NEVER_NOTICES, OBJECTS, TIMING

UNDER_GREEN = {f"leg {leg}": thin(level=BLUE) for leg in range(4)}


@pytest.mark.parametrize("effort", [{"place": 0}, {"pull": 0}], ids=["pulling", "placing"])
def test_an_aborted_pillar_goes_back_locked_and_the_turn_ends(effort):
    pillars = {"a": thin(1, at=(10, 20)), "b": thin(1), "c": thin(2)}
    position = Position(pillars, seats={1: FUMBLES}, effort=effort)
    assert position.build("a") == ["1 abort a"]
    assert position.events[0]["on_purpose"] is False
    assert position.place_of("a") == (0, 10, 20)
    assert position.locked == {"a"}
    assert position.scores == [0, 0, 0, 0]
    assert position.play() == ["2 move c"]


def test_a_player_may_abort_on_purpose():
    position = Position({"a": thin(1)}, everyone={"abort": 1000})
    assert position.play() == ["1 abort a"]
    assert position.locked == {"a"}
    assert position.events[0]["on_purpose"] is True
    assert position.result("aborts") == 1


@pytest.mark.parametrize(("trust", "turn"), [(0, "1 abort a"), (1, "1 collapse a")])
def test_a_player_may_abort_until_the_pillar_is_let_go(trust, turn):
    traits = {"jolt": 5, "reaction": 0, "trust": trust}
    assert Position({"a": thin(1)}, everyone=traits, effort={"pull": 0}).play() == [turn]


@pytest.mark.parametrize(("traits", "turn"), [(FUMBLES, "2 move b"), ({}, "2 collapse b")])
def test_a_locked_pillar_still_carries_weight(traits, turn):
    # Blue needs one of a and b.
    pillars = {"a": thin(1, at=(0, 50)), "b": thin(2, at=(0, 70))}
    pillars |= {"c": thin(at=(-43, -25)), "d": thin(at=(43, -25))}
    position = Position(
        pillars, unframed=[0], seats={1: traits, 2: NEVER_NOTICES}, effort={"pull": 0}
    )
    position.play()
    assert position.play() == [turn]


def test_nobody_moves_a_locked_pillar_again():
    position = Position({"a": thin(1)}, players=2, everyone=OBJECTS)
    position.abort("a")
    position.play()
    assert position.play() == ["1 propose"]


@pytest.mark.parametrize(
    ("lock", "turn"), [("for-good", "1 propose"), ("until-next-floor", "1 move a")]
)
def test_a_new_floor_lifts_locks_only_if_they_last_until_the_next_floor(lock, turn):
    position = Position(UNDER_GREEN | {"a": thin(1)}, players=2, abort_lock=lock)
    position.abort("a")
    assert position.play() == ["2 propose", "2 floor"]
    assert position.play()[0] == turn


def test_a_floor_that_is_taken_back_lifts_no_lock():
    pillars = UNDER_GREEN | {"a": thin(1, locked=True)}
    position = Position(pillars, everyone=FUMBLES, abort_lock="until-next-floor")
    assert position.play() == ["1 propose"]
    assert position.locked == {"a"}


def test_a_failed_put_back_is_a_collapse_while_pulling():
    # About half of all pulls slip, and this player trusts no spot.
    traits = {"jolt": 0.1, "reaction": 0, "trust": 0}
    put_back_s = TIMING["think_s"] + TIMING["pull_s"] + TIMING["place_s"]
    endings = set()
    for game in range(2 * len(GAMES)):
        effort = {"pull": 2, "put_back": 1}
        position = Position({"a": thin(1)}, everyone=traits, effort=effort, game=game)
        position.play()
        (event,) = position.events
        if event["time"] == put_back_s:
            endings.add((event["kind"], event.get("during")))
    assert endings == {("abort", None), ("collapse", "pull")}
