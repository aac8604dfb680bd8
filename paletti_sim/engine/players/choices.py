"""Choices of pillar: the turn's main one, and the replies to a proposal or a neutral duty."""

import math
from enum import IntEnum
from typing import NamedTuple

from paletti_sim.engine.custom import (
    ABORTING,
    AS_OBJECTOR,
    BUILDING,
    IDLING,
    LAYING,
    OBJECTING,
    PROPOSING,
    idling,
)
from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    Ints,
    Lanes,
    floats,
    lane_set,
    largest,
    lesser,
    load_ints,
    spread,
    spread_int,
    where,
)
from paletti_sim.engine.machine.picking import best_lane, mask_of
from paletti_sim.engine.machine.sets import EMPTY, lowest, members, only
from paletti_sim.engine.players.consulting import is_answered
from paletti_sim.engine.players.eyes import Sight, look_at_pulls
from paletti_sim.engine.players.foreseeing import (
    DECISIVE,
    outlooks,
    proposal_outlooks,
    with_rules,
    worth,
)
from paletti_sim.engine.players.pulling import WHOLE_COLOUR
from paletti_sim.engine.players.scoring import Offer, OptionKind, scored, scored_alone
from paletti_sim.engine.players.values import Topic, scaled, value_of_sight, whims
from paletti_sim.engine.position import (
    available_neutrals,
    buildable,
    could_lay,
    may_be_challenged,
    movable,
)
from paletti_sim.engine.standings import leader, points_needed, winner
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.layout import COLOURS
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.rules import WinRule


class Intent(IntEnum):
    MOVE = 0
    ABORT = 1  # touch the pillar and give it up on purpose
    PROPOSE = 2
    DECLINE = 3
    TOPPLE = 4  # bring the tower down on purpose, with a hand on the pillar


class Option(NamedTuple):
    intent: Intent
    pillar: int
    value: float
    risk: float  # of the pull, as the player sees it


DECLINE = Option(Intent.DECLINE, NO_PILLAR, 0.0, 0.0)
NOTHING = Option(Intent.DECLINE, NO_PILLAR, -math.inf, 0.0)
_INTENTS = tuple(Intent)
_LEAST_LOCK = 0.01


@compiled
def choose_action(game: Game, seat: int) -> Option:
    if is_answered(game, seat, OptionKind.BUILD, NOBODY):
        return _answer(game)
    policy, pillars = game.players[seat].policy, buildable(game, seat)
    if pillars == EMPTY:
        return Option(Intent.PROPOSE, NO_PILLAR, 0.0, 0.0) if game.custom.may_propose else DECLINE
    build = cheapest = NOTHING
    most_at_stake, lock = 0.0, max(policy.lock, _LEAST_LOCK)
    giving_up = ABORTING | idling(game) if game.custom.events & (ABORTING | IDLING) else EMPTY
    for colour in members(colours_in(pillars)):
        sight, offered = look_at_pulls(game, seat, colour), lanes_of(pillars, colour)
        values = _build_values(game, seat, colour, offered, sight)
        build = _best(build, colour, offered, values, sight)
        at_stake = scaled(game, points_of(game, colour)) * (1 - sight.risk)
        to_lock = -at_stake
        if giving_up:
            # In the unit of stakes, which a policy may not weigh at all.
            to_lock += _rules_worth(game, seat, giving_up, colour, offered) * (1 / lock)
        cheapest = _best(cheapest, colour, offered, to_lock, sight)
        most_at_stake = max(most_at_stake, largest(where(offered, at_stake, 0.0)))

    least_at_stake, by_rules = -cheapest.value, 0.0
    if giving_up:
        least_at_stake = stake_of(game, cheapest.pillar, cheapest.risk)
        by_rules = lock * (cheapest.value + least_at_stake)
    abort = policy.abort - policy.lock * least_at_stake + whims(game, seat, Topic.ABORT, 0)[0]
    abort += by_rules
    abort += policy.holder_abort * (seat == leader(game))
    abort = scored_alone(game, seat, OptionKind.ABORT, abort, game.kit.points[cheapest.pillar])
    other = _without_building(game, seat, most_at_stake)
    if policy.topple > max(0.0, abort, build.value, other.value) and winner(game, seat) == seat:
        return Option(Intent.TOPPLE, lowest(pillars), policy.topple, 1.0)
    if abort > max(build.value, other.value):
        return Option(Intent.ABORT, cheapest.pillar, abort, 0.0)
    return other if other.value > build.value else build


