from itertools import combinations
from math import dist, hypot

import pytest

from tests.rules.position import Position, thick, thin
from tests.rules.table import (
    BASE_RADIUS,
    BLUE,
    FUMBLES,
    GAMES,
    GREEN,
    NEVER_NOTICES,
    OBJECTS,
    RED,
    THICK_RADIUS,
    THIN_RADIUS,
    WHIMSICAL,
    YELLOW,
    square,
)

BESIDE_BLUE = (0, 130)


@pytest.mark.parametrize("level", [0, BLUE, GREEN])
def test_a_pillar_on_any_lower_level_is_takeable(level):
    position = Position({"a": thin(1, level)}, top=YELLOW)
    assert position.play()[0] == "1 move a"
    assert position.events[0]["level"] == YELLOW


def test_a_pillar_on_the_top_floor_is_not_takeable():
    assert Position({"a": thin(1, BLUE)}).play() == ["1 propose"]


@pytest.mark.parametrize(("locked", "turn"), [(True, "1 propose"), (False, "1 move a")])
def test_a_locked_pillar_is_not_takeable(locked, turn):
    assert Position({"a": thin(1, locked=locked)}).play() == [turn]


@pytest.mark.parametrize("at", [(0, 0), BESIDE_BLUE])
def test_a_pillar_is_takeable_whether_it_carries_weight_or_not(at):
    assert Position({"a": thin(1, at=at)}).play() == ["1 move a"]


def test_only_the_chosen_pillar_is_touched():
    pillars = {"a": thin(1), "b": thin(1), "c": thick(2), "d": thick(2, BLUE)}
    position = Position(pillars)
    before = {name: position.place_of(name) for name in pillars}
    position.build("a")
    assert [name for name in pillars if position.place_of(name) != before[name]] == ["a"]


