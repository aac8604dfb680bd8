"""Where there is room for a pillar: on the top floor's spots, or on top of a stack."""

import math
from typing import Annotated, Protocol

from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.sets import members, only
from paletti_sim.engine.statics.shape import length, to_table
from paletti_sim.engine.statics.tower import NO_PILLAR, Pillar, Tower, pose_of
from paletti_sim.scenario.spots import PLAY_MM, SPOTS


class Spots(Protocol):
    """The top floor's spots, with the radius of the widest pillar that still fits on each."""

    widest: float
    x: Annotated[list[float], SPOTS]
    y: Annotated[list[float], SPOTS]
    room: Annotated[list[float], SPOTS]


@compiled
def open_spots(spots: Spots, tower: Tower) -> None:
    """Take up the spots of a top floor that is still empty."""
    shape, pose = tower.shapes[tower.top - 1], pose_of(tower.storeys[tower.top - 1])
    spots.widest = -math.inf
    for spot in range(SPOTS):
        spots.x[spot], spots.y[spot] = to_table(pose, shape.spot_x[spot], shape.spot_y[spot])
        spots.room[spot] = shape.spot_room[spot]
        spots.widest = max(spots.widest, spots.room[spot])


@compiled
def crowd_spots(spots: Spots, pillar: Pillar) -> None:
    """Account for a pillar that now stands on the top floor."""
    x, y, keep_out = pillar.x, pillar.y, pillar.radius + PLAY_MM
    for spot in range(SPOTS):
        gap = length(spots.x[spot] - x, spots.y[spot] - y) - keep_out
        spots.room[spot] = min(spots.room[spot], gap)
    widest = -math.inf
    for spot in range(SPOTS):
        widest = max(widest, spots.room[spot])
    spots.widest = widest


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
