"""Where there is room for a pillar: on the top floor's spots, or on top of a stack."""

import math
from typing import Protocol

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    WIDE,
    greater,
    lane_set,
    largest,
    lesser,
    load,
    spread,
    store,
)
from paletti_sim.engine.machine.sets import EMPTY, members, only
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.shape import SpotColumn, length, lengths
from paletti_sim.engine.statics.tower import NO_PILLAR, Pillar, Tower
from paletti_sim.scenario.spots import PLAY_MM, SPOTS


class Spots(Protocol):
    """The top floor's spots, with the radius of the widest pillar that still fits on each."""

    fitting: int  # the pillars that fit on at least one
    x: SpotColumn
    y: SpotColumn
    room: SpotColumn


@compiled
def open_spots(spots: Spots, tower: Tower) -> None:
    """Take up the spots of a top floor that is still empty."""
    shape, floor = tower.shapes[tower.top - 1], tower.storeys[tower.top - 1]
    most = spread(-math.inf, WIDE)
    for first in range(0, SPOTS, WIDE):
        x, y = load(shape.spot_x, first, WIDE), load(shape.spot_y, first, WIDE)
        store(spots.x, first, floor.x + (x * floor.cosine - y * floor.sine))
        store(spots.y, first, floor.y + (x * floor.sine + y * floor.cosine))
        store(spots.room, first, load(shape.spot_room, first, WIDE))
        most = greater(most, load(shape.spot_room, first, WIDE))
    _find_fitting(spots, tower, largest(most))


@compiled
def crowd_spots(spots: Spots, tower: Tower, index: int) -> None:
    """Account for a pillar that now stands on the top floor."""
    x, y, radius = tower.pillars[index].x, tower.pillars[index].y, tower.pillars[index].radius
    most = spread(-math.inf, WIDE)
    for first in range(0, SPOTS, WIDE):
        gap = lengths(load(spots.x, first, WIDE) - x, load(spots.y, first, WIDE) - y) - (
            radius + PLAY_MM
        )
        room = lesser(gap, load(spots.room, first, WIDE))
        store(spots.room, first, room)
        most = greater(most, room)
    _find_fitting(spots, tower, largest(most))


@compiled
def free_spots(spots: Spots, radius: float) -> int:
    free = EMPTY
    for first in range(0, SPOTS, WIDE):
        free |= lane_set(load(spots.room, first, WIDE) >= radius) << first
    return free


@compiled
def stack_tops(tower: Tower) -> int:
    tops = tower.standing[tower.top]
    for index in members(tower.standing[tower.top]):
        if tower.pillars[index].on != NO_PILLAR:
            tops &= ~only(tower.pillars[index].on)
    return tops


@compiled
def room_on_stack(tower: Tower, under: Pillar) -> float:
    """The radius of the widest pillar that fits on `under`, clear of others at that height."""
    room = math.inf
    for index in members(tower.standing[tower.top]):
        other = tower.pillars[index]
        if other.tier == under.tier + 1:
            room = min(room, length(other.x - under.x, other.y - under.y) - other.radius - PLAY_MM)
    return room


@compiled
def _find_fitting(spots: Spots, tower: Tower, widest: float) -> None:
    fitting = EMPTY
    for first in range(0, PILLARS, LANES):
        fitting |= lane_set(load(tower.columns.radius, first) <= widest) << first
    spots.fitting = fitting & (only(PILLARS) - 1)
