"""A floor's exact margin, on the true patches of partly covered pillars.

The margin is the least, over all directions, of how far the patches reach beyond the centre of
mass. A patch is bounded by arcs of its pillar and by pieces of the outline, so that least is found
along the normal of a tangent common to two of those parts, or straight out from one of them.
"""

import math

import numpy as np
from numpy.typing import NDArray

from paletti_sim.engine.compiling import compiled, compiled_with_arrays
from paletti_sim.engine.sets import count, members
from paletti_sim.engine.statics.hull import common_normal
from paletti_sim.engine.statics.shape import Edge, Shape, covers, length, to_floor
from paletti_sim.engine.statics.tower import Tower, pose_of

# Each row is a disc (x, y, radius, whether it is partly covered); a point has radius 0.
Parts = NDArray[np.float64]


@compiled_with_arrays
def exact_margin(tower: Tower, level: int, supports: int, x: float, y: float) -> float:
    """The margin of storey `level` on `supports`, with its centre of mass at (x, y)."""
    shape, pose = tower.shapes[level], pose_of(tower.storeys[level])
    parts = np.empty((count(supports) * (1 + 2 * shape.corners), 4))
    used = 0
    for index in members(supports):
        pillar = tower.pillars[index]
        centre_x, centre_y = to_floor(pose, pillar.x, pillar.y)
        is_partial = pillar.depth < pillar.radius
        used = _add(parts, used, centre_x, centre_y, pillar.radius, is_partial)
        for corner in range(shape.corners if is_partial else 0):
            used = _add_chord(parts, used, shape.edges[corner], centre_x, centre_y, pillar.radius)
    x, y = to_floor(pose, x, y)
    return _least_reach(parts[:used], shape, x, y)


@compiled
def _add(parts: Parts, used: int, x: float, y: float, radius: float, is_partial: bool) -> int:
    parts[used, 0], parts[used, 1], parts[used, 2], parts[used, 3] = x, y, radius, is_partial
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
            used = _add(parts, used, end_x, end_y, 0.0, False)
    return used


@compiled
def _least_reach(parts: Parts, shape: Shape, x: float, y: float) -> float:
    least = _reach(parts, shape, x, y, (1.0, 0.0), math.inf)
    for first in range(len(parts)):
        out_x, out_y = x - parts[first, 0], y - parts[first, 1]
        distance = length(out_x, out_y)
        if distance > 0:
            least = _reach(parts, shape, x, y, (out_x / distance, out_y / distance), least)
        for second in range(len(parts)):
            run_x, run_y = parts[second, 0] - parts[first, 0], parts[second, 1] - parts[first, 1]
            narrowing = parts[first, 2] - parts[second, 2]
            if run_x * run_x + run_y * run_y > narrowing * narrowing:
                least = _reach(parts, shape, x, y, common_normal(run_x, run_y, narrowing), least)
    return least


@compiled
def _reach(
    parts: Parts, shape: Shape, x: float, y: float, towards: tuple[float, float], limit: float
) -> float:
    """How far the patches reach beyond (x, y) in one direction, up to `limit`."""
    out_x, out_y = towards
    farthest = -math.inf
    for part in range(len(parts)):
        radius, is_partial = parts[part, 2], parts[part, 3]
        rim_x, rim_y = parts[part, 0] + radius * out_x, parts[part, 1] + radius * out_y
        reach = (rim_x - x) * out_x + (rim_y - y) * out_y
        if reach > farthest and (not is_partial or covers(shape, rim_x, rim_y)):
            if reach >= limit:
                return limit
            farthest = reach
    return farthest
