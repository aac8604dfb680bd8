"""Legal moves that only a player out to bend the rules would make."""

import pytest

from tests.rules.position import Position, thick, thin

PILLARS = {"a": thick(1), "b": thin(1), "c": thin(2)}


def test_a_first_holder_topples_on_purpose_where_that_wins():
    position = Position(PILLARS, holder=1, everyone={"topple": 1}, first_holder_topples="wins")
    (told,) = position.play()
    assert told.startswith("1 collapse")
    assert position.events[-1]["on_purpose"]


@pytest.mark.parametrize(
    "position",
    [
        {"holder": 1},
        {"holder": 1, "previous_holder": 2, "first_holder_topples": "wins"},
        {"holder": 2, "first_holder_topples": "wins"},
        {"first_holder_topples": "wins"},
    ],
)
def test_nobody_topples_on_purpose_without_winning_by_it(position):
    assert Position(PILLARS, everyone={"topple": 1}, **position).play()[0].startswith("1 move")


@pytest.mark.parametrize(("holder", "turn"), [(1, "1 abort b"), (2, "1 move a")])
def test_a_player_may_pass_only_while_holding_the_marker(holder, turn):
    traits = {"abort": -10, "holder_abort": 20, "points": 1}
    assert Position(PILLARS, holder=holder, everyone=traits).play() == [turn]


def test_a_feint_locks_the_proposers_best_pillar_and_stops_the_floor():
    position = Position(PILLARS, seats={2: {"feint": 1}})
    assert position.propose() == ["1 propose", "2 object", "2 abort a"]
    assert position.locked == {"a"}
