from math import hypot

import pytest

from tests.rules.position import Position, hexagonal, thick, thin
from tests.rules.table import (
    GAMES,
    ORANGE,
    RED,
    THICK_RADIUS,
    THIN_RADIUS,
    WHIMSICAL,
    square,
)

HALF = 12


def on_a_full_red(pillars, **settings):
    """Red is so small that a pillar in its middle leaves room for no other."""
    return Position(
        pillars | {"under red": thick(level=ORANGE)},
        top=RED,
        unframed=[ORANGE],
        pieces={"red_outline": square(HALF)},
        **settings,
    )


def pillar_under(position):
    assert position.play()[0] == "1 move a"
    return position.events[0]["on"]


def test_a_stack_is_room_only_where_stacking_is_allowed():
    pillars = {"a": thin(1), "b": thin(2, RED)}
    position = on_a_full_red(pillars, red_stacking=True)
    assert pillar_under(position) == "b"
    assert position.events[0]["level"] == RED
    assert on_a_full_red(pillars, red_stacking=False).play() == ["1 propose"]


def test_a_stacked_pillar_scores_as_usual():
    position = on_a_full_red({"a": hexagonal(1), "b": thin(2, RED)}, holder=2)
    assert position.play() == ["1 move a", "1 marker"]
    assert position.scores == [2, 1, 0, 0]


def test_a_pillar_goes_on_top_of_a_stack_of_any_colours_sizes_and_height():
    stack = {"b": thin(2, RED), "c": thick(3, RED, on="b"), "d": thin(4, RED, on="c")}
    for game in GAMES:
        position = on_a_full_red(stack | {"a": thick(1)}, everyone=WHIMSICAL, game=game)
        assert pillar_under(position) == "d"


def test_a_stacked_pillar_may_overhang_red():
    position = on_a_full_red({"a": thick(1), "b": thin(2, RED, at=(6, 0))})
    assert pillar_under(position) == "b"
    assert position.events[0]["x"] + THICK_RADIUS > HALF


@pytest.mark.parametrize(("size", "tops"), [(thick, {"upper"}), (thin, {"upper", "right"})])
def test_a_stacked_pillar_is_clear_of_others_at_its_own_height(size, tops):
    pillars = {
        "a": size(1),
        "left": thin(2, RED, at=(-5.5, 0)),
        "right": thin(2, RED, at=(5.5, 0)),
        "upper": thin(2, RED, on="left"),
    }
    positions = (on_a_full_red(pillars, everyone=WHIMSICAL, game=game) for game in GAMES)
    assert set(map(pillar_under, positions)) == tops


def test_a_stacked_pillar_must_balance_on_the_one_under_it():
    turns = set()
    for game in GAMES:
        pillars = {"a": thick(1), "b": thin(2, RED)}
        position = on_a_full_red(pillars, everyone={"aim_mm": 4}, game=game)
        turns.add(position.play()[0])
        level, x, y = position.place_of("a")
        assert level == 0 or hypot(x, y) < THIN_RADIUS
    assert turns == {"1 move a", "1 abort a"}
