"""The terms that a policy's value of any option has in common."""

from enum import IntEnum

from paletti_sim.engine.chance import Purpose, draw, uniform
from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.game import Game
from paletti_sim.engine.players.eyes import Sight


class Question(IntEnum):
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
def whim(game: Game, seat: int, question: Question, option: int) -> float:
    """A random value that is as often against an option as for it."""
    size = game.players[seat].policy.whim
    if size == 0:
        return 0.0
    bits = draw(game.key, Purpose.WHIM, game.turn, seat, (option << 4) + question.value)
    return size * (2 * uniform(bits, 0) - 1)


@compiled
def value_of_sight(game: Game, seat: int, sight: Sight, will_hold: bool) -> float:
    """The cost of an action's risk, set against the danger that it leaves to others."""
    policy = game.players[seat].policy
    caution = policy.risk + policy.holder_risk * (seat == game.holder)
    menace = policy.danger + policy.holder_danger * will_hold
    return menace * sight.danger - caution * sight.risk
