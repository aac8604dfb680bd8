"""The tower's record, and the changes that can be made to it.

A floor stands if and only if the centre of mass of it and all it carries lies inside the convex
hull of the patches where it touches the pillars below. The distance to that hull's edge is its
margin. Storey n is the pillars on level n together with the floor that rests on them.
"""

from typing import Annotated, Protocol

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    Ints,
    greater,
    lane_set,
    lesser,
    spread,
    spread_int,
    where,
    with_lane,
)
from paletti_sim.engine.machine.picking import mask_of
from paletti_sim.engine.machine.sets import EMPTY, count, has, lowest, members, only
from paletti_sim.engine.statics.hull import (
    PILLARS,
    Column,
    Hull,
    IntColumn,
    add_disc,
    empty,
    keep_only,
    wrap,
)
from paletti_sim.engine.statics.shape import (
    Pose,
    Poses,
    Shape,
    covered,
    depths_inside,
    lengths,
    spread_pose,
)

FLOORS = 5
NO_PILLAR = -1
# Well above the rounding of lanes. A pillar that is under a floor by less does not touch it.
ROUNDING_MM = 0.001


class Pillar(Protocol):
    x: float
    y: float
    radius: float
    mass: float
    level: int
    on: int  # the pillar under it, or NO_PILLAR
    tier: int  # the number of pillars under it


class Columns(Protocol):
    """The pillars again, laid out for lanes."""

    x: Column
    y: Column
    radius: Column
    mass: Column
    level: IntColumn
    depth: Column  # of the centre, inside the outline of the floor above


class Storey(Protocol):
    x: float
    y: float
    cosine: float
    sine: float
    load: float  # the floor and all that it carries
    moment_x: float
    moment_y: float
    counting: int  # pillars with their centre under the floor, when it was laid
    touching: int  # pillars at least partly under it, when it was laid
    partial: int  # those of them that may not be wholly under it
    girth: float  # the sum of the radii of the pillars that carry it now
    hull: Hull  # of the patches that carry it now


class Tower(Protocol):
    top: int  # the number of floors laid, which is also the level of the highest
    changes: int
    surveyed: int  # the pillars on top that the next storey's hull holds whole
    standing: Annotated[list[int], FLOORS + 1]  # the pillars on each level
    pillars: Annotated[list[Pillar], PILLARS]
    columns: Columns
    shapes: Annotated[list[Shape], FLOORS]  # by storey
    storeys: Annotated[list[Storey], FLOORS]


@compiled
def pose_of(storey: Storey) -> Pose:
    return Pose(storey.x, storey.y, storey.cosine, storey.sine)


def size_pillar(tower: Tower, index: int, radius: float, mass: float) -> None:
    tower.pillars[index].radius, tower.pillars[index].mass = radius, mass
    tower.columns.radius[index], tower.columns.mass[index] = radius, mass


@compiled
def clear(tower: Tower) -> None:
    tower.top = tower.changes = 0
    for level in range(FLOORS + 1):
        tower.standing[level] = EMPTY


@compiled
def stand(tower: Tower, index: int, x: float, y: float, on: int) -> None:
    """Stand a pillar on the top floor, or on the pillar `on` there."""
    pillar = tower.pillars[index]
    pillar.x, pillar.y, pillar.level, pillar.on = x, y, tower.top, on
    pillar.tier = 0 if on == NO_PILLAR else tower.pillars[on].tier + 1
    tower.columns.x[index], tower.columns.y[index], tower.columns.level[index] = x, y, tower.top
    tower.standing[tower.top] |= only(index)
    tower.changes += 1
    _add_load(tower, tower.top, pillar.mass, x, y)


@compiled
def take_out(tower: Tower, index: int) -> None:
    pillar = tower.pillars[index]
    tower.standing[pillar.level] &= ~only(index)
    tower.changes += 1
    _add_load(tower, pillar.level, -pillar.mass, pillar.x, pillar.y)
    if pillar.level < tower.top and has(tower.storeys[pillar.level].touching, index):
        storey = tower.storeys[pillar.level]
        storey.girth -= pillar.radius
        keep_only(storey.hull, storey.hull.present & ~only(index))


