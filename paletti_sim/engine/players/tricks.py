"""Cheap tricks, which override what a script would choose. Other games pay one test for them."""

from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, lowest
from paletti_sim.engine.players.chasing import chase_in_turn
from paletti_sim.engine.players.choices import DECLINE, Intent, Option, least_missed
from paletti_sim.engine.position import buildable
from paletti_sim.engine.standings import winner
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.policies import TRICKS, Trick, trick_place

_trick_place = compiled(trick_place)


@compiled
def with_trick(game: Game, seat: int, usual: Option) -> Option:
    """Give the turn's main choice, which is `usual` unless a trick calls for another."""
    return usual if game.players[seat].policy.trick == Trick.NONE else _tricked(game, seat, usual)


@compiled
def is_chasing(game: Game, seat: int) -> bool:
    return game.custom.is_on and _trick_of(game, seat) == Trick.CHASE_RULE


@compiled
def _trick_of(game: Game, seat: int) -> int:
    trick = game.players[seat].policy.trick
    return TRICKS[_trick_place(game.outcome.game)].value if trick == Trick.EACH else trick


@compiled
def _tricked(game: Game, seat: int, usual: Option) -> Option:
    trick, pillars = _trick_of(game, seat), buildable(game, seat)
    if pillars == EMPTY:  # There is nothing to choose.
        return usual
    is_ahead = winner(game, NOBODY) == seat
    if trick == Trick.GIVE_UP or (trick == Trick.GIVE_UP_WHEN_AHEAD and is_ahead):
        if game.is_second_try:  # One pillar is enough to get out of building.
            return DECLINE
        return Option(Intent.ABORT, least_missed(game, seat, pillars), 0.0, 0.0)
    if trick == Trick.PROPOSE or (trick == Trick.PROPOSE_WHEN_AHEAD and is_ahead):
        return Option(Intent.PROPOSE, NO_PILLAR, 0.0, 0.0) if game.custom.may_propose else usual
    if trick == Trick.TOPPLE and winner(game, seat) == seat:
        return Option(Intent.TOPPLE, lowest(pillars), 0.0, 1.0)
    return chase_in_turn(game, seat, usual) if is_chasing(game, seat) else usual
