"""Proposals, and the challenges that keep them honest."""

from paletti_sim.engine.events import announce
from paletti_sim.engine.game import NOBODY, EventKind, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.actions import handle_pillar, lay_floor
from paletti_sim.engine.players.choices import (
    DECLINE,
    Intent,
    Option,
    choose_forfeit,
    choose_objection,
)
from paletti_sim.engine.players.hands import Attempt
from paletti_sim.engine.position import may_be_challenged, seat_after
from paletti_sim.scenario.rules import FailedChallenge


@compiled
def settle_proposal(game: Game, proposer: int) -> None:
    """A claim to be stuck: an objector may disprove it, or else the next floor must go on."""
    proposal = announce(game, EventKind.PROPOSE, proposer)
    objector, choice = _first_objector(game, proposer)
    if objector != NOBODY:
        announce(game, EventKind.OBJECT, objector)
        if handle_pillar(game, objector, choice, Action.CHALLENGE) != Attempt.ABORTED:
            return
        forfeit = choose_forfeit(game, proposer, objector)
        if forfeit.intent != Intent.DECLINE:
            handle_pillar(game, proposer, forfeit, Action.FORFEIT)
        if game.is_over or game.rules.failed_challenge == FailedChallenge.FORFEIT:
            return
    proposal.no_floor = lay_floor(game, proposer)


@compiled
def _first_objector(game: Game, proposer: int) -> tuple[int, Option]:
    if may_be_challenged(game, proposer):
        for steps in range(1, game.seat_count):
            other = seat_after(game, proposer, steps)
            choice = choose_objection(game, other, proposer)
            if choice.intent != Intent.DECLINE:
                return other, choice
    return NOBODY, DECLINE
