"""Proposals, and the challenges that keep them honest."""

from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.events import announce
from paletti_sim.engine.game import NOBODY, EventKind, Game
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.actions import lay_floor, move_pillar
from paletti_sim.engine.players.choices import choose_forfeit, choose_objection
from paletti_sim.engine.players.hands import Attempt
from paletti_sim.engine.position import seat_after
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.rules import FailedChallenge


@compiled
def settle_proposal(game: Game, proposer: int) -> None:
    """A claim to be stuck: an objector may disprove it, or else the next floor goes on."""
    announce(game, EventKind.PROPOSE, proposer)
    objector, pillar = _first_objector(game, proposer)
    if objector != NOBODY:
        announce(game, EventKind.OBJECT, objector)
        if move_pillar(game, objector, pillar, Action.CHALLENGE) != Attempt.ABORTED:
            return
        forfeit = choose_forfeit(game, proposer, objector)
        if forfeit != NO_PILLAR:
            move_pillar(game, proposer, forfeit, Action.FORFEIT)
        if game.is_over or game.rules.failed_challenge == FailedChallenge.FORFEIT:
            return
    lay_floor(game, proposer)


@compiled
def _first_objector(game: Game, proposer: int) -> tuple[int, int]:
    if game.rules.challenges:
        for steps in range(1, game.seat_count):
            other = seat_after(game, proposer, steps)
            pillar = choose_objection(game, other, proposer)
            if pillar != NO_PILLAR:
                return other, pillar
    return NOBODY, NO_PILLAR
