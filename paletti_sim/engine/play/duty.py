"""The neutral colour, which three players must move between them."""

from paletti_sim.engine.events import announce
from paletti_sim.engine.game import NOBODY, EventKind, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.actions import handle_pillar
from paletti_sim.engine.players.chasing import chase_in_duty
from paletti_sim.engine.players.choices import (
    DECLINE,
    Intent,
    Option,
    choose_duty,
    choose_interrupt,
)
from paletti_sim.engine.players.hands import Attempt
from paletti_sim.engine.players.tricks import is_chasing
from paletti_sim.engine.position import available_neutrals, seat_after
from paletti_sim.scenario.rules import Neutral, NeutralInterrupt


@compiled
def duty_arises(game: Game) -> bool:
    if game.neutrals == EMPTY or game.rules.neutral == Neutral.NEVER:
        return False
    on_top = game.neutrals & game.tower.standing[game.tower.top]
    if game.rules.neutral == Neutral.PER_FLOOR and on_top != EMPTY:
        return False
    return available_neutrals(game) != EMPTY


@compiled
def settle_duty(game: Game, seat: int) -> int:
    """Do the duty, and return who then builds or proposes: NOBODY if the turn is over."""
    choice = choose_duty(game, seat)
    if is_chasing(game, seat):
        choice = chase_in_duty(game, seat, choice)
    attempt = handle_pillar(game, seat, choice, Action.NEUTRAL)
    may_interrupt = game.rules.neutral_interrupt != NeutralInterrupt.OFF and not game.is_over
    if attempt == Attempt.ABORTED and may_interrupt:
        interrupter, choice = _first_interrupter(game, seat)
        if interrupter != NOBODY:
            announce(game, EventKind.INTERRUPT, interrupter)
            if handle_pillar(game, interrupter, choice, Action.NEUTRAL) == Attempt.DONE:
                steals = game.rules.neutral_interrupt == NeutralInterrupt.STEAL_TURN
                return interrupter if steals else NOBODY
    return NOBODY if game.is_over or game.rules.neutral == Neutral.ALL_FIRST else seat


@compiled
def _first_interrupter(game: Game, seat: int) -> tuple[int, Option]:
    for steps in range(1, game.seat_count):
        other = seat_after(game, seat, steps)
        choice = choose_interrupt(game, other)
        if choice.intent != Intent.DECLINE:
            return other, choice
    return NOBODY, DECLINE
