from collections import Counter
from itertools import combinations
from math import dist, hypot

import pytest
from shapely import Point, Polygon, union_all

from paletti_sim.engine.replay import replay_game
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layout import fallback_layout
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.outlines import area, floor_outline
from paletti_sim.scenario.rules import Floor
from tests.engine.playing import NEEDS_MANY_GAMES
from tests.rules.position import Position, result, thick, thin
from tests.rules.table import GAMES, TOPPLES, scenario, square

CROWDED = {"thick_radius_mm": 25.5, "hexagonal_radius_mm": 25, "thin_radius_mm": 25}
# The first player topples the tower, so a game is little more than its set-up.
BRIEF = TOPPLES | {"draft_free": 1}


def set_ups(games=GAMES, **settings):
    """Each is played when it is asked for, so `any` and `all` play no more than settles them."""
    table = scenario(everyone=BRIEF, **settings)
    return (replay_game(table, 0, game) for game in games)


def centre(pillar):
    return pillar["x"], pillar["y"]


def colours_of(replay, seat):
    return {pillar["colour"] for pillar in replay.pillars if pillar["owner"] == seat}


def worth(replay, seat):
    """What these players draft by: each colour's pillars that are clear of blue, least first."""
    blue = Polygon(replay.events[0]["outline"])
    clear = [p for p in replay.pillars if blue.distance(Point(centre(p))) >= p["radius"]]
    return sorted(
        sum(pillar["colour"] == colour for pillar in clear) for colour in colours_of(replay, seat)
    )


def assert_is_legal(replay, base_radius):
    for pillar in replay.pillars:
        assert hypot(*centre(pillar)) + pillar["radius"] <= base_radius
    for first, second in combinations(replay.pillars, 2):
        assert dist(centre(first), centre(second)) >= first["radius"] + second["radius"]
    blue = Polygon(replay.events[0]["outline"])
    assert max(hypot(*corner) for corner in blue.exterior.coords) <= base_radius
    under = [p for p in replay.pillars if blue.contains(Point(centre(p)))]
    assert len(under) >= 3
    discs = union_all([Point(centre(p)).buffer(p["radius"]) for p in replay.pillars])
    assert (discs & blue).convex_hull.contains(blue.centroid)


def test_each_of_five_floors_is_smaller_than_the_last():
    areas = {floor.word: area(floor_outline(Scenario().pieces, floor)) for floor in Floor}
    assert sorted(areas, key=areas.get) == ["red", "orange", "yellow", "green", "blue"]
    with pytest.raises(BadInputError, match="smaller"):
        scenario(pieces={"red_outline": square(75)})


def test_each_of_four_colours_has_a_thick_a_hexagonal_and_three_thin_pillars():
    (replay,) = set_ups([0])
    assert Counter((p["colour"], p["radius"], p["points"]) for p in replay.pillars) == {
        (colour, radius, points): number
        for colour in (1, 2, 3, 4)
        for radius, points, number in ((11, 3, 1), (8, 2, 1), (5, 1, 3))
    }


def test_blue_is_laid_by_nobody_and_seat_one_starts():
    (replay,) = set_ups([0])
    assert [(event["turn"], event["seat"], event["kind"]) for event in replay.events] == [
        (0, None, "floor"),
        (1, 1, "collapse"),
    ]
    assert replay.events[0]["level"] == 1
    assert result(replay.outcome[0], "holder", "previous_holder") == (None, None)


@pytest.mark.parametrize("pieces", [scenario().pieces, Scenario().pieces], ids=["square", "lobed"])
def test_pillars_stand_at_random_inside_the_base_and_blue_stands_on_three(pieces):
    table = scenario(everyone=BRIEF).model_copy(update={"pieces": pieces})
    replays = [replay_game(table, 0, game) for game in GAMES]
    for replay in replays:
        assert_is_legal(replay, pieces.base_radius_mm)
    assert len({centre(replay.pillars[0]) for replay in replays}) == len(GAMES)


