"""What an action asks of a hand, and whether the hand manages it.

With h = (jolt x effort)^3 x fragility, a hand slips with chance h / (1 + h), and always when the
tower cannot stand. A slip that is noticed in time is an abort; any other is a collapse.
"""

import math
from enum import IntEnum

from paletti_sim.engine.chance import Purpose, bell, draw, happens
from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.game import Game
from paletti_sim.engine.players.reserve import (
    REFERENCE_G,
    TRUTH,
    View,
    cube,
    fragility_without,
    margin_without,
)
from paletti_sim.engine.sets import count, has, members, only
from paletti_sim.engine.statics.margins import NO_WEIGHT, margin
from paletti_sim.engine.statics.shape import length
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.rules import Lifting

REFERENCE_REACH_MM = 100.0


class Attempt(IntEnum):
    DONE = 0
    ABORTED = 1
    COLLAPSED = 2


@compiled
def slip_chance(game: Game, seat: int, effort: float, fragility: float) -> float:
    if fragility == math.inf:
        return 1.0
    hazard = cube(game.players[seat].hands.jolt * effort) * fragility
    return hazard / (1 + hazard)


@compiled
def fate(game: Game, seat: int, purpose: Purpose, subject: int, risk: float) -> Attempt:
    bits = draw(game.key, purpose, game.turn, seat, subject)
    if not happens(bits, 0, risk):
        return Attempt.DONE
    is_noticed = happens(bits, 1, game.players[seat].hands.reaction)
    return Attempt.ABORTED if is_noticed else Attempt.COLLAPSED


@compiled
def pull_effort(game: Game, index: int, margin_mm: float, view: View) -> float:
    """The effort of pulling a pillar, given `margin_without` it. Only fate knows its fit."""
    effort, tower = game.effort, game.tower
    pillar = tower.pillars[index]
    neighbours = 0
    for other in members(tower.standing[pillar.level] & ~only(index)):
        near = tower.pillars[other]
        gap = length(near.x - pillar.x, near.y - pillar.y) - near.radius - pillar.radius
        neighbours += gap < effort.finger_mm
    total = effort.pull + effort.crowding * neighbours
    total += effort.reach * max(pillar.depth, 0.0) / REFERENCE_REACH_MM
    if not has(tower.storeys[pillar.level].hull.present, index):
        return total
    drag = _drag(game, index, margin_mm, view)
    if game.rules.lifting == Lifting.NONE:
        return total + drag
    left = effort.drag_by_hand if game.rules.lifting == Lifting.HAND else effort.drag_by_hook
    return total + min(drag, effort.lift + left * drag)


@compiled
def true_pull(game: Game, index: int) -> tuple[float, float]:
    """The effort of pulling a pillar, and the fragility of the tower without it."""
    margin_mm = margin_without(game, index, TRUTH)
    effort = pull_effort(game, index, margin_mm, TRUTH)
    return effort, fragility_without(game, index, margin_mm, TRUTH)


@compiled
def place_effort(game: Game, on: int) -> float:
    return game.effort.place if on == NO_PILLAR else game.effort.stack


@compiled
def aim_error(game: Game, seat: int, subject: int, limit: float) -> tuple[float, float]:
    """How far a piece lands off its aim: never more than `limit`."""
    bits = draw(game.key, Purpose.AIM, game.turn, seat, subject)
    spread = game.players[seat].hands.aim_mm
    off_x, off_y = spread * bell(bits, 0), spread * bell(bits, 1)
    distance = length(off_x, off_y)
    if distance <= limit:
        return off_x, off_y
    return off_x * limit / distance, off_y * limit / distance


@compiled
def _drag(game: Game, index: int, margin_mm: float, view: View) -> float:
    level = game.tower.pillars[index].level
    storey = game.tower.storeys[level]
    supports = storey.hull.present
    # A pillar carries an equal share, or up to twice that if the storey's margin depends on it.
    before = margin(game.tower, level, supports, NO_WEIGHT, False) + view.error_mm
    dependence = 1.0 if margin_mm <= 0 else max(1 - margin_mm / before, 0.0)
    load = storey.load * min((1 + dependence) / count(supports), 1.0)
    grip = 1.0
    if view.is_true:
        misfit = game.kit.fit * bell(draw(game.key, Purpose.FIT, level, 0, index), 0)
        grip = max(1 + misfit / game.effort.give_mm, 0.0)
    return game.effort.load * game.kit.friction * grip * math.sqrt(load / REFERENCE_G)
