"""The terms that a policy's value of any option has in common."""

from enum import IntEnum
from typing import TypeVar

from paletti_sim.engine.chance import Purpose, draw, uniforms
from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Ints, Lanes, spread, where
from paletti_sim.engine.players.eyes import Sight
from paletti_sim.engine.standings import leader

Points = TypeVar("Points", float, Lanes)


class Topic(IntEnum):
    """What a player is making up their mind about."""

    COLOUR = 0
    BUILD = 1
    PROPOSE = 2
    ABORT = 3
    KNOCK_OUT = 4
    NEUTRAL = 5
    SPOT = 6
    STACK = 7
    POSE = 8


@compiled
def scaled(game: Game, points: Points) -> Points:
    """Put points on the printed game's scale, which is the one that weights and nets are made for.

    Given whole numbers, only the division rounds, so all multiples of a rulebook agree exactly.
    """
    unit = game.point_unit
    if unit.numerator == unit.denominator:  # The usual points are spared the division.
        return points
    return points * unit.denominator / unit.numerator


@compiled
def whims(game: Game, seat: int, topic: Topic, batch: int) -> Lanes:
    """Random values, as often against an option as for it. `batch` tells sets of eight apart."""
    size = game.players[seat].policy.whim
    if size == 0:
        return spread(0.0)
    bits = draw(game.key, Purpose.WHIM, game.turn, seat, (batch << 4) + topic.value)
    return size * (2 * uniforms(bits) - 1)


@compiled
def value_of_sight(game: Game, seat: int, sight: Sight, takes_marker: Ints) -> Lanes:
    """The cost of an action's risk, set against the danger that it leaves to others."""
    policy = game.players[seat].policy
    if seat == leader(game):
        menace = spread(policy.danger + policy.holder_danger)
        return menace * sight.danger - (policy.risk + policy.holder_risk) * sight.risk
    menace = where(takes_marker, policy.danger + policy.holder_danger, policy.danger)
    return menace * sight.danger - policy.risk * sight.risk