@compiled
def choose_objection(game: Game, seat: int, proposer: int) -> Option:
    return _choose_knock_out(game, seat, proposer, OptionKind.OBJECTION)


@compiled
def choose_forfeit(game: Game, seat: int, objector: int) -> Option:
    return _choose_knock_out(game, seat, objector, OptionKind.FORFEIT)


@compiled
def choose_duty(game: Game, seat: int) -> Option:
    """Aborting also takes the best neutral, which leaves an interrupter the worse ones."""
    if is_answered(game, seat, OptionKind.DUTY, NOBODY):
        return _answer(game)
    best = _best_neutral(game, seat, OptionKind.DUTY)
    value = best.value + game.players[seat].policy.duty
    if game.custom.events & ABORTING:
        colour, lane = divmod(best.pillar, PER_COLOUR)
        value -= _rules_worth(game, seat, ABORTING, colour, mask_of(only(lane)))[lane]
    return Option(Intent.MOVE if value >= 0 else Intent.ABORT, best.pillar, value, best.risk)


@compiled
def choose_interrupt(game: Game, seat: int) -> Option:
    if is_answered(game, seat, OptionKind.INTERRUPT, NOBODY):
        return _answer(game)
    best = _best_neutral(game, seat, OptionKind.INTERRUPT)
    return best if best.value + game.players[seat].policy.interrupt > 0 else DECLINE


@compiled
def _answer(game: Game) -> Option:
    return Option(_INTENTS[game.answer.intent], game.answer.pillar, 0.0, game.answer.risk)


@compiled
def _build_values(game: Game, seat: int, colour: int, offered: Ints, sight: Sight) -> Lanes:
    player, points = game.players[seat], points_of(game, colour)
    policy, points = player.policy, points + float(player.handicap.pillar_bonus)
    takes, by_rules = points > points_needed(game, seat), spread(0.0)
    if game.custom.events & BUILDING:
        seen = outlooks(game, seat, BUILDING, colour, lane_set(offered))
        points, takes = with_rules(game, seat, points, seen)
        losses = policy.marker * lesser(seen.marker, 0.0) * (seat == game.holder)
        # A loss is shunned even if the build would hardly succeed.
        by_rules = lesser(DECISIVE * seen.ending, (1 - sight.risk) * DECISIVE * seen.ending)
        by_rules += (1 - sight.risk) * losses
    gain = (policy.points + policy.lead * (seat == leader(game))) * scaled(game, points)
    gain += where(takes, policy.marker, 0.0)
    values = (1 - sight.risk) * gain + value_of_sight(game, seat, sight, takes)
    values += whims(game, seat, Topic.BUILD, colour) + by_rules
    return scored(game, seat, Offer(OptionKind.BUILD, offered, sight, points, takes), values)


@compiled
def _without_building(game: Game, seat: int, at_stake: float) -> Option:
    """Value a proposal or, in place of a second try, a pass that locks nothing."""
    if not game.is_second_try:
        value = _propose_value(game, seat, at_stake)
        value = scored_alone(game, seat, OptionKind.PROPOSAL, value, 0)
        return Option(Intent.PROPOSE, NO_PILLAR, value, 0.0) if game.custom.may_propose else NOTHING
    policy = game.players[seat].policy
    value = policy.abort + whims(game, seat, Topic.ABORT, 0)[0]
    value = max(value + policy.holder_abort * (seat == leader(game)), 0.0)
    value += worth(game, seat, proposal_outlooks(game, seat))[0]
    value = scored_alone(game, seat, OptionKind.ABORT, value, 0)
    return Option(Intent.DECLINE, NO_PILLAR, value, 0.0)


@compiled
def _propose_value(game: Game, seat: int, at_stake: float) -> float:
    policy = game.players[seat].policy
    value = policy.propose + policy.holder_propose * (seat == leader(game))
    if may_be_challenged(game, seat):
        value -= policy.exposure * at_stake
    if game.custom.events & (PROPOSING | LAYING | IDLING):
        value += worth(game, seat, proposal_outlooks(game, seat))[0]
    if could_lay(game) and game.holder != NOBODY and game.rules.win_rule == WinRule.MARKER:
        holder, player = game.players[game.holder], game.players[seat]
        behind = (holder.score - holder.handicap.bonus) - (player.score - player.handicap.bonus)
        behind += game.custom.records[seat].lasting - game.custom.records[game.holder].lasting
        value += policy.fresh_floor * scaled(game, behind)
    return value + whims(game, seat, Topic.PROPOSE, 0)[0]


