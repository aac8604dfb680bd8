"""A floor's exact margin, on the true patches of partly covered pillars.

The margin is the least, over all directions, of how far the patches reach beyond the centre of
mass. A patch is bounded by arcs of its pillar and by pieces of the outline, so that least is found
along the normal of a tangent common to two of those parts, or straight out from one of them.
"""

import math

import numpy as np
from numpy.typing import NDArray

from paletti_sim.engine.machine.compiling import compiled, compiled_with_arrays
from paletti_sim.engine.machine.lanes import LANES, greater, lane_set, load, root, spread, store
from paletti_sim.engine.machine.sets import EMPTY, count, has, members, only
from paletti_sim.engine.statics.shape import Edge, Shape, covers, depth_inside, length, to_floor
from paletti_sim.engine.statics.tower import Tower, pose_of

# A pillar that juts out by less is wholly covered: its chord would be lost in rounding.
TANGENT_MM = 1e-9

# Each row is a disc (x, y, radius); a point has radius 0.
Parts = NDArray[np.float64]
# The same in the precision of lanes, from the centre of mass: rows of x, of y and of the radius.
Rough = NDArray[np.float32]
# Far more than lanes can be out by, unless the tangent is shorter than that.
_ROUGH_MM, _SHORT_TANGENT_MM = 0.5, 1.0


@compiled_with_arrays
def exact_margin(
    tower: Tower, level: int, supports: int, x: float, y: float, likely_under: float
) -> float:
    """The margin of storey `level` on `supports`, with its centre of mass at (x, y).

    `likely_under` changes only the time: it rules most directions out at a glance.
    """
    most = count(supports) * (1 + 2 * tower.shapes[level].corners)
    parts, rough = np.empty((most, 3)), np.empty((3, most + LANES), np.float32)
    return _exact_margin(tower, level, supports, x, y, likely_under, parts, rough)


@compiled
def _exact_margin(
    tower: Tower,
    level: int,
    supports: int,
    x: float,
    y: float,
    likely_under: float,
    parts: Parts,
    rough: Rough,
) -> float:
    """Apart from its arrays' making, so that no references to them are counted."""
    shape, pose = tower.shapes[level], pose_of(tower.storeys[level])
    part_count, jutting = 0, EMPTY
    for index in members(supports):
        pillar = tower.pillars[index]
        centre_x, centre_y = to_floor(pose, pillar.x, pillar.y)
        may_jut = has(tower.storeys[level].partial, index)
        if may_jut and depth_inside(shape, centre_x, centre_y) < pillar.radius - TANGENT_MM:
            jutting |= only(index)
            for edge in shape.edges[: shape.corners]:
                part_count = _add_chord(parts, part_count, edge, centre_x, centre_y, pillar.radius)
        else:
            part_count = _add(parts, part_count, centre_x, centre_y, pillar.radius)
    wholes = part_count
    for index in members(jutting):
        pillar = tower.pillars[index]
        centre_x, centre_y = to_floor(pose, pillar.x, pillar.y)
        part_count = _add(parts, part_count, centre_x, centre_y, pillar.radius)
    x, y = to_floor(pose, x, y)
    for column in range(3):
        store(rough[column], part_count, spread(0.0))
    for part in range(part_count):
        rough[0, part], rough[1, part] = parts[part, 0] - x, parts[part, 1] - y
        rough[2, part] = parts[part, 2]
    least = _least_reach(parts[:part_count], rough, wholes, shape, x, y, likely_under)
    if least < likely_under:
        return least
    return _least_reach(parts[:part_count], rough, wholes, shape, x, y, math.inf)


@compiled
def _add(parts: Parts, used: int, x: float, y: float, radius: float) -> int:
    parts[used, 0], parts[used, 1], parts[used, 2] = x, y, radius
    return used + 1


