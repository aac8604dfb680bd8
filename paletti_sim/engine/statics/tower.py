"""The tower's record, and the changes that can be made to it.

A floor stands if and only if the centre of mass of it and all it carries lies inside the convex
hull of the patches where it touches the pillars below. The distance to that hull's edge is its
margin. Storey n is the pillars on level n together with the floor that rests on them.
"""

from typing import Annotated, Protocol

from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.sets import EMPTY, has, members, only
from paletti_sim.engine.statics.hull import PILLARS, Disc, Hull, keep_only, wrap
from paletti_sim.engine.statics.shape import (
    Pose,
    Shape,
    covers,
    depth_inside,
    length,
    nearest_on_outline,
    to_floor,
    to_table,
)

FLOORS = 5
NO_PILLAR = -1


class Pillar(Protocol):
    x: float
    y: float
    radius: float
    mass: float
    level: int
    on: int  # the pillar under it, or NO_PILLAR
    tier: int  # the number of pillars under it
    depth: float  # of its centre, inside the outline of the floor above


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
    hull: Hull  # of the patches that carry it now


class Tower(Protocol):
    top: int  # the number of floors laid, which is also the level of the highest
    changes: int
    standing: Annotated[list[int], FLOORS + 1]  # the pillars on each level
    pillars: Annotated[list[Pillar], PILLARS]
    shapes: Annotated[list[Shape], FLOORS]  # by storey
    storeys: Annotated[list[Storey], FLOORS]


@compiled
def pose_of(storey: Storey) -> Pose:
    return Pose(storey.x, storey.y, storey.cosine, storey.sine)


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
    tower.standing[tower.top] |= only(index)
    tower.changes += 1
    _add_load(tower, tower.top, pillar.mass, x, y)


@compiled
def take_out(tower: Tower, index: int) -> None:
    pillar = tower.pillars[index]
    tower.standing[pillar.level] &= ~only(index)
    tower.changes += 1
    _add_load(tower, pillar.level, -pillar.mass, pillar.x, pillar.y)
    if pillar.level < tower.top:
        hull = tower.storeys[pillar.level].hull
        if has(hull.present, index):
            keep_only(hull, hull.present & ~only(index))


@compiled
def put_back(tower: Tower, index: int) -> None:
    """Undo `take_out` for a pillar from below the top floor."""
    pillar = tower.pillars[index]
    tower.standing[pillar.level] |= only(index)
    tower.changes -= 1
    _add_load(tower, pillar.level, pillar.mass, pillar.x, pillar.y)
    storey = tower.storeys[pillar.level]
    wrap(storey.hull, storey.touching & tower.standing[pillar.level])


@compiled
def lower_floor(tower: Tower, pose: Pose) -> None:
    """Work out how the next floor would rest in a pose. It is not laid until `let_go_floor`."""
    shape, storey = tower.shapes[tower.top], tower.storeys[tower.top]
    storey.x, storey.y, storey.cosine, storey.sine = pose
    storey.load = shape.mass
    storey.moment_x, storey.moment_y = shape.mass * pose.x, shape.mass * pose.y
    storey.counting = storey.touching = EMPTY
    for index in members(tower.standing[tower.top]):
        pillar = tower.pillars[index]
        x, y = to_floor(pose, pillar.x, pillar.y)
        pillar.depth = depth_inside(shape, x, y)
        if pillar.depth > 0:
            storey.counting |= only(index)
        if pillar.depth > -pillar.radius:
            storey.touching |= only(index)
            _fit_patch(storey.hull.discs[index], shape, pose, pillar)
    wrap(storey.hull, storey.touching)


@compiled
def let_go_floor(tower: Tower) -> None:
    storey = tower.storeys[tower.top]
    _add_load(tower, tower.top, storey.load, storey.x, storey.y)
    tower.top += 1
    tower.changes += 1


@compiled
def pillars_under(tower: Tower, pose: Pose) -> int:
    """The pillars on top whose centres the next floor would cover."""
    under = EMPTY
    for index in members(tower.standing[tower.top]):
        x, y = to_floor(pose, tower.pillars[index].x, tower.pillars[index].y)
        under |= int(covers(tower.shapes[tower.top], x, y)) << index
    return under


@compiled
def _add_load(tower: Tower, level: int, mass: float, x: float, y: float) -> None:
    for below in range(level):
        storey = tower.storeys[below]
        storey.load += mass
        storey.moment_x += mass * x
        storey.moment_y += mass * y


@compiled
def _fit_patch(patch: Disc, shape: Shape, pose: Pose, pillar: Pillar) -> None:
    """A disc wholly inside the pillar's contact patch: the largest, under a straight edge."""
    patch.x, patch.y, patch.radius = pillar.x, pillar.y, pillar.radius
    if pillar.depth >= pillar.radius:
        return
    x, y = to_floor(pose, pillar.x, pillar.y)
    near_x, near_y = nearest_on_outline(shape, x, y)
    radius = (pillar.radius + pillar.depth) / 2
    inwards = radius / pillar.depth if pillar.depth != 0 else 0.0
    centre_x, centre_y = near_x + (x - near_x) * inwards, near_y + (y - near_y) * inwards
    # Near a corner another edge may cut in.
    radius = min(
        depth_inside(shape, centre_x, centre_y), pillar.radius - length(centre_x - x, centre_y - y)
    )
    if radius <= 0:
        centre_x, centre_y, radius = near_x, near_y, 0.0
    patch.x, patch.y = to_table(pose, centre_x, centre_y)
    patch.radius = radius