@compiled
def put_back(tower: Tower, index: int) -> None:
    """Undo `take_out` for a pillar from below the top floor."""
    pillar = tower.pillars[index]
    tower.standing[pillar.level] |= only(index)
    tower.changes -= 1
    _add_load(tower, pillar.level, pillar.mass, pillar.x, pillar.y)
    storey = tower.storeys[pillar.level]
    if has(storey.touching, index):
        storey.girth += pillar.radius
        keep_only(storey.hull, storey.hull.present | only(index))


@compiled
def lower_floor(tower: Tower, pose: Pose) -> None:
    """Work out how the next floor would rest in a pose. It is not laid until `let_go_floor`."""
    shape, storey = tower.shapes[tower.top], tower.storeys[tower.top]
    storey.x, storey.y, storey.cosine, storey.sine = pose
    storey.load = shape.mass
    storey.moment_x, storey.moment_y = shape.mass * pose.x, shape.mass * pose.y
    storey.counting = storey.partial = EMPTY
    storey.girth = 0.0
    empty(storey.hull)
    tower.surveyed, left = EMPTY, tower.standing[tower.top]
    while left != EMPTY:
        left &= ~_add_patches(tower, spread_pose(pose), left)
    storey.touching = storey.hull.present
    wrap(storey.hull)
    keep_only(storey.hull, storey.touching)


@compiled
def let_go_floor(tower: Tower) -> None:
    storey = tower.storeys[tower.top]
    _add_load(tower, tower.top, storey.load, storey.x, storey.y)
    tower.top += 1
    tower.changes += 1


@compiled
def pillars_under(tower: Tower, poses: Poses) -> Ints:
    """The pillars on top whose centres the next floor would cover, in each of eight poses."""
    under = spread_int(EMPTY)
    for index in members(tower.standing[tower.top]):
        x, y = spread(tower.columns.x[index]), spread(tower.columns.y[index])
        under |= covered(tower.shapes[tower.top], poses, x, y) & only(index)
    return under


@compiled
def _add_patches(tower: Tower, pose: Poses, pillars: int) -> int:
    """Take the first eight pillars, add those that the lowered floor touches, and return all eight.

    Each becomes a disc wholly inside its contact patch: the largest, under a straight edge.
    """
    shape, storey, columns = tower.shapes[tower.top], tower.storeys[tower.top], tower.columns
    x = y = radius = spread(0.0)
    taken = EMPTY
    for lane in range(min(count(pillars), LANES)):
        index = lowest(pillars & ~taken)
        x, y = with_lane(x, lane, columns.x[index]), with_lane(y, lane, columns.y[index])
        radius, taken = with_lane(radius, lane, columns.radius[index]), taken | only(index)
    depth, near_x, near_y = depths_inside(shape, pose, x, y)
    touches = mask_of(only(count(taken)) - 1) & ((depth > 0) | (depth + radius > ROUNDING_MM))
    is_partial = touches & (depth < radius + ROUNDING_MM)

    if lane_set(is_partial) != EMPTY:
        inwards = (radius + depth) / (2 * depth)
        centre_x, centre_y = near_x + (x - near_x) * inwards, near_y + (y - near_y) * inwards
        # Near a corner another edge may cut in.
        inner, _, _ = depths_inside(shape, pose, centre_x, centre_y)
        inner = lesser(inner, radius - lengths(centre_x - x, centre_y - y))
        x = where(is_partial, where(inner > 0, centre_x, near_x), x)
        y = where(is_partial, where(inner > 0, centre_y, near_y), y)
        radius = where(is_partial, greater(inner, 0.0), radius)
    for lane, index in enumerate(members(taken)):
        columns.depth[index] = depth[lane]
        storey.counting |= int(depth[lane] > 0) << index
        storey.partial |= is_partial[lane] & only(index)
        if touches[lane]:
            add_disc(storey.hull, index, x[lane], y[lane], radius[lane])
            storey.girth += tower.pillars[index].radius
    return taken


@compiled
def _add_load(tower: Tower, level: int, mass: float, x: float, y: float) -> None:
    for below in range(level):
        storey = tower.storeys[below]
        storey.load += mass
        storey.moment_x += mass * x
        storey.moment_y += mass * y
