"""The convex hull of a set of discs, and a point's margin inside it.

Every straight edge of the hull of any subset is a tangent common to two discs. So the tangents
are found once, each with the set of discs that reach beyond it. A tangent is an edge for a subset
that holds both its discs and none of those beyond. A disc alone is an edge of no length.

The margin is the least distance to an edge's line, unless the point lies past an end of that
nearest edge: then the disc at that end rounds the hull off, and the margin is measured to its rim.
"""

import math
from typing import Annotated, Protocol

import numpy as np

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    WIDE,
    Ints,
    Lanes,
    counts,
    equal,
    greater,
    lane_numbers,
    lane_set,
    lesser,
    load,
    load_ints,
    root,
    spread,
    spread_int,
    store,
    where,
)
from paletti_sim.engine.machine.sets import EMPTY, members, only
from paletti_sim.engine.statics.shape import lengths

PILLARS = 20
PADDED_PILLARS = 24
MAX_TANGENTS = PILLARS * PILLARS + WIDE
# Discs that touch one line must not count as beyond it through rounding. Relative to the hull.
ON_THE_LINE = 4e-6
# An end that no subset has, for the lanes that pad the last row of tangents.
NO_DISC = 1 << 30

Column = Annotated[list[float], PADDED_PILLARS, np.float32]
IntColumn = Annotated[list[int], PADDED_PILLARS, np.int32]
TangentColumn = Annotated[list[float], MAX_TANGENTS, np.float32]
TangentSets = Annotated[list[int], MAX_TANGENTS, np.int32]


class Tangents(Protocol):
    """Lines `normal . point = offset`, each running anticlockwise from one disc to another."""

    normal_x: TangentColumn
    normal_y: TangentColumn
    offset: TangentColumn
    start: TangentColumn  # where along the line it touches each disc
    end: TangentColumn
    start_radius: TangentColumn
    end_radius: TangentColumn
    ends: TangentSets
    concerned: TangentSets  # the ends, and the discs that reach beyond the line


class Hull(Protocol):
    """`shortlist[first_edge:MAX_TANGENTS]` are the edges of the present discs' hull. From there
    to `last_spare` come the spares: tangents that are edges once one present disc is gone.
    """

    present: int
    disc_count: int
    tangent_count: int
    first_edge: int
    last_spare: int
    extent: float
    x: Column
    y: Column
    radius: Column
    pillar: IntColumn  # as a set of one
    shortlist: Annotated[list[int], 2 * MAX_TANGENTS, np.int32]
    tangents: Tangents


@compiled
def empty(hull: Hull) -> None:
    hull.present, hull.disc_count, hull.extent = EMPTY, 0, 0.0


@compiled
def add_disc(hull: Hull, pillar: int, x: float, y: float, radius: float) -> None:
    """Discs must not overlap. Call `wrap` after the last."""
    slot = hull.disc_count
    hull.x[slot], hull.y[slot], hull.radius[slot], hull.pillar[slot] = x, y, radius, only(pillar)
    hull.present |= only(pillar)
    hull.disc_count += 1
    hull.extent = max(hull.extent, abs(x) + abs(y) + radius)


@compiled
def wrap(hull: Hull) -> None:
    """Find the tangents from each disc to all discs."""
    discs = hull.disc_count
    for start in range(discs):
        for first in range(0, discs, LANES):
            _find_tangents(hull, start, first)
    hull.tangent_count = discs * discs
    store(hull.tangents.ends, hull.tangent_count, spread_int(NO_DISC, WIDE))
    # A pass of its own, so that the square roots above overlap instead of holding this up.
    for first in range(0, hull.tangent_count, WIDE):
        _find_beyond(hull, first)


@compiled
def keep_only(hull: Hull, present: int) -> None:
    """Shortlist the tangents for some of the discs, which may be more than before."""
    first_edge = last_spare = MAX_TANGENTS
    for word in range(0, hull.tangent_count, 64):
        edges = listed = EMPTY
        for first in range(word, min(word + 64, hull.tangent_count), WIDE):
            ends = load_ints(hull.tangents.ends, first, WIDE)
            has_ends = equal(ends & ~present, 0)
            beyond = load_ints(hull.tangents.concerned, first, WIDE) & ~ends & present
            edges |= lane_set(has_ends & equal(beyond, 0)) << (first - word)
            listed |= lane_set(has_ends & equal(beyond & (beyond - 1), 0)) << (first - word)
        # Written to both ends and kept at one: a branch here would be mispredicted.
        for tangent in members(listed):
            is_edge = edges >> tangent & 1
            hull.shortlist[np.uint32(first_edge - 1)] = word + tangent
            hull.shortlist[np.uint32(last_spare)] = word + tangent
            first_edge, last_spare = first_edge - is_edge, last_spare + 1 - is_edge
    hull.present, hull.first_edge, hull.last_spare = present, first_edge, last_spare


@compiled
def shortlist_for(hull: Hull, subsets: Ints) -> None:
    """Shortlist, as spares, what `keep_only` would for any of eight subsets."""
    last_spare = MAX_TANGENTS
    for word in range(0, hull.tangent_count, 64):
        listed = EMPTY
        for first in range(word, min(word + 64, hull.tangent_count), WIDE):
            ends, wanted = load_ints(hull.tangents.ends, first, WIDE), spread_int(0, WIDE)
            for lane in range(LANES):
                beyond = load_ints(hull.tangents.concerned, first, WIDE) & ~ends & subsets[lane]
                wanted |= equal((ends & ~subsets[lane]) | (beyond & (beyond - 1)), 0)
            listed |= lane_set(wanted) << (first - word)
        for tangent in members(listed):
            hull.shortlist[last_spare] = word + tangent
            last_spare += 1
    hull.first_edge, hull.last_spare = MAX_TANGENTS, last_spare


