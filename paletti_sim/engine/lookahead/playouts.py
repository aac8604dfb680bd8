"""A player's imagined copies of the game, played to the end by the seats' own policies.

A copy has a key of its own, so every draw to come is new, and with them each pillar's hidden fit.
Its storeys have the margins that the player takes them to have, not those that they really have.
"""

from typing import Any

import numpy as np

from paletti_sim.engine.chance import Purpose, draw
from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.lookahead.options import option_of
from paletti_sim.engine.machine.compiling import compiled, compiled_whole
from paletti_sim.engine.play.fate import clear_odds
from paletti_sim.engine.play.turn import act, finish_turn, play_turn
from paletti_sim.engine.players.choices import Intent, Option
from paletti_sim.engine.players.eyes import THE_FLOOR, eye_error_mm, pull_errors_mm
from paletti_sim.engine.players.pulling import forget_pulls
from paletti_sim.engine.standings import winner
from paletti_sim.engine.table import Games
from paletti_sim.scenario.pieces import PER_COLOUR

Chances = np.ndarray[Any, Any]

# A playout stops once the tower is this unlikely to be standing still.
LEAST_SURVIVAL = 0.05


@compiled
def imagine(game: Game, spare: Games, seat: int, option: Option, trial: int) -> None:
    """Make `spare[0]` the copy for one trial. Every option gets the same draws in it."""
    spare[0] = game
    copy: Game = spare[0]
    copy.key = np.uint64(np.int64(draw(game.key, Purpose.PLAYOUT, game.turn, seat, trial)))
    playout, copy.notes = copy.playout, 0
    playout.is_running = True
    clear_odds(copy)
    for level in range(game.tower.top):
        playout.misjudged_mm[level] = eye_error_mm(game, seat, THE_FLOOR)
    if option.intent == Intent.MOVE:
        colour, lane = divmod(option.pillar, PER_COLOUR)
        level = game.tower.pillars[option.pillar].level
        playout.misjudged_mm[level] = pull_errors_mm(game, seat, colour)[lane]
    forget_pulls(copy)


@compiled_whole
def play_out(
    game: Game, spare: Games, seat: int, number: int, first: int, chances: Chances
) -> None:
    """Fill `chances` with the seat's chance to win after an option, in trials `first` onwards."""
    copy: Game = spare[0]
    odds, option = copy.odds, option_of(game, seat, number)
    for offset in range(len(chances)):
        imagine(game, spare, seat, option, first + offset)
        finish_turn(copy, act(copy, seat, option))
        while not copy.is_over and odds.standing > LEAST_SURVIVAL:
            play_turn(copy)
        ahead = copy.outcome.winner - 1 if copy.is_over else winner(copy, NOBODY)
        chances[offset] = odds.wins[1 + seat] + odds.standing * (ahead == seat)
        if copy.scoring.has_failed:
            game.scoring = copy.scoring
