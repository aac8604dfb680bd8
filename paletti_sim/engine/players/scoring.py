"""Giving a plugin's function the last word on the value of an option."""

from enum import IntEnum
from typing import NamedTuple

from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.machine.calling import call_scorer
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Ints, Lanes, lane_set, with_lane
from paletti_sim.engine.machine.sets import count, members
from paletti_sim.engine.players.eyes import Sight
from paletti_sim.engine.position import movable

# Well inside what a lane can hold.
LARGEST_SCORE = 1e30


class OptionKind(IntEnum):
    BUILD = 0
    PROPOSAL = 1
    ABORT = 2
    OBJECTION = 3
    FORFEIT = 4
    DUTY = 5
    INTERRUPT = 6
    SPOT = 7
    FLOOR = 8
    COLOUR = 9


class Offer(NamedTuple):
    """Eight options of one kind, of which those in `offered` are open to the player."""

    kind: OptionKind
    offered: Ints
    sight: Sight
    points: Lanes
    takes_marker: Ints


@compiled
def scored(game: Game, seat: int, offer: Offer, values: Lanes) -> Lanes:
    return values if game.players[seat].scorer == 0 else _score_each(game, seat, offer, values)


@compiled
def scored_alone(game: Game, seat: int, kind: OptionKind, value: float, points: int) -> float:
    """For an option that runs no risk of its own."""
    if game.players[seat].scorer == 0:
        return value
    return _score(game, seat, kind, value, 0.0, 0.0, float(points), False)


@compiled
def _score_each(game: Game, seat: int, offer: Offer, values: Lanes) -> Lanes:
    policy, kind = game.players[seat].policy, offer.kind
    # Neutral pillars are ranked before the eagerness to move one is added. A plugin sees the sum.
    eagerness = policy.duty * (kind == OptionKind.DUTY) + policy.interrupt * (
        kind == OptionKind.INTERRUPT
    )
    for lane in members(lane_set(offer.offered)):
        risk, danger = offer.sight.risk[lane], offer.sight.danger[lane]
        points, takes = offer.points[lane], offer.takes_marker[lane] != 0
        score = _score(game, seat, kind, values[lane] + eagerness, risk, danger, points, takes)
        values = with_lane(values, lane, score - eagerness)
    return values


@compiled
def _score(
    game: Game,
    seat: int,
    kind: OptionKind,
    value: float,
    risk: float,
    danger: float,
    points: float,
    takes_marker: bool,
) -> float:
    scoring, option = game.scoring, game.scoring.features
    if scoring.has_failed:
        return value
    _describe_kind(game, kind)
    _describe_position(game, seat)
    option.value, option.risk, option.danger = value, risk, danger
    option.points, option.takes_marker = points, takes_marker
    score = call_scorer(game.players[seat].scorer, option)
    if -LARGEST_SCORE <= score <= LARGEST_SCORE:
        return score
    scoring.seat, scoring.has_failed = seat, True
    return value


@compiled
def _describe_kind(game: Game, kind: OptionKind) -> None:
    option = game.scoring.features
    option.is_build, option.is_proposal = kind == OptionKind.BUILD, kind == OptionKind.PROPOSAL
    option.is_abort, option.is_objection = kind == OptionKind.ABORT, kind == OptionKind.OBJECTION
    option.is_forfeit, option.is_duty = kind == OptionKind.FORFEIT, kind == OptionKind.DUTY
    option.is_interrupt, option.is_spot = kind == OptionKind.INTERRUPT, kind == OptionKind.SPOT
    option.is_floor, option.is_colour = kind == OptionKind.FLOOR, kind == OptionKind.COLOUR


@compiled
def _describe_position(game: Game, seat: int) -> None:
    option, player = game.scoring.features, game.players[seat]
    option.holds_marker = seat == game.holder
    option.is_previous_holder = seat == game.previous_holder
    option.score = player.score
    option.holder_score = 0 if game.holder == NOBODY else game.players[game.holder].score
    option.pillars_left = count(movable(game, player.pillars))
    option.top_floor, option.turn = game.tower.top, game.turn
    option.seat, option.players = seat + 1, game.seat_count
