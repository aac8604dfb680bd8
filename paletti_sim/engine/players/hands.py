"""What an action asks of a hand, and whether the hand manages it.

With h = (jolt x effort)^3 x fragility, a hand slips with chance h / (1 + h), and always when the
tower cannot stand. A slip that is noticed in time is an abort; any other is a collapse. The second
hand model keeps the statics and the noticing, and puts one constant chance in place of h / (1 + h).
"""

import math
from enum import IntEnum

from paletti_sim.engine.chance import Purpose, bell, draw
from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import spread
from paletti_sim.engine.machine.sets import EMPTY, only
from paletti_sim.engine.players.pulling import pull_efforts, pulls_of
from paletti_sim.engine.players.reserve import (
    rate_loaded,
    rate_placing,
    stack_fragility,
    true_fragility,
)
from paletti_sim.engine.statics.margins import NO_WEIGHT, Weight, spread_weight
from paletti_sim.engine.statics.shape import length
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.pieces import PER_COLOUR


class Attempt(IntEnum):
    DONE = 0
    ABORTED = 1
    COLLAPSED = 2


@compiled
def slip_chance(game: Game, seat: int, effort: float, fragility: float) -> float:
    if fragility == math.inf:
        return 1.0
    if game.effort.hand_model == HandModel.CONSTANT:
        return game.players[seat].hands.slip
    nudge = game.players[seat].hands.jolt * effort
    hazard = nudge * nudge * nudge * fragility
    return hazard / (1 + hazard)


@compiled
def true_pull(game: Game, seat: int, index: int) -> tuple[float, float]:
    """The effort of pulling a pillar, with its hidden fit, and the fragility without it."""
    colour, lane = divmod(index, PER_COLOUR)
    pillar, pulls = game.tower.pillars[index], pulls_of(game, colour)
    misfit = game.kit.fit * bell(draw(game.key, Purpose.FIT, pillar.level, 0, index), 0)
    grip = max(1 + misfit / game.effort.give_mm, 0.0)
    effort = pull_efforts(game, seat, pulls, spread(0.0), grip)
    lifted, top = Weight(-pillar.mass, pillar.x, pillar.y), game.tower.top
    fragility = true_fragility(game, pulls.reserves, top, lane, only(index), lifted, pillar.level)
    return effort[lane], fragility


@compiled
def true_placing(game: Game, index: int, x: float, y: float, on: int) -> float:
    """The fragility once the pillar in hand stands at (x, y), on the top floor or a pillar."""
    weight, top = Weight(game.tower.pillars[index].mass, x, y), game.tower.top
    rate_placing(game, spread_weight(weight))
    fragility = true_fragility(game, game.reserves, top, 0, EMPTY, weight, top)
    return fragility + stack_fragility(game, index, x, y, on, 0.0)


@compiled
def true_laying(game: Game) -> float:
    """The fragility once the lowered floor is let go."""
    top, floor = game.tower.top, game.tower.storeys[game.tower.top]
    weight = Weight(floor.load, floor.x, floor.y)
    rate_placing(game, spread_weight(weight))
    rate_loaded(game, top, spread_weight(NO_WEIGHT))
    return true_fragility(game, game.reserves, top + 1, 0, EMPTY, weight, top)


@compiled
def place_effort(game: Game, on: int) -> float:
    return game.effort.place if on == NO_PILLAR else game.effort.stack


@compiled
def aim_error(game: Game, seat: int, subject: int, limit: float) -> tuple[float, float]:
    """How far a piece lands off its aim: never more than `limit`."""
    bits = draw(game.key, Purpose.AIM, game.turn, seat, subject)
    spread = game.players[seat].hands.aim_mm
    off_x, off_y = spread * bell(bits, 0), spread * bell(bits, 1)
    if off_x * off_x + off_y * off_y <= limit * limit:
        return off_x, off_y
    scale = limit / length(off_x, off_y)
    return off_x * scale, off_y * scale