@compiled
def _choose_knock_out(game: Game, seat: int, victim: int, kind: OptionKind) -> Option:
    if is_answered(game, seat, kind, victim):
        return _answer(game)
    policy, pillars = game.players[seat].policy, exposed(game, victim, kind.value)
    best, eagerness = DECLINE, policy.objection if kind == OptionKind.OBJECTION else policy.forfeit
    objecting = OBJECTING | AS_OBJECTOR if kind == OptionKind.OBJECTION else EMPTY
    if game.custom.events & objecting:
        eagerness += worth(game, seat, outlooks(game, seat, objecting, 0, 1))[0]
    for colour in members(colours_in(pillars)):
        sight, offered = look_at_pulls(game, seat, colour), lanes_of(pillars, colour)
        points = points_of(game, colour)
        values = eagerness + value_of_sight(game, seat, sight, spread_int(0))
        values += (1 - sight.risk) * policy.knock_out * scaled(game, points)
        values += whims(game, seat, Topic.KNOCK_OUT, colour)
        values = scored(game, seat, Offer(kind, offered, sight, points, spread_int(0)), values)
        best = _best(best, colour, offered, values, sight)
        if policy.feint > 0 or game.custom.events & ABORTING:
            values = max(policy.feint, 0.0) * scaled(game, points) * (1 - sight.risk)
            if game.custom.events & (OBJECTING | ABORTING):
                values += _rules_worth(game, seat, objecting | ABORTING, colour, offered)
            feint = _best(NOTHING, colour, offered, values, sight)
            if feint.value > best.value:
                best = Option(Intent.ABORT, feint.pillar, feint.value, 0.0)
    return best


@compiled
def exposed(game: Game, victim: int, kind: int) -> int:
    """Give the pillars that an objection or a forfeit may knock out."""
    is_objection = kind == OptionKind.OBJECTION
    return buildable(game, victim) if is_objection else movable(game, game.players[victim].pillars)


@compiled
def hands_off(game: Game) -> Intent:
    """Give the main choice that touches no pillar."""
    return Intent.DECLINE if game.is_second_try else Intent.PROPOSE


@compiled
def seen_risk(game: Game, seat: int, pillar: int) -> float:
    colour, lane = divmod(pillar, PER_COLOUR)
    return look_at_pulls(game, seat, colour).risk[lane]


@compiled
def stake_of(game: Game, pillar: int, risk: float) -> float:
    return scaled(game, game.kit.points[pillar]) * (1 - risk)


@compiled
def least_missed(game: Game, seat: int, pillars: int) -> int:
    """Give the pillar with the fewest points at stake, in view of the risk of pulling it."""
    cheapest, least = NO_PILLAR, math.inf
    for pillar in members(pillars):
        at_stake = stake_of(game, pillar, seen_risk(game, seat, pillar))
        if at_stake < least:
            cheapest, least = pillar, at_stake
    return cheapest


@compiled
def _rules_worth(game: Game, seat: int, deed: int, colour: int, offered: Ints) -> Lanes:
    return worth(game, seat, outlooks(game, seat, deed, colour, lane_set(offered)))


@compiled
def _best_neutral(game: Game, seat: int, kind: OptionKind) -> Option:
    best, pillars = NOTHING, available_neutrals(game)
    for colour in members(colours_in(pillars)):
        sight, offered = look_at_pulls(game, seat, colour), lanes_of(pillars, colour)
        values = value_of_sight(game, seat, sight, spread_int(0))
        values += whims(game, seat, Topic.NEUTRAL, colour)
        offer = Offer(kind, offered, sight, points_of(game, colour), spread_int(0))
        best = _best(best, colour, offered, scored(game, seat, offer, values), sight)
    return best


@compiled
def _best(so_far: Option, colour: int, offered: Ints, values: Lanes, sight: Sight) -> Option:
    lane = best_lane(values, offered)
    if values[lane] <= so_far.value:
        return so_far
    return Option(Intent.MOVE, colour * PER_COLOUR + lane, values[lane], sight.risk[lane])


@compiled
def colours_in(pillars: int) -> int:
    colours = EMPTY
    for colour in range(COLOURS):
        colours |= int(pillars >> (colour * PER_COLOUR) & WHOLE_COLOUR != 0) << colour
    return colours


@compiled
def lanes_of(pillars: int, colour: int) -> Ints:
    return mask_of(pillars >> (colour * PER_COLOUR) & WHOLE_COLOUR)


@compiled
def points_of(game: Game, colour: int) -> Lanes:
    return floats(load_ints(game.kit.points, colour * PER_COLOUR))