def test_a_player_who_likes_no_option_still_cannot_pass():
    position = Position({"a": thin(1)}, everyone={"points": -900})
    assert position.play() == ["1 move a"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_turns_go_round_the_seats(players):
    pillars = {f"{seat}": thin(seat) for seat in range(1, players + 1)}
    position = Position(pillars | {"again": thin(1)}, players=players)
    played = []
    for _ in range(players + 1):
        position.play()
        played += [(event["turn"], event["seat"]) for event in position.events]
    assert played == [*((seat, seat) for seat in range(1, players + 1)), (players + 1, 1)]


def test_a_player_builds_only_with_their_own_pillars():
    position = Position({"a": thin(2)})
    assert position.play() == ["1 propose"]
    assert position.play() == ["2 move a"]


def test_even_a_wild_aim_lands_inside_the_top_floor_and_clear_of_others():
    for game in GAMES:
        pillars = {f"{seat}": thick(seat) for seat in (1, 2, 3, 4)}
        position = Position(pillars, everyone={"aim_mm": 50}, game=game)
        assert [position.play() for _ in pillars] == [[f"{seat} move {seat}"] for seat in pillars]
        places = [position.place_of(name)[1:] for name in pillars]
        assert max(abs(along) for place in places for along in place) <= 100 - THICK_RADIUS
        assert min(dist(*pair) for pair in combinations(places, 2)) >= 2 * THICK_RADIUS


@pytest.mark.parametrize(("pillar", "turn"), [(thick(1), "1 propose"), (thin(1), "1 move a")])
def test_a_pillar_without_room_on_top_cannot_be_built(pillar, turn):
    position = Position(
        {"a": pillar, "under red": thick(level=4), "on red": thin(level=RED)},
        top=RED,
        unframed=[4],
        pieces={"red_outline": square(18)},
        red_stacking=False,
    )
    assert position.play()[0] == turn


@pytest.mark.parametrize(("half", "turn"), [(11.1, "1 move a"), (10.9, "1 propose")])
def test_an_open_floor_has_room_for_any_pillar_that_fits_it(half, turn):
    pillars = {"a": thick(1), "under red": thick(level=4)}
    position = Position(pillars, top=RED, unframed=[4], pieces={"red_outline": square(half)})
    assert position.play()[0] == turn


def test_a_pillar_may_stand_beyond_the_outline_of_the_base():
    places = {0: [(-80, 0), (85, 80), (85, -80)], BLUE: [(40, 0), (90, 60), (90, -60)]}
    supports = {f"{at}": thin(level=level, at=at) for level in places for at in places[level]}

    def reach(game):
        position = Position(
            supports | {"a": thin(1)},
            top=GREEN,
            unframed=places,
            floors_at={GREEN: (70, 0)},
            everyone={"spot_inner": -1},
            game=game,
        )
        assert position.play()[0] == "1 move a"
        return hypot(*position.place_of("a")[1:])

    assert max(map(reach, GAMES)) - THIN_RADIUS > BASE_RADIUS


def on_a_pivot(height_mm, **settings):
    """Blue balances on one thin pillar, so a tall thick one tips it from any free spot."""
    pillars = {"a": thick(1, at=BESIDE_BLUE), "pivot": thin(), "middle": thick(level=BLUE)}
    return Position(pillars, unframed=[0], pieces={"pillar_height_mm": height_mm}, **settings)


def test_an_unsafe_spot_is_still_room():
    assert on_a_pivot(500).play() == ["1 abort a"]
    assert on_a_pivot(500, everyone=OBJECTS).propose() == ["1 propose", "2 object", "2 abort a"]


def test_the_tower_must_stand_once_the_pillar_is_placed():
    position = on_a_pivot(500, everyone=NEVER_NOTICES)
    assert position.play() == ["1 collapse a"]
    assert position.events[0]["during"] == "place"
    assert on_a_pivot(20, everyone=NEVER_NOTICES).play() == ["1 move a"]


@pytest.mark.parametrize("lifting", ["hand", "hook", "none"])
def test_the_tower_must_stand_with_the_pillar_in_hand(lifting):
    legs = {"a": thin(1, at=(0, 50)), "b": thin(at=(-43, -25)), "c": thin(at=(43, -25))}
    settings = {"unframed": [0], "everyone": NEVER_NOTICES, "lifting": lifting}
    position = Position(legs, **settings)
    assert position.play() == ["1 collapse a"]
    assert position.events[0]["during"] == "pull"
    assert Position(legs | {"spare": thin(at=(0, 70))}, **settings).play() == ["1 move a"]


@pytest.mark.parametrize(("green_x", "turn"), [(14, "1 collapse a"), (5, "1 move a")])
def test_taking_a_counterweight_can_tip_a_floor_further_down(green_x, turn):
    # Blue balances on a line of two pillars, and green sits to one side of that line.
    pillars = {"a": thick(1, BLUE, at=(-88, 0)), "b": thin(at=(0, 60)), "c": thin(at=(0, -60))}
    position = Position(
        pillars,
        top=GREEN,
        unframed=[0],
        floors_at={GREEN: (green_x, 0)},
        everyone=NEVER_NOTICES,
    )
    assert position.play()[0] == turn


@pytest.mark.parametrize("lifting", ["hand", "hook", "none"])
@pytest.mark.parametrize("frees", ["hand", "hook"])
def test_lifting_eases_a_pull_only_by_the_means_that_the_rules_allow(lifting, frees):
    effort = {"pull": 0, "place": 0, "load": 100, "drag_by_hand": 1, "drag_by_hook": 1}
    effort[f"drag_by_{frees}"] = 0
    position = Position({"a": thin(1)}, everyone=FUMBLES, effort=effort, lifting=lifting)
    assert position.play() == ["1 move a" if lifting == frees else "1 abort a"]


@pytest.mark.parametrize("top", [4, RED])
@pytest.mark.parametrize("red_stacking", [True, False])
def test_pillars_are_stacked_only_on_red_and_only_where_the_rules_allow(top, red_stacking):
    def stacks(game):
        pillars = {"a": thin(1), "b": thick(2, top), "c": thick(3, top), "d": thick(4, top)}
        position = Position(
            pillars, top=top, everyone=WHIMSICAL, red_stacking=red_stacking, game=game
        )
        position.play()
        return position.events[0]["on"] is not None

    assert any(map(stacks, range(40))) == (top == RED and red_stacking)