def test_blue_need_not_cover_every_pillar():
    assert any(worth(replay, 1) != [0] for replay in set_ups())


def test_pieces_too_crowded_for_chance_still_set_up_legally_with_colours_mixed():
    pieces = scenario(pieces=CROWDED).pieces
    fallback = {tuple(place) for place in fallback_layout(pieces).tolist()}
    replays = list(set_ups(range(6), pieces=CROWDED))
    for replay in replays:
        assert {centre(pillar) for pillar in replay.pillars} == fallback
        assert_is_legal(replay, pieces.base_radius_mm)
    assert len({tuple(map(centre, replay.pillars)) for replay in replays}) > 1


@pytest.mark.parametrize(("players", "order"), [(4, (3, 4, 1)), (3, (3, 1, None))])
@pytest.mark.parametrize("choice", ["draft", "random"])
def test_the_draft_serves_seat_one_last(players, order, choice):
    picks = (
        [worth(replay, seat) for seat in order]
        for replay in set_ups(players=players, colour_choice=choice)
    )
    assert all(pick == sorted(pick, reverse=True) for pick in picks) == (choice == "draft")


@NEEDS_MANY_GAMES
def test_seat_two_gets_its_colour_by_lot():
    drafted, dealt = list(set_ups()), set_ups(colour_choice="random")
    colours = [colours_of(replay, 2) for replay in drafted]
    assert colours == [colours_of(replay, 2) for replay in dealt]
    assert len(set.union(*colours)) > 2
    assert any(worth(replay, 2) < worth(replay, 3) for replay in drafted)


@pytest.mark.parametrize("choice", ["draft", "random"])
def test_two_players_draft_in_the_order_two_one_two_one(choice):
    def seat_two_picked_between_seat_one(replay):
        last, first = worth(replay, 1)
        return any(last <= value <= first for value in worth(replay, 2))

    replays = set_ups(players=2, colour_choice=choice)
    assert all(map(seat_two_picked_between_seat_one, replays)) == (choice == "draft")


@pytest.mark.parametrize(
    ("players", "two_player", "owned"),
    [
        (4, "two-colours", {1: 5, 2: 5, 3: 5, 4: 5}),
        (3, "two-colours", {1: 5, 2: 5, 3: 5, None: 5}),
        (2, "two-colours", {1: 10, 2: 10}),
        (2, "one-colour", {1: 5, 2: 5, None: 10}),
    ],
)
def test_players_own_whole_colours(players, two_player, owned):
    (replay,) = set_ups([0], players=players, two_player=two_player)
    assert Counter(pillar["owner"] for pillar in replay.pillars) == owned
    assert len({(pillar["colour"], pillar["owner"]) for pillar in replay.pillars}) == 4


@pytest.mark.parametrize(("players", "is_neutral"), [(3, True), (2, False)])
def test_a_spare_colour_is_neutral_only_with_three_players(players, is_neutral):
    (replay,) = set_ups([0], players=players, two_player="one-colour")
    pulled = replay.pillars[replay.events[-1]["pillar"]]
    assert pulled["owner"] == (None if is_neutral else 1)


def test_a_player_with_two_colours_moves_either_and_scores_their_sum():
    # A colour has one thick pillar, so these two are of different colours.
    position = Position({"a": thick(1), "b": thick(1), "c": thin(2)}, players=2)
    turns = position.play() + position.play() + position.play()
    assert sorted(turns) == ["1 move a", "1 move b", "2 move c"]
    assert position.scores == [6, 1]


@NEEDS_MANY_GAMES
def test_the_winners_colour_is_the_one_they_got_first():
    table = scenario(2, {1: {"draft_free": 1}, 2: BRIEF}, marker_from="blue")
    for game in GAMES:
        replay = replay_game(table, 0, game)
        winner, colour = result(replay.outcome[0], "winner", "winner_colour")
        assert winner == 1
        best = worth(replay, 1)[-1]
        replay.pillars[:] = [pillar for pillar in replay.pillars if pillar["colour"] == colour]
        assert worth(replay, 1) == [best]
