"""Where a player stands the pillar in hand."""

import math
from typing import NamedTuple

from paletti_sim.engine.chance import Purpose, below, draw
from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.game import Game
from paletti_sim.engine.players.eyes import look_at_place
from paletti_sim.engine.players.values import Question, value_of_sight, whim
from paletti_sim.engine.position import may_stack, takes_marker
from paletti_sim.engine.sets import has, members
from paletti_sim.engine.statics.room import room_on_stack, stack_tops
from paletti_sim.engine.statics.shape import length
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.spots import SPOTS

SPOTS_CONSIDERED = 8


class Aim(NamedTuple):
    x: float
    y: float
    on: int
    slack: float  # how far off the pillar may land and still be legal
    risk: float
    value: float


@compiled
def choose_aim(game: Game, seat: int, index: int) -> Aim:
    """The best of a few free spots and all stacks. The pillar must have room somewhere."""
    spots, radius = game.spots, game.tower.pillars[index].radius
    best = Aim(0.0, 0.0, NO_PILLAR, 0.0, 1.0, -math.inf)
    first = below(draw(game.key, Purpose.SPOT, game.turn, seat, index), 0, SPOTS)
    considered = 0
    for step in range(SPOTS):
        spot = (first + step) % SPOTS
        if spots.room[spot] < radius:
            continue
        aim = _consider(game, seat, index, spots.x[spot], spots.y[spot], NO_PILLAR)
        room = spots.room[spot] / game.tower.shapes[game.tower.top - 1].radius
        value = aim.value + game.players[seat].policy.spot_room * room
        value += whim(game, seat, Question.SPOT, spot)
        if value > best.value:
            best = Aim(aim.x, aim.y, NO_PILLAR, spots.room[spot] - radius, aim.risk, value)
        considered += 1
        if considered == SPOTS_CONSIDERED:
            break
    if may_stack(game):
        for on in members(stack_tops(game.tower)):
            under = game.tower.pillars[on]
            slack = room_on_stack(game.tower, under) - radius
            aim = _consider(game, seat, index, under.x, under.y, on)
            value = aim.value + whim(game, seat, Question.STACK, on)
            if slack >= 0 and value > best.value:
                best = Aim(aim.x, aim.y, on, slack, aim.risk, value)
    return best


@compiled
def _consider(game: Game, seat: int, index: int, x: float, y: float, on: int) -> Aim:
    player, top = game.players[seat], game.tower.top
    is_own = has(player.pillars, index)
    takes = is_own and takes_marker(game, seat, player.score + game.kit.points[index])
    sight = look_at_place(game, seat, index, x, y, on)
    value = value_of_sight(game, seat, sight, takes or seat == game.holder)
    if is_own:
        floor = game.tower.storeys[top - 1]
        outwards = length(x - floor.x, y - floor.y) / game.tower.shapes[top - 1].radius
        value += player.policy.spot_inner * (1 - outwards)
    return Aim(x, y, on, 0.0, sight.risk, value)
