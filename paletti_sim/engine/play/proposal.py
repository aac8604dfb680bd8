"""Proposals, and the challenges that keep them honest."""

from paletti_sim.engine.events import announce
from paletti_sim.engine.game import NOBODY, EventKind, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import only
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.actions import handle_pillar, lay_floor
from paletti_sim.engine.play.effects import apply_rules, may_object, rules_after
from paletti_sim.engine.players.chasing import chase_in_objection
from paletti_sim.engine.players.choices import (
    DECLINE,
    Intent,
    Option,
    choose_forfeit,
    choose_objection,
)
from paletti_sim.engine.players.hands import Attempt
from paletti_sim.engine.players.tricks import is_chasing
from paletti_sim.engine.position import may_be_challenged, seat_after
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.custom_rules import When
from paletti_sim.scenario.rules import FailedChallenge


@compiled
def settle_proposal(game: Game, proposer: int) -> None:
    """A claim to be stuck: an objector may disprove it, or else the next floor must go on."""
    proposal = announce(game, EventKind.PROPOSE, proposer)
    if _is_ended_by(game, When.PROPOSAL, proposer):
        return
    objector, choice = _first_objector(game, proposer)
    if objector != NOBODY:
        announce(game, EventKind.OBJECT, objector)
        if _is_ended_by(game, When.OBJECTION, objector):
            return
        attempt = handle_pillar(game, objector, choice, Action.CHALLENGE)
        if attempt != Attempt.ABORTED or game.is_over:
            return
        forfeit = choose_forfeit(game, proposer, objector)
        if forfeit.intent != Intent.DECLINE:
            handle_pillar(game, proposer, forfeit, Action.FORFEIT)
        if game.is_over or game.rules.failed_challenge == FailedChallenge.FORFEIT:
            return
    proposal.no_floor = lay_floor(game, proposer)


@compiled
def _is_ended_by(game: Game, when: When, seat: int) -> bool:
    """Apply the custom rules on something that is only announced."""
    if game.custom.is_on:
        apply_rules(game, rules_after(game, when, seat, only(when.value), 0), seat, NO_PILLAR)
    return game.is_over


@compiled
def _first_objector(game: Game, proposer: int) -> tuple[int, Option]:
    if may_be_challenged(game, proposer):
        for steps in range(1, game.seat_count):
            other = seat_after(game, proposer, steps)
            if game.custom.is_on and not may_object(game, other, proposer):
                continue
            choice = choose_objection(game, other, proposer)
            if is_chasing(game, other):
                choice = chase_in_objection(game, other, proposer, choice)
            if choice.intent != Intent.DECLINE:
                return other, choice
    return NOBODY, DECLINE
