"""Custom rules at work: what they forbid, and what follows a deed.

Each hook is called only if there is a rule, so that other games pay one test for it.
"""

from paletti_sim.engine.custom import BUILDING, IDLING, OBJECTING, PROPOSING, matching, set_off
from paletti_sim.engine.events import log
from paletti_sim.engine.game import NOBODY, NOT_BUILT, EventKind, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, has, members, only
from paletti_sim.engine.outcome import Ending
from paletti_sim.engine.play.ending import finish
from paletti_sim.engine.position import buildable, movable, mover, seat_after
from paletti_sim.engine.standings import rank_totals, winner_against
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.custom_rules import Then, When


@compiled
def rules_after(game: Game, when: When, seat: int, deed: int, pillar: int) -> int:
    """Find the rules to apply once a deed is done. It must not have been begun."""
    following = game.custom.following[when.value]
    return EMPTY if following == EMPTY else set_off(game, following, seat, deed, pillar)


@compiled
def apply_rules(game: Game, rules: int, seat: int, pillar: int) -> None:
    custom, player = game.custom, game.players[seat]
    for index in members(rules):
        if game.is_over:
            return
        rule = custom.rules[index]
        _log_rule(game, index, seat, pillar, EMPTY)
        if rule.amount != 0:
            player.score += rule.amount
            player.total += rule.amount
            custom.records[seat].lasting += rule.amount * (rule.then == Then.LASTING_POINTS)
            _rank_again(game, seat)
        elif rule.then == Then.TAKE_MARKER:
            if game.tower.top >= game.rules.marker_from and seat != game.holder:
                hand_marker_to(game, seat)
        elif rule.then == Then.LOSE_MARKER:
            if seat == game.holder and game.previous_holder != NOBODY:
                hand_marker_to(game, game.previous_holder)
        elif rule.then == Then.SKIP_TURN:
            custom.skipping |= only(seat)
        elif rule.then == Then.EXTRA_TURN:
            custom.encore = seat
        elif rule.then == Then.LOSE:
            finish(game, Ending.RULE, seat, winner_against(game, seat))
        elif rule.then == Then.WIN:
            finish(game, Ending.RULE, NOBODY, seat)


@compiled
def hand_marker_to(game: Game, seat: int) -> None:
    game.previous_holder, game.holder = game.holder, seat
    log(game, EventKind.MARKER, seat, NO_PILLAR)


@compiled
def bar_options(game: Game, seat: int) -> None:
    """Settle what the turn's main choice, or its second try, may not be."""
    custom = game.custom
    custom.barred = EMPTY
    for index in members(custom.forbidding[When.BUILD.value]):
        barred = matching(game, index, seat, BUILDING, movable(game, game.players[seat].pillars))
        if barred != EMPTY:
            custom.barred |= barred
            _log_rule(game, index, seat, NO_PILLAR, barred)
    if not game.is_second_try:
        bans = custom.forbidding[When.PROPOSAL.value]
        custom.may_propose = _is_allowed(game, bans, seat, PROPOSING)


@compiled
def may_object(game: Game, seat: int, proposer: int) -> bool:
    rules = game.custom.forbidding[When.OBJECTION.value]
    if rules == EMPTY or buildable(game, proposer) == EMPTY:
        return True
    return _is_allowed(game, rules, seat, OBJECTING)


@compiled
def close_turn(game: Game) -> None:
    """Apply the rules on idle turns, and settle whose turn is next."""
    custom, seat = game.custom, mover(game)
    record = custom.records[seat]
    if custom.is_idle:
        apply_rules(game, rules_after(game, When.IDLE_TURN, seat, IDLING, 0), seat, NO_PILLAR)
    record.idle_turns = record.idle_turns + 1 if custom.is_idle else 0
    following = seat_after(game, seat, 1) if custom.encore == NOBODY else custom.encore
    while has(custom.skipping, following):
        custom.skipping &= ~only(following)
        following = seat_after(game, following, 1)
    custom.encore = NOBODY
    custom.shift += following - seat - 1 + game.seat_count


@compiled
def _is_allowed(game: Game, rules: int, seat: int, deed: int) -> bool:
    found = set_off(game, rules, seat, deed, 0)
    for index in members(found):
        _log_rule(game, index, seat, NO_PILLAR, EMPTY)
    return found == EMPTY


@compiled
def _log_rule(game: Game, index: int, seat: int, pillar: int, barred: int) -> None:
    event = log(game, EventKind.RULE, seat, pillar)
    event.during, event.barred = index, barred
    game.outcome.rules_fired |= only(index)


@compiled
def _rank_again(game: Game, changed: int) -> None:
    """Fill the podium of totals afresh, since one may have fallen."""
    if game.players[changed].reached != NOT_BUILT:
        game.total_changes += 1
        game.players[changed].reached = game.total_changes
    rank_totals(game, True)
