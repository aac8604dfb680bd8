"""Floors over pillars, and spots on floors, against shapely."""

import math

import numpy as np
import pytest
import shapely

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import LANES, load, store
from paletti_sim.engine.machine.sets import members
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.margins import NEAR_EDGE_MM, standing_margin
from paletti_sim.engine.statics.patches import exact_margin
from paletti_sim.engine.statics.room import crowd_spots, free_spots, open_spots
from paletti_sim.engine.statics.shape import Pose, Poses, covered, depths_inside
from paletti_sim.engine.statics.tower import NO_PILLAR, clear, let_go_floor, lower_floor, stand
from paletti_sim.engine.table import lay_tables
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.spots import PLAY_MM, SPOTS
from tests.engine.plain_geometry import CLOSE_MM, depth, hull_of, inner_disc, rim, scattered
from tests.referee.tables import DEEP_LOBES, HORSESHOE, PLANK

PIECES = {"usual": {}, "deep lobes": DEEP_LOBES, "horseshoe": HORSESHOE, "plank": PLANK}
ROUNDED_MM = 1e-4


@pytest.fixture(scope="module", params=PIECES)
def game(request):
    return lay_tables(build_scenario({"pieces": PIECES[request.param]}))[0]


def some_pose(random):
    angle = random.uniform(0, 2 * math.pi)
    return Pose(*random.normal(0, 20, 2).tolist(), math.cos(angle), math.sin(angle))


def outline_of(shape, pose):
    corners = np.array([(edge.x, edge.y) for edge in shape.edges[: shape.corners]])
    turn = [[pose.cosine, pose.sine], [-pose.sine, pose.cosine]]
    return shapely.Polygon(corners @ turn + pose[:2])


def lowered_floors(tower, number):
    """Blue, lowered over pillars at random: its outline and the pillars' discs, each time."""
    random = np.random.default_rng(1)
    for _ in range(number):
        clear(tower)
        chosen, discs = random.permutation(PILLARS)[: random.integers(1, PILLARS + 1)], {}
        for index, (x, y, _) in zip(chosen, scattered(random, len(chosen), [11]), strict=True):
            stand(tower, index, x, y, NO_PILLAR)
            discs[index] = (x, y, tower.pillars[index].radius)
        # The first pose is taken back, and must leave no mark.
        for pose in (some_pose(random), some_pose(random)):
            lower_floor(tower, pose)
        yield outline_of(tower.shapes[0], pose), discs


def patch_discs(hull):
    return {
        int(hull.pillar[slot]).bit_length() - 1: (hull.x[slot], hull.y[slot], hull.radius[slot])
        for slot in range(hull.disc_count)
    }


@compiled
def _measure(shape, rows, inside, out):
    poses = Poses(load(rows[0], 0), load(rows[1], 0), load(rows[2], 0), load(rows[3], 0))
    x, y = load(rows[4], 0), load(rows[5], 0)
    store(inside, 0, covered(shape, poses, x, y))
    for row, result in enumerate(depths_inside(shape, poses, x, y)):
        store(out[row], 0, result)


def test_lanes_find_how_deep_points_lie_under_eight_poses(game):
    random = np.random.default_rng(2)
    for shape in [*game.tower.shapes] * 4:
        poses, points = [some_pose(random) for _ in range(LANES)], random.normal(0, 50, (LANES, 2))
        rows = np.ascontiguousarray(np.hstack([poses, points]).T, np.float32)
        inside, out = np.zeros(LANES, np.int32), np.zeros((3, LANES), np.float32)
        _measure(shape, rows, inside, out)
        for pose, point, mask, (found, *near) in zip(poses, points, inside, out.T, strict=True):
            outline = outline_of(shape, pose)
            expected = depth(outline, *point)
            assert mask == (-1 if expected > 0 else 0)
            assert found == pytest.approx(expected, abs=ROUNDED_MM)
            assert math.dist(near, point) == pytest.approx(abs(expected), abs=ROUNDED_MM)
            assert depth(outline, *near) == pytest.approx(0, abs=ROUNDED_MM)


def test_a_lowered_floor_knows_which_pillars_count_touch_and_jut_out(game):
    storey = game.tower.storeys[0]
    for outline, discs in lowered_floors(game.tower, 8):
        cover = {index: depth(outline, x, y) / radius for index, (x, y, radius) in discs.items()}
        touching = {index for index in discs if cover[index] > -1}
        assert set(members(storey.counting)) == {index for index in discs if cover[index] > 0}
        assert set(members(storey.touching)) == touching
        assert set(members(storey.partial)) == {index for index in touching if cover[index] < 1}
        assert storey.girth == pytest.approx(sum(discs[index][2] for index in touching))


def test_the_disc_that_stands_in_for_a_patch_lies_inside_it(game):
    shrunk = 0
    for outline, discs in lowered_floors(game.tower, 8):
        for index, (x, y, radius) in patch_discs(game.tower.storeys[0].hull).items():
            pillar = discs[index]
            assert depth(outline, x, y) >= radius - CLOSE_MM
            assert math.dist((x, y), pillar[:2]) + radius <= pillar[2] + CLOSE_MM
            assert (x, y, radius) == pytest.approx(inner_disc(outline, pillar), abs=0.02)
            shrunk += radius < pillar[2]
    assert shrunk > 0


def test_the_quick_margin_never_exceeds_the_exact_one_and_gives_way_to_it_near_the_edge(game):
    tower, storey = game.tower, game.tower.storeys[0]
    for outline, discs in lowered_floors(tower, 12):
        patches = [outline & shapely.Polygon(rim(disc)) for disc in discs.values()]
        expected = depth(shapely.GeometryCollection(patches).convex_hull, storey.x, storey.y)
        exact = exact_margin(tower, 0, storey.touching, storey.x, storey.y, math.inf)
        quick = depth(hull_of(patch_discs(storey.hull).values()), storey.x, storey.y)
        margin = standing_margin(tower, 0)
        assert exact == pytest.approx(expected, abs=0.01)
        assert margin <= exact + CLOSE_MM
        is_quick = margin >= NEAR_EDGE_MM and margin == pytest.approx(quick, abs=CLOSE_MM)
        assert is_quick or margin == pytest.approx(exact)


def test_spots_keep_track_of_the_widest_pillar_that_fits_as_a_floor_fills(game):
    tower, spots, random = game.tower, game.spots, np.random.default_rng(3)
    radii = [pillar.radius for pillar in tower.pillars]
    clear(tower)
    for shape in tower.shapes:
        pose = some_pose(random)
        lower_floor(tower, pose)
        let_go_floor(tower)
        open_spots(spots, tower)
        outline, places = outline_of(shape, pose), np.column_stack([spots.x, spots.y]).astype(float)
        room = np.array([depth(outline, *place) for place in places]) - PLAY_MM
        for index in random.permutation(PILLARS):
            assert spots.room == pytest.approx(room, abs=ROUNDED_MM)
            fitting = [each for each in range(PILLARS) if radii[each] <= room.max()]
            assert list(members(spots.fitting % 2**PILLARS)) == fitting
            free = np.flatnonzero(room >= radii[index]).tolist()
            assert list(members(free_spots(spots, radii[index]) % 2**SPOTS)) == free
            if free:
                place = places[random.choice(free)]
                stand(tower, index, *place, NO_PILLAR)
                crowd_spots(spots, tower, index)
                room = np.minimum(room, np.hypot(*(places - place).T) - radii[index] - PLAY_MM)
