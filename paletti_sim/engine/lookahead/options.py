"""The options of a turn's main choice, by number: numbers pass cheaply into compiled code.

A pillar's own number stands for building with it. In a second try, PROPOSE stands for forgoing it.
"""

from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, only
from paletti_sim.engine.players.choices import (
    Intent,
    Option,
    choose_action,
    hands_off,
    least_missed,
    seen_risk,
)
from paletti_sim.engine.position import buildable
from paletti_sim.engine.standings import winner
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.tower import NO_PILLAR

PROPOSE, ABORT, TOPPLE, SCRIPTED = range(PILLARS, PILLARS + 4)


@compiled
def other_options(game: Game, seat: int) -> int:
    """The set of all that the script does not choose. Toppling is among them only if it wins."""
    builds, scripted = buildable(game, seat), choose_action(game, seat)
    if builds == EMPTY:
        return EMPTY
    options = builds & ~only(scripted.pillar) if scripted.intent == Intent.MOVE else builds
    is_open = game.custom.may_propose or game.is_second_try
    options |= int(scripted.intent != hands_off(game) and is_open) << PROPOSE
    options |= int(scripted.intent != Intent.ABORT) << ABORT
    return options | int(scripted.intent != Intent.TOPPLE and winner(game, seat) == seat) << TOPPLE


@compiled
def option_of(game: Game, seat: int, number: int) -> Option:
    if number == SCRIPTED:
        return choose_action(game, seat)
    if number == PROPOSE:
        return Option(hands_off(game), NO_PILLAR, 0.0, 0.0)
    if number < PILLARS:
        return Option(Intent.MOVE, number, 0.0, seen_risk(game, seat, number))
    cheapest = least_missed(game, seat, buildable(game, seat))
    return Option(Intent.ABORT if number == ABORT else Intent.TOPPLE, cheapest, 0.0, 0.0)
