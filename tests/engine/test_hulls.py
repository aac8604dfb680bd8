"""Margins inside hulls of discs, against shapely's hulls of many-sided polygons."""

import math

import numpy as np
import pytest

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import LANES, load, load_ints, store
from paletti_sim.engine.machine.records import allocate, layout_of
from paletti_sim.engine.statics.hull import (
    PILLARS,
    Hull,
    add_disc,
    empty,
    essential_discs,
    hull_margins,
    keep_only,
    shortlist_for,
    wrap,
)
from tests.engine.plain_geometry import CLOSE_MM, depth, hull_of, scattered

# One record for all tests, as in play, so that whatever an earlier hull leaves behind is there.
HULL = allocate(layout_of(Hull), 1)[0]
# Either side of each multiple of eight.
SIZES = (1, 2, 3, 4, 5, 7, 8, 9, 16, 17, PILLARS)
# A patch may shrink to a point.
RADII = (0, 0.5, 5, 8, 11)
WANTED_MM = 5.0


@compiled
def _ask(hull, subsets, x, y, shortlist, with_spares, margins, essential):
    groups, xs, ys = load_ints(subsets, 0), load(x, 0), load(y, 0)
    if shortlist:
        shortlist_for(hull, groups)
    store(margins, 0, hull_margins(hull, groups, xs, ys, with_spares))
    store(essential, 0, essential_discs(hull, groups, xs, ys, WANTED_MM))


def ask(subsets, points, *, shortlist=False, with_spares=True):
    """The margins and the essential discs of eight subsets, each with its point."""
    margins, essential = np.zeros(LANES, np.float32), np.zeros(LANES, np.int32)
    x, y = np.ascontiguousarray(np.transpose(points), np.float32)
    groups = np.array([as_set(subset) for subset in subsets], np.int32)
    _ask(HULL, groups, x, y, shortlist, with_spares, margins, essential)
    return margins, essential


def as_set(pillars):
    return sum(1 << pillar for pillar in pillars)


def wrapped(random, rows):
    """Put discs in the hull, under pillar numbers that have nothing to do with their order."""
    discs = dict(zip(random.permutation(PILLARS).tolist(), rows, strict=False))
    empty(HULL)
    for pillar, disc in discs.items():
        add_disc(HULL, pillar, *map(float, disc))
    wrap(HULL)
    keep_only(HULL, as_set(discs))
    return discs


def some_points(random, discs):
    """Half anywhere, and half close to a disc, where hulls are rounded."""
    centres = random.choice([disc[:2] for disc in discs.values()], LANES // 2)
    return [*random.normal(0, 40, centres.shape), *random.normal(centres, 8)]


def some_subsets(random, discs):
    return [{each for each in discs if random.random() < share} for share in random.random(LANES)]


def plain_margin(discs, subset, point):
    return depth(hull_of([discs[pillar] for pillar in subset]), *point)


def plain_margins(discs, subsets, points):
    return [plain_margin(discs, *lane) for lane in zip(subsets, points, strict=True)]


def hulls(size, repeats=4):
    random = np.random.default_rng(size)
    for _ in range(repeats):
        discs = wrapped(random, scattered(random, size, RADII))
        yield random, discs, some_points(random, discs)


@pytest.mark.parametrize("size", SIZES)
def test_the_edges_alone_give_the_margin_of_all_the_discs(size):
    for _, discs, points in hulls(size):
        margins, _ = ask([discs] * LANES, points, with_spares=False)
        assert margins == pytest.approx(plain_margins(discs, [discs] * LANES, points), abs=CLOSE_MM)


@pytest.mark.parametrize("size", SIZES)
def test_the_spares_give_the_margin_with_one_disc_gone_as_discs_leave_and_return(size):
    for random, discs, points in hulls(size, repeats=2):
        for present in [*some_subsets(random, discs)[:3], set(discs)]:
            keep_only(HULL, as_set(present))
            subsets = [present - {gone} for gone in random.choice(list(discs), LANES)]
            margins, _ = ask(subsets, points)
            assert margins == pytest.approx(plain_margins(discs, subsets, points), abs=CLOSE_MM)


@pytest.mark.parametrize("size", SIZES)
def test_a_shortlist_gives_the_margins_of_any_eight_subsets(size):
    for random, discs, points in hulls(size):
        subsets = some_subsets(random, discs)
        margins, _ = ask(subsets, points, shortlist=True)
        assert margins == pytest.approx(plain_margins(discs, subsets, points), abs=CLOSE_MM)


def test_a_hull_of_nothing_holds_no_point():
    wrapped(np.random.default_rng(0), [])
    margins, _ = ask([()] * LANES, np.zeros((LANES, 2)))
    assert margins.tolist() == [-math.inf] * LANES


def test_past_the_end_of_an_edge_the_margin_is_measured_to_the_rim():
    discs = wrapped(np.random.default_rng(0), [(0, 0, 10), (50, 0, 5)])
    points = [(-4, 0), (-10, 0), (-13, 0), (-12, 16), (53, 0), (53, 4), (56, -8), (0, 0)]
    margins, _ = ask([discs] * LANES, points)
    assert margins == pytest.approx([6, 0, -3, -10, 2, 0, -5, 10], abs=1e-4)


def margins_beside_a_row():
    """Four discs touch one line, as the patches under a floor's straight side do."""
    random = np.random.default_rng(4)
    for angle in random.uniform(0, 2 * math.pi, 12):
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        radii = random.choice(RADII, 4)
        centres = [*zip(random.permutation([-70, -20, 15, 60]), radii - 30, strict=True), (0, 80)]
        discs = wrapped(random, np.column_stack([centres @ turn, [*radii, 8]]))
        points = random.uniform((-90, -40), (90, 0), (LANES, 2)) @ turn
        subsets = [set(discs) - {gone} for gone in [*discs, None, None, None]]
        yield ask(subsets, points)[0], np.array(plain_margins(discs, subsets, points))


def test_discs_in_a_row_make_one_long_edge():
    for margins, expected in margins_beside_a_row():
        assert margins == pytest.approx(expected, abs=CLOSE_MM)


def straight_edges(discs, subset):
    """Each as (normal x, normal y, offset), by the discs at its ends."""
    edges = {}
    for start in subset:
        for end in subset - {start}:
            run_x, run_y, widening = discs[end] - discs[start]
            angle = math.atan2(run_y, run_x) - math.acos(-widening / math.hypot(run_x, run_y))
            towards = (math.cos(angle), math.sin(angle), 1)
            if all((discs[each] - discs[start]) @ towards < 1e-9 for each in subset):
                edges[start, end] = (*towards[:2], discs[start] @ towards)
    return edges


def is_essential(discs, subset, pillar, point):
    before, after = straight_edges(discs, subset), straight_edges(discs, subset - {pillar})
    gaps = [after[ends][2] - point @ after[ends][:2] for ends in after.keys() - before.keys()]
    return len(subset) < 3 or min(gaps, default=math.inf) < WANTED_MM


@pytest.mark.parametrize("size", [2, 3, 5, 9])
def test_a_disc_is_essential_if_its_loss_brings_a_new_edge_too_close(size):
    for random, discs, points in hulls(size):
        subsets = [set(discs), *some_subsets(random, discs)[1:]]
        _, essential = ask(subsets, points, shortlist=True)
        assert essential.tolist() == [
            as_set(pillar for pillar in subset if is_essential(discs, subset, pillar, point))
            for subset, point in zip(subsets, points, strict=True)
        ]
