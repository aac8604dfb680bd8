"""What a player makes of eight actions before trying one. Policies learn of risk only from here."""

import math
from typing import NamedTuple

from paletti_sim.engine.chance import Purpose, bell, bells, draw
from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Ints, Lanes, counts, floats, spread, where
from paletti_sim.engine.machine.sets import members, only
from paletti_sim.engine.players.pulling import pull_efforts, pulls_of
from paletti_sim.engine.players.reserve import (
    rate_placing,
    rate_storey,
    seen_fragility,
    stack_fragility,
)
from paletti_sim.engine.statics.hull import PILLARS, hull_margins
from paletti_sim.engine.statics.margins import LaneWeights
from paletti_sim.engine.statics.shape import Poses
from paletti_sim.scenario.effort import HandModel

# These stand in for a pillar wherever a draw concerns the next floor, or a whole colour.
THE_FLOOR = PILLARS
FIRST_COLOUR = PILLARS + 1
# What the next player's pull is taken to need, when judging the danger left to them.
NEXT_EFFORT = 1.5


class Sight(NamedTuple):
    risk: Lanes  # of slipping now
    danger: Lanes  # of the next player slipping on the tower that is left


@compiled
def look_at_pulls(game: Game, seat: int, colour: int) -> Sight:
    """The first five lanes are the colour's pillars, each taken to fit normally."""
    error_mm, pulls = pull_errors_mm(game, seat, colour), pulls_of(game, colour)
    fragility = seen_fragility(pulls.reserves, game.tower.top, error_mm)
    return sight_of(game, seat, pull_efforts(game, seat, pulls, error_mm, 1.0), fragility)


@compiled
def look_at_spots(game: Game, seat: int, index: int, x: Lanes, y: Lanes) -> Sight:
    fragility = _with_pillar(game, index, x, y, eye_error_mm(game, seat, index))
    return sight_of(game, seat, spread(game.effort.place), fragility)


@compiled
def look_at_stack(game: Game, seat: int, index: int, on: int) -> Sight:
    """The same in every lane."""
    error_mm, under = eye_error_mm(game, seat, index), game.tower.pillars[on]
    fragility = _with_pillar(game, index, spread(under.x), spread(under.y), error_mm)
    fragility += stack_fragility(game, index, under.x, under.y, on, error_mm)
    return sight_of(game, seat, spread(game.effort.stack), fragility)


@compiled
def look_at_poses(game: Game, seat: int, poses: Poses, under: Ints) -> Sight:
    """The next storey's hull must hold the pillars on top, shortlisted for `under`."""
    tower, top = game.tower, game.tower.top
    mass, girth = spread(tower.shapes[top].mass), spread(0.0)
    for index in members(tower.standing[top]):
        girth += where((under & only(index)) > 0, tower.columns.radius[index], 0.0)
    margin = hull_margins(tower.storeys[top].hull, under, poses.x, poses.y, True)
    rate_placing(game, LaneWeights(mass, poses.x, poses.y))
    rate_storey(game, game.reserves, top, margin, floats(counts(under)) / girth, mass)
    fragility = seen_fragility(game.reserves, top + 1, spread(eye_error_mm(game, seat, THE_FLOOR)))
    return sight_of(game, seat, spread(game.effort.floor), fragility)


@compiled
def pull_errors_mm(game: Game, seat: int, colour: int) -> Lanes:
    return game.players[seat].hands.eye_mm * bells(_glance(game, seat, FIRST_COLOUR + colour))


@compiled
def _glance(game: Game, seat: int, subject: int) -> int:
    """A player's error is the same for as long as the tower is: looking again does not help."""
    return draw(game.key, Purpose.EYE, game.tower.changes, seat, subject)


@compiled
def eye_error_mm(game: Game, seat: int, subject: int) -> float:
    return game.players[seat].hands.eye_mm * bell(_glance(game, seat, subject), 0)


@compiled
def _with_pillar(game: Game, index: int, x: Lanes, y: Lanes, error_mm: float) -> Lanes:
    rate_placing(game, LaneWeights(spread(game.tower.columns.mass[index]), x, y))
    return seen_fragility(game.reserves, game.tower.top, spread(error_mm))


@compiled
def sight_of(game: Game, seat: int, effort: Lanes, fragility: Lanes) -> Sight:
    jolt, slip = game.players[seat].hands.jolt, game.players[seat].hands.slip
    if game.effort.hand_model == HandModel.CONSTANT:
        risk = where(fragility < math.inf, slip, 1.0)
        return Sight(risk, (1 - risk) * slip)
    risk = _slip_chances(jolt * effort, fragility)
    return Sight(risk, (1 - risk) * _slip_chances(spread(jolt * NEXT_EFFORT), fragility))


@compiled
def _slip_chances(nudge: Lanes, fragility: Lanes) -> Lanes:
    hazard = nudge * nudge * nudge * fragility
    return where(hazard < math.inf, hazard / (1 + hazard), 1.0)
