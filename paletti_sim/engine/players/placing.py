"""Where a player stands the pillar in hand."""

import math
from typing import NamedTuple

from paletti_sim.engine.chance import Purpose, below, draw
from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import LANES, Ints, Lanes, spread, spread_int, with_lane
from paletti_sim.engine.machine.picking import best_lane, mask_of
from paletti_sim.engine.machine.sets import EMPTY, count, has, lowest, members
from paletti_sim.engine.players.consulting import is_answered
from paletti_sim.engine.players.eyes import Sight, look_at_spots, look_at_stack
from paletti_sim.engine.players.scoring import Offer, OptionKind, scored
from paletti_sim.engine.players.values import Topic, value_of_sight, whims
from paletti_sim.engine.position import may_stack
from paletti_sim.engine.standings import points_needed
from paletti_sim.engine.statics.room import free_spots, room_on_stack, stack_tops
from paletti_sim.engine.statics.shape import lengths
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.spots import SPOTS


class Aim(NamedTuple):
    x: float
    y: float
    on: int
    slack: float  # how far off the pillar may land and still be legal
    risk: float
    value: float
    is_refusal: bool  # to let go, though there was a spot that did not look hopeless


@compiled
def choose_aim(game: Game, seat: int, index: int) -> Aim:
    """The best of eight free spots and all stacks. The pillar must have room somewhere."""
    if is_answered(game, seat, OptionKind.SPOT, index):
        answer = game.answer
        return Aim(answer.x, answer.y, answer.on, answer.slack, answer.risk, 0.0, answer.is_refusal)
    best = _best_spot(game, seat, index)
    if may_stack(game):
        for on in members(stack_tops(game.tower)):
            under = game.tower.pillars[on]
            slack = room_on_stack(game.tower, under) - game.tower.pillars[index].radius
            sight = look_at_stack(game, seat, index, on)
            values = _values(game, seat, index, spread(under.x), spread(under.y), sight)
            values += whims(game, seat, Topic.STACK, on)
            offer = _offer(game, seat, index, mask_of(int(slack >= 0)), sight)
            value = scored(game, seat, offer, values)[0]
            if slack >= 0 and value > best.value:
                best = Aim(under.x, under.y, on, slack, sight.risk[0], value, False)
    return best


@compiled
def next_spots(game: Game, seat: int, index: int) -> tuple[Lanes, Lanes, Lanes, int]:
    """The next eight free spots from a random one on, their room, and the lanes that have one."""
    spots, free = game.spots, free_spots(game.spots, game.tower.pillars[index].radius)
    x = y = room = spread(0.0)
    if free == EMPTY:
        return x, y, room, EMPTY
    left = free & (-1 << below(draw(game.key, Purpose.SPOT, game.turn, seat, index), 0, SPOTS))
    for lane in range(LANES):
        left = left if left != EMPTY else free
        spot = lowest(left)
        left &= left - 1
        x, y = with_lane(x, lane, spots.x[spot]), with_lane(y, lane, spots.y[spot])
        room = with_lane(room, lane, spots.room[spot])

    return x, y, room, (1 << min(count(free), LANES)) - 1


@compiled
def _best_spot(game: Game, seat: int, index: int) -> Aim:
    x, y, room, lanes = next_spots(game, seat, index)
    if lanes == EMPTY:
        return Aim(0.0, 0.0, NO_PILLAR, 0.0, 1.0, -math.inf, False)
    sight, radius = look_at_spots(game, seat, index, x, y), game.tower.pillars[index].radius
    per_mm = game.players[seat].policy.spot_room / game.tower.shapes[game.tower.top - 1].radius
    values = _values(game, seat, index, x, y, sight) + per_mm * room
    values += whims(game, seat, Topic.SPOT, 0)
    offered = mask_of(lanes)
    values = scored(game, seat, _offer(game, seat, index, offered, sight), values)
    lane = best_lane(values, offered)
    slack = max(room[lane] - radius, 0.0)
    return Aim(x[lane], y[lane], NO_PILLAR, slack, sight.risk[lane], values[lane], False)


@compiled
def _offer(game: Game, seat: int, index: int, offered: Ints, sight: Sight) -> Offer:
    points = spread(game.kit.points[index])
    return Offer(OptionKind.SPOT, offered, sight, points, _takes_marker(game, seat, index))


@compiled
def _takes_marker(game: Game, seat: int, index: int) -> Ints:
    player = game.players[seat]
    takes = game.kit.points[index] > points_needed(game, seat)
    return spread_int(-int(takes and has(player.pillars, index)))


@compiled
def _values(game: Game, seat: int, index: int, x: Lanes, y: Lanes, sight: Sight) -> Lanes:
    player, top = game.players[seat], game.tower.top
    if not has(player.pillars, index):
        return value_of_sight(game, seat, sight, spread_int(0))
    takes, floor = _takes_marker(game, seat, index), game.tower.storeys[top - 1]
    outwards = lengths(x - floor.x, y - floor.y) / game.tower.shapes[top - 1].radius
    return value_of_sight(game, seat, sight, takes) + player.policy.spot_inner * (1 - outwards)
