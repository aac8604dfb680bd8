"""Choices of pillar: the turn's main one, and the replies to a proposal or a neutral duty."""

import math
from enum import IntEnum
from typing import NamedTuple

from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.players.eyes import Sight, look_at_pull
from paletti_sim.engine.players.values import Question, value_of_sight, whim
from paletti_sim.engine.position import available_neutrals, movable, supports_needed, takes_marker
from paletti_sim.engine.sets import count, members
from paletti_sim.engine.statics.tower import FLOORS, NO_PILLAR


class Intent(IntEnum):
    MOVE = 0
    ABORT = 1  # touch the pillar and give it up on purpose
    PROPOSE = 2
    DECLINE = 3


class Option(NamedTuple):
    intent: Intent
    pillar: int
    value: float
    risk: float  # of the pull, as the player sees it


DECLINE = Option(Intent.DECLINE, NO_PILLAR, 0.0, 0.0)


@compiled
def choose_action(game: Game, seat: int) -> Option:
    policy = game.players[seat].policy
    build = Option(Intent.MOVE, NO_PILLAR, -math.inf, 0.0)
    cheapest_pillar, least_at_stake, most_at_stake = NO_PILLAR, math.inf, 0.0
    for index in members(movable(game, game.players[seat].pillars)):
        sight = look_at_pull(game, seat, index)
        value = _build_value(game, seat, index, sight)
        build = _better(build, Option(Intent.MOVE, index, value, sight.risk))
        at_stake = game.kit.points[index] * (1 - sight.risk)
        most_at_stake = max(most_at_stake, at_stake)
        if at_stake < least_at_stake:
            cheapest_pillar, least_at_stake = index, at_stake
    if build.pillar == NO_PILLAR:
        return Option(Intent.PROPOSE, NO_PILLAR, 0.0, 0.0)

    abort_value = policy.abort - policy.lock * least_at_stake + whim(game, seat, Question.ABORT, 0)
    propose = Option(Intent.PROPOSE, NO_PILLAR, _propose_value(game, seat, most_at_stake), 0.0)
    return _better(_better(build, propose), Option(Intent.ABORT, cheapest_pillar, abort_value, 0.0))


@compiled
def choose_objection(game: Game, seat: int, proposer: int) -> Option:
    return _choose_knock_out(game, seat, proposer, game.players[seat].policy.objection)


@compiled
def choose_forfeit(game: Game, seat: int, objector: int) -> Option:
    return _choose_knock_out(game, seat, objector, game.players[seat].policy.forfeit)


@compiled
def choose_duty(game: Game, seat: int) -> Option:
    """Aborting also takes the best neutral, which leaves an interrupter the worse ones."""
    best = _best_neutral(game, seat)
    value = best.value + game.players[seat].policy.duty
    return Option(Intent.MOVE if value >= 0 else Intent.ABORT, best.pillar, value, best.risk)


@compiled
def choose_interrupt(game: Game, seat: int) -> Option:
    best = _best_neutral(game, seat)
    return best if best.value + game.players[seat].policy.interrupt > 0 else DECLINE


@compiled
def _better(first: Option, second: Option) -> Option:
    return second if second.value > first.value else first


@compiled
def _build_value(game: Game, seat: int, index: int, sight: Sight) -> float:
    player, points = game.players[seat], game.kit.points[index]
    policy, holds = player.policy, seat == game.holder
    takes = takes_marker(game, seat, player.score + points)
    gain = (policy.points + policy.lead * holds) * points + policy.marker * takes
    value = (1 - sight.risk) * gain + value_of_sight(game, seat, sight, holds or takes)
    return value + whim(game, seat, Question.BUILD, index)


@compiled
def _propose_value(game: Game, seat: int, at_stake: float) -> float:
    policy, top = game.players[seat].policy, game.tower.top
    value = policy.propose + policy.holder_propose * (seat == game.holder)
    if game.rules.challenges:
        value -= policy.exposure * at_stake
    could_lay = top < FLOORS and count(game.tower.standing[top]) >= supports_needed(game, top + 1)
    if could_lay and game.holder != NOBODY:
        behind = game.players[game.holder].score - game.players[seat].score
        value += policy.fresh_floor * behind
    return value + whim(game, seat, Question.PROPOSE, 0)


@compiled
def _choose_knock_out(game: Game, seat: int, victim: int, eagerness: float) -> Option:
    best = DECLINE
    for index in members(movable(game, game.players[victim].pillars)):
        sight = look_at_pull(game, seat, index)
        value = eagerness + value_of_sight(game, seat, sight, seat == game.holder)
        value += (1 - sight.risk) * game.players[seat].policy.knock_out * game.kit.points[index]
        value += whim(game, seat, Question.KNOCK_OUT, index)
        best = _better(best, Option(Intent.MOVE, index, value, sight.risk))
    return best


@compiled
def _best_neutral(game: Game, seat: int) -> Option:
    best = Option(Intent.MOVE, NO_PILLAR, -math.inf, 0.0)
    for index in members(available_neutrals(game)):
        sight = look_at_pull(game, seat, index)
        value = value_of_sight(game, seat, sight, seat == game.holder)
        value += whim(game, seat, Question.NEUTRAL, index)
        best = _better(best, Option(Intent.MOVE, index, value, sight.risk))
    return best
