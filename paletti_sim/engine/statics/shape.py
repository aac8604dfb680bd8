"""A floor's shape, and the pose in which it lies. Millimetres and grams, seen from above."""

import math
from typing import Annotated, NamedTuple, Protocol

from paletti_sim.engine.compiling import compiled
from paletti_sim.scenario.outlines import MAX_CORNERS
from paletti_sim.scenario.spots import SPOTS


class Edge(Protocol):
    x: float
    y: float
    run_x: float
    run_y: float
    inverse_square: float


class Shape(Protocol):
    """In the floor's own frame, whose origin is its centre of mass."""

    mass: float
    radius: float  # of the disc of equal area
    middle_x: float  # the circle that encloses it
    middle_y: float
    reach: float
    corners: int
    edges: Annotated[list[Edge], MAX_CORNERS]
    spot_x: Annotated[list[float], SPOTS]
    spot_y: Annotated[list[float], SPOTS]
    spot_room: Annotated[list[float], SPOTS]


class Pose(NamedTuple):
    """Where a floor's centre of mass is, and how the floor is turned."""

    x: float
    y: float
    cosine: float
    sine: float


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
def nearest_on_outline(shape: Shape, x: float, y: float) -> tuple[float, float]:
    least, near_x, near_y = math.inf, x, y
    for index in range(shape.corners):
        edge = shape.edges[index]
        along = ((x - edge.x) * edge.run_x + (y - edge.y) * edge.run_y) * edge.inverse_square
        along = min(max(along, 0.0), 1.0)
        foot_x, foot_y = edge.x + along * edge.run_x, edge.y + along * edge.run_y
        square = (x - foot_x) * (x - foot_x) + (y - foot_y) * (y - foot_y)
        if square < least:
            least, near_x, near_y = square, foot_x, foot_y
    return near_x, near_y


@compiled
def depth_inside(shape: Shape, x: float, y: float) -> float:
    """The distance from the outline: positive inside it, negative outside."""
    near_x, near_y = nearest_on_outline(shape, x, y)
    distance = length(x - near_x, y - near_y)
    return distance if covers(shape, x, y) else -distance


@compiled
def reach_from_origin(shape: Shape, pose: Pose) -> float:
    """How far the laid floor reaches from the centre of the base."""
    square = 0.0
    for index in range(shape.corners):
        x, y = to_table(pose, shape.edges[index].x, shape.edges[index].y)
        square = max(square, x * x + y * y)
    return math.sqrt(square)
