"""The trick of heading straight for a custom rule that wins, scores or takes the marker.

Every option has an *urge*, by the best rule that it sets off or is a step towards. The player
takes the option with the greatest, and keeps the script's choice if that is as good.
"""

from paletti_sim.engine.custom import (
    ABORTING,
    AS_OBJECTOR,
    BUILDING,
    IDLING,
    OBJECTING,
    OUT_OF_REACH,
    PROPOSING,
    idling,
    matching,
    proposing,
    steps_towards,
    suits,
)
from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, has, members, only
from paletti_sim.engine.players.choices import Intent, Option, hands_off, seen_risk, stake_of
from paletti_sim.engine.players.foreseeing import outlooks
from paletti_sim.engine.position import available_neutrals, buildable
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.custom_rules import MAX_AMOUNT, Then
from paletti_sim.scenario.pieces import PER_COLOUR

MARKER_PRIZE, WIN_PRIZE = MAX_AMOUNT + 1, MAX_AMOUNT + 2
# How near an option comes to a rule. A step is better if it spares what the rule will need.
STEP, SPARING_STEP, SETS_OFF = 1, 2, 3
# Urges are whole numbers, so fractions only break ties. No other option's is as large as this.
USUAL_FIRST = 0.75


@compiled
def chase_in_turn(game: Game, seat: int, usual: Option) -> Option:
    pillars, giving_up = buildable(game, seat), ABORTING | idling(game)
    if usual.intent == Intent.TOPPLE:  # which wins at once
        return usual
    if usual.intent == Intent.PROPOSE or usual.intent == Intent.DECLINE:
        best = _as_usual(game, seat, usual, proposing(game))
    else:
        best = _as_usual(game, seat, usual, BUILDING if usual.intent == Intent.MOVE else giving_up)
    best = _keenest(game, seat, best, Intent.MOVE, BUILDING, pillars)
    best = _keenest(game, seat, best, Intent.ABORT, giving_up, pillars)
    is_open = game.custom.may_propose or game.is_second_try
    urge = float(_urge(game, seat, proposing(game), 0)) if is_open else 0.0
    return Option(hands_off(game), NO_PILLAR, urge, 0.0) if urge > best.value else best


@compiled
def chase_in_objection(game: Game, seat: int, proposer: int, usual: Option) -> Option:
    pillars, objecting = buildable(game, proposer), OBJECTING | AS_OBJECTOR
    deed = objecting | ABORTING if usual.intent == Intent.ABORT else objecting
    best = _as_usual(game, seat, usual, EMPTY if usual.intent == Intent.DECLINE else deed)
    best = _keenest(game, seat, best, Intent.MOVE, objecting, pillars)
    return _keenest(game, seat, best, Intent.ABORT, objecting | ABORTING, pillars)


@compiled
def chase_in_duty(game: Game, seat: int, usual: Option) -> Option:
    """Doing the duty sets off no rule, and would keep the turn from being idle."""
    giving_up = ABORTING | IDLING
    best = _as_usual(game, seat, usual, giving_up if usual.intent == Intent.ABORT else EMPTY)
    return _keenest(game, seat, best, Intent.ABORT, giving_up, available_neutrals(game))


@compiled
def _as_usual(game: Game, seat: int, usual: Option, deed: int) -> Option:
    urge = _urge(game, seat, deed, 0 if usual.pillar == NO_PILLAR else usual.pillar)
    return Option(usual.intent, usual.pillar, urge + USUAL_FIRST, usual.risk)


@compiled
def _keenest(game: Game, seat: int, best: Option, intent: Intent, deed: int, among: int) -> Option:
    """Of equally good pillars, move the safest or give up the one that is missed least."""
    for pillar in members(among):
        risk = seen_risk(game, seat, pillar)
        if intent == Intent.ABORT:
            liking = 0.25 / (1 + stake_of(game, pillar, risk))
        elif risk <= game.players[seat].policy.trust:
            liking = 0.5 * (1 - risk)
        else:
            continue
        value = _urge(game, seat, deed, pillar) + liking
        if value > best.value:
            best = Option(intent, pillar, value, risk)
    return best


@compiled
def _urge(game: Game, seat: int, deed: int, pillar: int) -> int:
    """Rank by the prize and then by nearness. A deed that would lose the game has no urge."""
    colour, lane = divmod(pillar, PER_COLOUR)
    if outlooks(game, seat, deed, colour, only(lane)).ending[lane] < 0:
        return 0
    urge = 0
    for when in members(game.custom.events):
        for index in members(game.custom.following[when]):
            prize = _prize(game, seat, index)
            nearness = _nearness(game, seat, index, deed, pillar)
            if prize > 0 and nearness > 0:
                urge = max(urge, prize * SETS_OFF + nearness)
    return urge


@compiled
def _prize(game: Game, seat: int, index: int) -> int:
    rule = game.custom.rules[index]
    if rule.then == Then.TAKE_MARKER:
        return MARKER_PRIZE * (seat != game.holder and game.tower.top >= game.rules.marker_from)
    return WIN_PRIZE if rule.then == Then.WIN else rule.amount


@compiled
def _nearness(game: Game, seat: int, index: int, deed: int, pillar: int) -> int:
    is_its_event = has(deed, game.custom.rules[index].when)
    if is_its_event and matching(game, index, seat, deed, only(pillar)) != EMPTY:
        return SETS_OFF
    steps = steps_towards(game, index, seat, deed)
    if steps == OUT_OF_REACH or steps & deed == EMPTY:
        return 0
    return STEP if deed & PROPOSING or suits(game, index, seat, pillar) else SPARING_STEP