@compiled
def _add_chord(parts: Parts, used: int, edge: Edge, x: float, y: float, radius: float) -> int:
    """Add both ends of the piece of an edge that lies over a pillar, if any does."""
    middle = ((x - edge.x) * edge.run_x + (y - edge.y) * edge.run_y) * edge.inverse_square
    gap = length(edge.x + middle * edge.run_x - x, edge.y + middle * edge.run_y - y)
    if gap > radius:
        return used
    half = math.sqrt((radius * radius - gap * gap) * edge.inverse_square)
    enters, leaves = max(middle - half, 0.0), min(middle + half, 1.0)
    if enters <= leaves:
        for along in (enters, leaves):
            end_x, end_y = edge.x + along * edge.run_x, edge.y + along * edge.run_y
            used = _add(parts, used, end_x, end_y, 0.0)
    return used


@compiled
def _least_reach(
    parts: Parts, rough: Rough, wholes: int, shape: Shape, x: float, y: float, limit: float
) -> float:
    """The parts from `wholes` on count only where their rim is under the floor."""
    least = _reach(parts, wholes, shape, x, y, (1.0, 0.0), limit)
    for first in range(len(parts)):
        out_x, out_y = x - parts[first, 0], y - parts[first, 1]
        distance = length(out_x, out_y)
        if distance > 0:
            least = _reach(parts, wholes, shape, x, y, (out_x / distance, out_y / distance), least)
        for block in range(0, len(parts), LANES):
            others = only(min(len(parts) - block, LANES)) - 1
            for lane in members(others & ~_ruled_out(rough, wholes, first, block, limit)):
                second = block + lane
                run_x, run_y = (
                    parts[second, 0] - parts[first, 0],
                    parts[second, 1] - parts[first, 1],
                )
                narrowing = parts[first, 2] - parts[second, 2]
                if run_x * run_x + run_y * run_y > narrowing * narrowing:
                    normal = _common_normal(run_x, run_y, narrowing)
                    least = _reach(parts, wholes, shape, x, y, normal, least)
    return least


@compiled
def _ruled_out(rough: Rough, wholes: int, first: int, block: int, limit: float) -> int:
    """Of the tangents from one part to eight, find those that surely reach beyond `limit`."""
    x, y, radius = rough[0], rough[1], rough[2]
    run_x, run_y = load(x, block) - x[first], load(y, block) - y[first]
    narrowing, square = radius[first] - load(radius, block), run_x * run_x + run_y * run_y
    straight, inverse = root(square - narrowing * narrowing), 1 / square
    normal_x = (narrowing * run_x + straight * run_y) * inverse
    normal_y = (narrowing * run_y - straight * run_x) * inverse
    farthest = spread(-math.inf)
    for part in range(wholes):
        farthest = greater(farthest, normal_x * x[part] + normal_y * y[part] + radius[part])
    return lane_set((straight > _SHORT_TANGENT_MM) & (farthest > limit + _ROUGH_MM))


@compiled
def _common_normal(run_x: float, run_y: float, narrowing: float) -> tuple[float, float]:
    """The outward normal of the tangent to two discs, the second `narrowing` less in radius."""
    square = run_x * run_x + run_y * run_y
    straight = math.sqrt(square - narrowing * narrowing)
    normal_x = (narrowing * run_x + straight * run_y) / square
    return normal_x, (narrowing * run_y - straight * run_x) / square


@compiled
def _reach(
    parts: Parts,
    wholes: int,
    shape: Shape,
    x: float,
    y: float,
    towards: tuple[float, float],
    limit: float,
) -> float:
    """How far the patches reach beyond (x, y) in one direction, up to `limit`."""
    out_x, out_y = towards
    farthest = -math.inf
    for part in range(wholes):
        reach = (parts[part, 0] - x) * out_x + (parts[part, 1] - y) * out_y + parts[part, 2]
        farthest = reach if reach > farthest else farthest
    if farthest >= limit:
        return limit
    for part in range(wholes, len(parts)):
        radius = parts[part, 2]
        rim_x, rim_y = parts[part, 0] + radius * out_x, parts[part, 1] + radius * out_y
        reach = (rim_x - x) * out_x + (rim_y - y) * out_y
        if reach > farthest and covers(shape, rim_x, rim_y):
            farthest = reach
    return min(farthest, limit)
