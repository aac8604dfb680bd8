"""The convex hull of a set of discs, and a point's margin inside it.

Every straight edge of the hull of any subset is a tangent common to two discs. So the tangents
are found once, each with the set of discs that reach beyond it. A tangent is an edge for a subset
that holds both its discs and none of those beyond.

The margin is the least distance to an edge's line, unless the point lies past an end of that
nearest edge: then the disc at that end rounds the hull off, and the margin is measured to its rim.
"""

import math
from typing import Annotated, Protocol

from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.sets import EMPTY, count, members, nth_member, only
from paletti_sim.engine.statics.shape import length

PILLARS = 20
MAX_TANGENTS = PILLARS * (PILLARS - 1)
# Discs that touch one line must not count as beyond it through rounding.
ON_THE_LINE_MM = 1e-9


class Disc(Protocol):
    x: float
    y: float
    radius: float


class Tangent(Protocol):
    """The line `normal . point = offset`, running anticlockwise from disc `start` to disc `end`."""

    normal_x: float
    normal_y: float
    offset: float
    start: int
    end: int
    ends: int
    beyond: int


class Hull(Protocol):
    present: int
    discs: Annotated[list[Disc], PILLARS]
    tangent_count: int
    edge_count: int  # the edges for all present discs come first among the tangents
    tangents: Annotated[list[Tangent], MAX_TANGENTS]


@compiled
def common_normal(run_x: float, run_y: float, narrowing: float) -> tuple[float, float]:
    """The outward normal of the tangent to two discs, the second `narrowing` less in radius."""
    square = run_x * run_x + run_y * run_y
    along = math.sqrt(max(square - narrowing * narrowing, 0.0))
    return (narrowing * run_x + along * run_y) / square, (
        narrowing * run_y - along * run_x
    ) / square


@compiled
def wrap(hull: Hull, present: int) -> None:
    """Find the tangents of the discs in `present`, which must not overlap."""
    hull.present = present
    hull.tangent_count = 0
    for start in members(present):
        for end in members(present & ~only(start)):
            first, second = hull.discs[start], hull.discs[end]
            normal_x, normal_y = common_normal(
                second.x - first.x, second.y - first.y, first.radius - second.radius
            )
            offset = normal_x * first.x + normal_y * first.y + first.radius
            beyond = EMPTY
            for other in members(present):
                disc = hull.discs[other]
                reach = normal_x * disc.x + normal_y * disc.y + disc.radius
                beyond |= int(reach > offset + ON_THE_LINE_MM) << other
            tangent = hull.tangents[hull.tangent_count]
            tangent.normal_x, tangent.normal_y, tangent.offset = normal_x, normal_y, offset
            tangent.start, tangent.end = start, end
            tangent.ends, tangent.beyond = only(start) | only(end), beyond
            hull.tangent_count += 1
    keep_only(hull, present)


@compiled
def keep_only(hull: Hull, present: int) -> None:
    """Drop the discs that are not in `present`, and their tangents."""
    hull.present = present
    kept = edges = 0
    for index in range(hull.tangent_count):
        tangent = hull.tangents[index]
        if tangent.ends & ~present:
            continue
        normal_x, normal_y, offset = tangent.normal_x, tangent.normal_y, tangent.offset
        start, end, beyond = tangent.start, tangent.end, tangent.beyond
        slot = kept
        if not beyond & present:
            hull.tangents[kept] = hull.tangents[edges]
            slot = edges
            edges += 1
        tangent = hull.tangents[slot]
        tangent.normal_x, tangent.normal_y, tangent.offset = normal_x, normal_y, offset
        tangent.start, tangent.end = start, end
        tangent.ends, tangent.beyond = only(start) | only(end), beyond
        kept += 1
    hull.tangent_count, hull.edge_count = kept, edges


@compiled
def hull_margin(hull: Hull, subset: int, x: float, y: float) -> float:
    """How far a point is inside the hull of some present discs; minus infinity with none."""
    if subset == EMPTY:
        return -math.inf
    if count(subset) == 1:
        return _inside_rim(hull.discs[nth_member(subset, 0)], x, y)
    least, nearest = math.inf, 0
    for index in range(hull.edge_count if subset == hull.present else hull.tangent_count):
        tangent = hull.tangents[index]
        if subset & (tangent.ends | tangent.beyond) == tangent.ends:
            distance = tangent.offset - tangent.normal_x * x - tangent.normal_y * y
            if distance < least:
                least, nearest = distance, index
    return _rounded_off(hull, subset, hull.tangents[nearest], least, x, y)


@compiled
def essential_discs(hull: Hull, subset: int, x: float, y: float, wanted_margin: float) -> int:
    """The discs of a subset without which an edge would come within `wanted_margin` of a point."""
    if count(subset) <= 2:
        return subset
    essential = EMPTY
    for index in range(hull.tangent_count):
        tangent = hull.tangents[index]
        beyond = tangent.beyond & subset
        is_close = tangent.offset - tangent.normal_x * x - tangent.normal_y * y < wanted_margin
        if (subset & tangent.ends == tangent.ends) & (count(beyond) == 1) & is_close:
            essential |= beyond
    return essential


@compiled
def _rounded_off(hull: Hull, subset: int, edge: Tangent, gap: float, x: float, y: float) -> float:
    """The margin, given the nearest edge and the gap to its line."""
    past_start = _along(edge, hull.discs[edge.start], x, y) < 0
    if not past_start and _along(edge, hull.discs[edge.end], x, y) <= 0:
        return gap
    # More discs may continue the same line, so ask the hull how far it reaches past the nearest.
    nearest = hull.discs[edge.start]
    for member in members(subset):
        if _inside_rim(hull.discs[member], x, y) > _inside_rim(nearest, x, y):
            nearest = hull.discs[member]
    distance = length(x - nearest.x, y - nearest.y)
    if distance == 0:
        return gap
    out_x, out_y = (x - nearest.x) / distance, (y - nearest.y) / distance
    reach = -math.inf
    for member in members(subset):
        disc = hull.discs[member]
        reach = max(reach, out_x * (disc.x - x) + out_y * (disc.y - y) + disc.radius)
    return min(gap, reach)


@compiled
def _along(edge: Tangent, disc: Disc, x: float, y: float) -> float:
    """How far a point is past a disc, in the direction in which the edge runs."""
    return edge.normal_x * (y - disc.y) - edge.normal_y * (x - disc.x)


@compiled
def _inside_rim(disc: Disc, x: float, y: float) -> float:
    return disc.radius - length(x - disc.x, y - disc.y)
