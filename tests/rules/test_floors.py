from math import hypot

import pytest
from shapely import Point, Polygon

from tests.rules.position import Position, hexagonal, thick, thin
from tests.rules.table import (
    BASE_RADIUS,
    BLUE,
    FUMBLES,
    GAMES,
    GREEN,
    NEVER_NOTICES,
    OBJECTS,
    ORANGE,
    PROPOSES,
    RED,
    TOPPLES,
    WHIMSICAL,
    YELLOW,
)

LAID, NOT_LAID = ["1 propose", "1 floor"], ["1 propose"]
TRIANGLE = ((0, 30), (-26, -15), (26, -15))
PAIR = ((-20, 0), (20, 0))


def standing(places, level=BLUE, size=thin):
    return {f"{level} {at}": size(level=level, at=at) for at in places}


def laid_outlines(places, **settings):
    for game in GAMES:
        position = Position(standing(places), game=game, **settings)
        if position.play() == LAID:
            yield Polygon(position.events[-1]["outline"])


def test_a_player_who_could_build_may_still_propose():
    assert Position({"a": thin(1)}, everyone=PROPOSES).play() == NOT_LAID
    assert Position({"a": thin(1)}).play() == ["1 move a"]


def test_an_unopposed_proposer_lays_the_next_floor_and_moves_no_pillar():
    position = Position(standing(TRIANGLE) | {"a": thin(1), "b": thin(2)})
    assert position.propose() == LAID
    floor = position.events[-1]
    assert (floor["level"], Polygon(floor["outline"]).area) == (GREEN, pytest.approx(180**2))
    assert floor["mass"] == pytest.approx(180**2 * 6 * 690e-6)
    assert position.play()[0] == "2 move b"
    assert position.events[0]["level"] == GREEN


def test_the_proposer_chooses_the_floors_position_and_angle():
    outlines = list(laid_outlines(TRIANGLE, everyone=WHIMSICAL))
    assert len({(round(o.centroid.x), round(o.centroid.y)) for o in outlines}) > 3
    assert len({round(outline.envelope.area) for outline in outlines}) > 3


@pytest.mark.parametrize("top", [BLUE, GREEN, YELLOW, ORANGE])
@pytest.mark.parametrize("upper_supports", [2, 3])
@pytest.mark.parametrize("places", [PAIR[:1], PAIR, TRIANGLE], ids=["one", "two", "three"])
def test_a_floor_needs_three_pillars_or_two_from_orange_under_the_variant(
    top, upper_supports, places
):
    needed = upper_supports if top + 1 >= ORANGE else 3
    position = Position(standing(places, top), top=top, upper_supports=upper_supports)
    is_laid = len(places) >= needed
    assert position.play() == (LAID if is_laid else NOT_LAID)
    assert position.events[0]["no_floor"] == (None if is_laid else "no-position")
    assert position.result("two_pillar_floors") == (is_laid and places == PAIR)


def test_a_floor_rests_on_three_pillars_however_badly_aimed_and_need_not_cover_the_rest():
    places = [(-60, -30), (-30, -60), (-15, -15), (94, 94)]
    outlines = laid_outlines(places, everyone={"aim_mm": 50})
    assert min(sum(outline.contains(Point(at)) for at in places) for outline in outlines) == 3


@pytest.mark.parametrize(("half", "is_laid"), [(92, False), (45, True)])
def test_a_pillar_counts_only_if_its_centre_is_under_the_floor(half, is_laid):
    # Green is 180 mm wide: at 92 it can touch all four pillars, but cover no three centres.
    corners = [(x, y) for x in (-half, half) for y in (-half, half)]
    assert any(laid_outlines(corners)) == is_laid


@pytest.mark.parametrize(("y", "turn"), [(103, "1 move a"), (106, "1 collapse a")])
def test_a_pillar_that_is_only_partly_under_a_floor_still_carries_it(y, turn):
    pillars = standing([(-43, -25), (43, -25), (0, y)], 0) | {"a": thin(1, at=(0, 50))}
    assert Position(pillars, unframed=[0], everyone=NEVER_NOTICES).play() == [turn]


@pytest.mark.parametrize("overhang", [True, False])
def test_a_floor_reaches_beyond_the_base_only_if_overhang_is_allowed(overhang):
    places = [(0, 0), (60, 40), (60, -40)]
    outlines = laid_outlines(places, everyone={"aim_mm": 5}, floor_overhang=overhang)
    reach = max(hypot(*corner) for outline in outlines for corner in outline.exterior.coords)
    assert (reach > BASE_RADIUS) == overhang


def test_nothing_is_laid_on_red():
    position = Position(standing(TRIANGLE, RED, hexagonal), top=RED)
    assert position.play() == NOT_LAID
    assert position.events[0]["no_floor"] == "none-left"
    assert position.play() == ["2 propose"]


@pytest.mark.parametrize(
    ("traits", "turn", "reason"),
    [
        (FUMBLES, NOT_LAID, "slipped"),
        (TOPPLES | {"trust": 0.5}, NOT_LAID, "hopeless"),
        ({}, LAID, None),
    ],
)
def test_a_floor_that_is_not_let_go_leaves_nothing_laid_or_locked(traits, turn, reason):
    position = Position(standing(TRIANGLE) | {"b": thin(2)}, seats={1: traits})
    assert position.play() == turn
    assert position.events[0]["no_floor"] == reason
    assert position.locked == set()
    assert position.play()[0] == "2 move b"
    assert position.events[0]["level"] == (GREEN if turn == LAID else BLUE)


@pytest.mark.parametrize(("x", "turn"), [(60, ["1 propose", "1 collapse"]), (0, LAID)])
def test_a_floor_that_tips_the_one_below_brings_the_tower_down(x, turn):
    on_blue = standing([(x + along, across) for along, across in TRIANGLE])
    pillars = standing([(0, 60), (0, -60)], 0) | on_blue
    assert Position(pillars, unframed=[0], everyone=NEVER_NOTICES).play() == turn


def with_supports(level, others, **settings):
    """Seat 1's pillar under a floor that two thick ones would carry alone, with `others` more."""
    pillars = standing([(-30, 0), (30, 0)], level, thick) | standing(others, level)
    pillars["a"] = thin(1, level, at=(0, 30))
    return Position(pillars, top=level + 1, unframed=[level], **settings)


@pytest.mark.parametrize("level", [0, BLUE, GREEN, YELLOW, ORANGE])
@pytest.mark.parametrize("rule", ["when-laid", "always"])
@pytest.mark.parametrize("upper_supports", [2, 3])
def test_a_floor_keeps_the_supports_it_needs_only_under_always(level, rule, upper_supports):
    position = with_supports(level, [], support_rule=rule, upper_supports=upper_supports)
    is_spare = rule == "when-laid" or (upper_supports == 2 and level + 1 >= ORANGE)
    assert position.play()[0] == ("1 move a" if is_spare else "1 propose")


@pytest.mark.parametrize(("y", "turn"), [(-98, "1 move a"), (-102, "1 propose")])
def test_under_always_only_a_counting_pillar_frees_another(y, turn):
    assert with_supports(0, [(0, y)], support_rule="always").play() == [turn]


def test_under_always_a_pillar_that_does_not_count_is_takeable():
    assert Position({"a": thin(1, at=(0, -102))}, support_rule="always").play() == ["1 move a"]


@pytest.mark.parametrize("rule", ["when-laid", "always"])
def test_under_always_an_objector_cannot_take_a_needed_support_either(rule):
    turn = with_supports(0, [], support_rule=rule, everyone=OBJECTS).propose()
    assert ("2 object" in turn) == (rule == "when-laid")