@compiled
def hull_margins(hull: Hull, subsets: Ints, x: Lanes, y: Lanes, with_spares: bool) -> Lanes:
    """How far each lane's point is inside the hull of its subset; minus infinity if that is empty.

    Without the spares every subset must be all that is present; with them it may lack one disc.
    """
    lines = hull.tangents
    least, past, radius = spread(math.inf), spread(0.0), spread(0.0)
    for entry in range(hull.first_edge, hull.last_spare if with_spares else MAX_TANGENTS):
        at = np.uint32(hull.shortlist[np.uint32(entry)])
        is_edge = equal(subsets & lines.concerned[at], lines.ends[at])
        gap = lines.offset[at] - (lines.normal_x[at] * x + lines.normal_y[at] * y)
        gap = where(is_edge, gap, math.inf)
        along = lines.normal_x[at] * y - lines.normal_y[at] * x
        before, after = lines.start[at] - along, along - lines.end[at]
        is_nearest, least = gap < least, lesser(gap, least)
        past = where(is_nearest, greater(before, after), past)
        end_radius = where(before > after, lines.start_radius[at], lines.end_radius[at])
        radius = where(is_nearest, end_radius, radius)
    if lane_set(past >= 0) == EMPTY:
        return least
    margin = where(past < 0, least, radius - lengths(past, radius - least))
    return where(least < math.inf, margin, -math.inf)


@compiled
def essential_discs(hull: Hull, subsets: Ints, x: Lanes, y: Lanes, wanted_margin: float) -> Ints:
    """The discs of each subset without which an edge would come that close to its point."""
    lines = hull.tangents
    essential = subsets & (spread_int(3) > counts(subsets))
    for entry in range(MAX_TANGENTS, hull.last_spare):
        at = hull.shortlist[entry]
        beyond = subsets & lines.concerned[at] & ~lines.ends[at]
        is_spare = equal((~subsets & lines.ends[at]) | (beyond & (beyond - 1)), 0)
        gap = lines.offset[at] - (lines.normal_x[at] * x + lines.normal_y[at] * y)
        essential |= beyond & is_spare & (gap < wanted_margin)
    return essential


@compiled
def _find_tangents(hull: Hull, start: int, first: int) -> None:
    """From disc `start` to the discs from `first` on. The next call overwrites any lanes beyond."""
    x, y, radius = spread(hull.x[start]), spread(hull.y[start]), spread(hull.radius[start])
    end_x, end_y, end_radius = load(hull.x, first), load(hull.y, first), load(hull.radius, first)
    run_x, run_y, narrowing = end_x - x, end_y - y, radius - end_radius
    square = run_x * run_x + run_y * run_y
    straight = root(greater(square - narrowing * narrowing, 0.0))
    inverse, slots = 1 / square, lane_numbers() + first
    is_alone = equal(slots, start)
    normal_x = where(is_alone, 1.0, (narrowing * run_x + straight * run_y) * inverse)
    normal_y = where(is_alone, 0.0, (narrowing * run_y - straight * run_x) * inverse)
    ends = load_ints(hull.pillar, first) | hull.pillar[start]

    lines, at = hull.tangents, start * hull.disc_count + first
    store(lines.normal_x, at, normal_x)
    store(lines.normal_y, at, normal_y)
    store(lines.offset, at, normal_x * x + normal_y * y + radius)
    store(lines.start, at, normal_x * y - normal_y * x)
    store(lines.end, at, normal_x * end_y - normal_y * end_x)
    store(lines.start_radius, at, radius)
    store(lines.end_radius, at, end_radius)
    store(lines.ends, at, ends)
    store(lines.concerned, at, ends | is_alone)


@compiled
def _find_beyond(hull: Hull, first: int) -> None:
    """A disc on the line counts as beyond it if it lies past an end, so a row makes one edge."""
    lines, slack = hull.tangents, ON_THE_LINE * hull.extent
    normal_x, normal_y = load(lines.normal_x, first, WIDE), load(lines.normal_y, first, WIDE)
    over, onto = (
        load(lines.offset, first, WIDE) + slack,
        load(lines.offset, first, WIDE) - slack / 2,
    )
    concerned = reaching = load_ints(lines.concerned, first, WIDE)
    for other in range(hull.disc_count):
        reach = normal_x * hull.x[other] + normal_y * hull.y[other] + hull.radius[other]
        concerned |= (reach > over) & hull.pillar[other]
        reaching |= (reach > onto) & hull.pillar[other]
    on_the_line = reaching & ~concerned
    for other in range(hull.disc_count if lane_set(on_the_line > 0) != EMPTY else 0):
        along = normal_x * hull.y[other] - normal_y * hull.x[other]
        is_past = (along < load(lines.start, first, WIDE)) | (along > load(lines.end, first, WIDE))
        concerned |= is_past & on_the_line & hull.pillar[other]
    store(lines.concerned, first, concerned)
