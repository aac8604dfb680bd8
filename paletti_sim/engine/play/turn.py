"""A turn: any neutral duty, then a build or a proposal."""

from paletti_sim.engine.events import fold_events, log
from paletti_sim.engine.game import NOBODY, EventKind, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.actions import handle_pillar
from paletti_sim.engine.play.duty import duty_arises, settle_duty
from paletti_sim.engine.play.ending import end_if_blocked
from paletti_sim.engine.play.proposal import settle_proposal
from paletti_sim.engine.players.choices import Intent, Option, choose_action
from paletti_sim.engine.players.hands import Attempt
from paletti_sim.engine.standings import rank_builder, score_to_beat
from paletti_sim.engine.statics.tower import NO_PILLAR


@compiled
def play_turn(game: Game) -> None:
    seat = begin_turn(game)
    if seat != NOBODY:
        act(game, seat, choose_action(game, seat))
    end_turn(game)


@compiled
def begin_turn(game: Game) -> int:
    """Play up to the turn's main choice, and return whose it is: NOBODY if there is none."""
    seat = game.turn % game.seat_count
    game.turn += 1
    game.event_count = 0
    game.clock += game.timing.think_s
    return settle_duty(game, seat) if duty_arises(game) else seat


@compiled
def act(game: Game, seat: int, choice: Option) -> None:
    if choice.intent == Intent.PROPOSE:
        settle_proposal(game, seat)
    elif handle_pillar(game, seat, choice, Action.BUILD) == Attempt.DONE:
        _score(game, seat, choice.pillar)


@compiled
def end_turn(game: Game) -> None:
    end_if_blocked(game)
    fold_events(game)


@compiled
def _score(game: Game, seat: int, pillar: int) -> None:
    player, points = game.players[seat], game.kit.points[pillar]
    player.score += points
    rank_builder(game, seat, points)
    if player.score > score_to_beat(game, seat):
        game.previous_holder, game.holder = game.holder, seat
        log(game, EventKind.MARKER, seat, NO_PILLAR)
