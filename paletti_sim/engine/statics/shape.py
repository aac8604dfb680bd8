"""A floor's shape, and the pose in which it lies. Millimetres and grams, seen from above."""

import math
from typing import Annotated, NamedTuple, Protocol

import numpy as np

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    Ints,
    Lanes,
    greater,
    lesser,
    root,
    spread,
    spread_int,
    where,
)
from paletti_sim.engine.machine.records import Single
from paletti_sim.scenario.outlines import MAX_CORNERS
from paletti_sim.scenario.spots import SPOTS

SpotColumn = Annotated[list[float], SPOTS, np.float32]


class Edge(Protocol):
    x: float
    y: float
    run_x: float
    run_y: float
    inverse_square: float


class RoughEdge(Protocol):
    """An edge in the precision of lanes."""

    x: Single
    y: Single
    run_x: Single
    run_y: Single
    inverse_square: Single


class Shape(Protocol):
    """In the floor's own frame, whose origin is its centre of mass."""

    mass: float
    radius: float  # of the disc of equal area
    middle_x: float  # the circle that encloses it
    middle_y: float
    reach: float
    corners: int
    edges: Annotated[list[Edge], MAX_CORNERS]
    rough_edges: Annotated[list[RoughEdge], MAX_CORNERS]
    spot_x: SpotColumn
    spot_y: SpotColumn
    spot_room: SpotColumn


class Pose(NamedTuple):
    """Where a floor's centre of mass is, and how the floor is turned."""

    x: float
    y: float
    cosine: float
    sine: float


class Poses(NamedTuple):
    x: Lanes
    y: Lanes
    cosine: Lanes
    sine: Lanes


@compiled
def spread_pose(pose: Pose) -> Poses:
    return Poses(spread(pose.x), spread(pose.y), spread(pose.cosine), spread(pose.sine))


@compiled
def lengths(x: Lanes, y: Lanes) -> Lanes:
    return root(x * x + y * y)


@compiled
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@compiled
def to_table(pose: Pose, x: float, y: float) -> tuple[float, float]:
    return pose.x + x * pose.cosine - y * pose.sine, pose.y + x * pose.sine + y * pose.cosine


@compiled
def to_floor(pose: Pose, x: float, y: float) -> tuple[float, float]:
    x, y = x - pose.x, y - pose.y
    return x * pose.cosine + y * pose.sine, y * pose.cosine - x * pose.sine


@compiled
def covers(shape: Shape, x: float, y: float) -> bool:
    """Whether a point is inside the outline: a ray from it crosses an odd number of edges."""
    inside = False
    below_start = y < shape.edges[0].y
    for index in range(shape.corners - 1, -1, -1):
        edge = shape.edges[index]
        below_end, below_start = below_start, y < edge.y
        on_the_left = edge.run_x * (y - edge.y) > edge.run_y * (x - edge.x)
        inside ^= (below_start != below_end) & (on_the_left == below_end)
    return inside


@compiled
def depth_inside(shape: Shape, x: float, y: float) -> float:
    """The distance from the outline: positive inside it, negative outside."""
    least = math.inf
    for index in range(shape.corners):
        edge = shape.edges[index]
        along = ((x - edge.x) * edge.run_x + (y - edge.y) * edge.run_y) * edge.inverse_square
        along = min(max(along, 0.0), 1.0)
        least = min(least, length(x - edge.x - along * edge.run_x, y - edge.y - along * edge.run_y))
    return least if covers(shape, x, y) else -least


@compiled
def reach_from_origin(shape: Shape, pose: Pose) -> float:
    """How far the laid floor reaches from the centre of the base."""
    square = 0.0
    for index in range(shape.corners):
        x, y = to_table(pose, shape.edges[index].x, shape.edges[index].y)
        square = max(square, x * x + y * y)
    return math.sqrt(square)


@compiled
def covered(shape: Shape, poses: Poses, x: Lanes, y: Lanes) -> Ints:
    """`covers` in lanes, for points on the table."""
    x, y = _to_floors(poses, x, y)
    inside = spread_int(0)
    below_start = y < shape.rough_edges[0].y
    for index in range(shape.corners - 1, -1, -1):
        edge = shape.rough_edges[index]
        below_end, below_start = below_start, y < edge.y
        on_the_left = edge.run_x * (y - edge.y) > edge.run_y * (x - edge.x)
        inside ^= (below_start ^ below_end) & (on_the_left ^ below_start)
    return inside


@compiled
def depths_inside(shape: Shape, poses: Poses, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """`depth_inside` in lanes, for points on the table, and the nearest points on the outline."""
    inside = covered(shape, poses, x, y)
    local_x, local_y = _to_floors(poses, x, y)
    least, gap_x, gap_y = spread(math.inf), spread(0.0), spread(0.0)
    for index in range(shape.corners):
        edge = shape.rough_edges[index]
        off_x, off_y = local_x - edge.x, local_y - edge.y
        along = (off_x * edge.run_x + off_y * edge.run_y) * edge.inverse_square
        along = lesser(greater(along, 0.0), 1.0)
        off_x, off_y = off_x - along * edge.run_x, off_y - along * edge.run_y
        square = off_x * off_x + off_y * off_y
        gap_x, gap_y = where(square < least, off_x, gap_x), where(square < least, off_y, gap_y)
        least = lesser(square, least)
    # Never 0, so that the sign always agrees with `covered`.
    distance = greater(root(least), 1e-9)
    near_x = x - (gap_x * poses.cosine - gap_y * poses.sine)
    near_y = y - (gap_x * poses.sine + gap_y * poses.cosine)
    return where(inside, distance, -distance), near_x, near_y


@compiled
def _to_floors(poses: Poses, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    x, y = x - poses.x, y - poses.y
    return x * poses.cosine + y * poses.sine, y * poses.cosine - x * poses.sine
