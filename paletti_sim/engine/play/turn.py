"""A turn: any neutral duty, then a build or a proposal, and perhaps a second try."""

from paletti_sim.engine.custom import BUILDING
from paletti_sim.engine.events import fold_events
from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.actions import handle_pillar
from paletti_sim.engine.play.duty import duty_arises, settle_duty
from paletti_sim.engine.play.effects import (
    apply_rules,
    bar_options,
    close_turn,
    hand_marker_to,
    rules_after,
)
from paletti_sim.engine.play.ending import end_if_blocked
from paletti_sim.engine.play.proposal import settle_proposal
from paletti_sim.engine.players.choices import Intent, Option, choose_action
from paletti_sim.engine.players.hands import Attempt
from paletti_sim.engine.players.tricks import with_trick
from paletti_sim.engine.position import mover
from paletti_sim.engine.standings import rank_builder, takes_marker
from paletti_sim.scenario.custom_rules import When


@compiled
def play_turn(game: Game) -> None:
    finish_turn(game, begin_turn(game))


@compiled
def finish_turn(game: Game, seat: int) -> None:
    while seat != NOBODY:
        seat = act(game, seat, with_trick(game, seat, choose_action(game, seat)))
    end_turn(game)


@compiled
def begin_turn(game: Game) -> int:
    """Play up to the turn's main choice, and return whose it is: NOBODY if there is none."""
    game.turn += 1
    game.event_count, game.custom.is_idle = 0, True
    game.is_second_try, game.custom.may_propose = False, True
    game.clock += game.timing.think_s
    seat = settle_duty(game, mover(game)) if duty_arises(game) else mover(game)
    if game.custom.is_on and seat != NOBODY:
        bar_options(game, seat)
    return seat


@compiled
def act(game: Game, seat: int, choice: Option) -> int:
    """Carry out a main choice. Return the seat if it now has a second try, and else NOBODY."""
    if choice.intent == Intent.PROPOSE:
        settle_proposal(game, seat)
    elif choice.intent != Intent.DECLINE and not _build(game, seat, choice):
        return _grant_second_try(game, seat)
    return NOBODY


@compiled
def end_turn(game: Game) -> None:
    seat = mover(game)
    if game.custom.is_on:
        close_turn(game)
    end_if_blocked(game, seat)
    fold_events(game, seat)


@compiled
def _grant_second_try(game: Game, seat: int) -> int:
    if not game.players[seat].handicap.second_try or game.is_second_try or game.is_over:
        return NOBODY
    game.is_second_try, game.custom.may_propose = True, False
    if game.custom.is_on:
        bar_options(game, seat)
    return seat


@compiled
def _build(game: Game, seat: int, choice: Option) -> bool:
    pillar, custom = choice.pillar, game.custom
    rules = rules_after(game, When.BUILD, seat, BUILDING, pillar)
    source = game.tower.pillars[pillar].level
    if handle_pillar(game, seat, choice, Action.BUILD) != Attempt.DONE:
        return False
    custom.records[seat].builds += 1
    custom.records[seat].last_source = source
    points = game.kit.points[pillar] + game.players[seat].handicap.pillar_bonus
    game.players[seat].score += points
    rank_builder(game, seat, points)
    if rules != EMPTY:
        apply_rules(game, rules & custom.scoring, seat, pillar)
    if takes_marker(game, seat):
        hand_marker_to(game, seat)
    if rules != EMPTY:
        apply_rules(game, rules & ~custom.scoring, seat, pillar)
    return True
