"""A turn at a table where one player may look ahead."""

import numpy as np

from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.lookahead.options import SCRIPTED, option_of, other_options
from paletti_sim.engine.lookahead.playouts import play_out
from paletti_sim.engine.lookahead.racing import race
from paletti_sim.engine.machine.records import allocate
from paletti_sim.engine.machine.sets import members
from paletti_sim.engine.play.turn import act, begin_turn, end_turn
from paletti_sim.engine.players.choices import Option, choose_action
from paletti_sim.engine.players.tricks import with_trick
from paletti_sim.engine.table import GAME


def play_turn_looking_ahead(game: Game) -> None:
    seat = begin_turn(game)
    while seat != NOBODY:
        choose = look_ahead if game.players[seat].policy.playouts else choose_action
        seat = act(game, seat, with_trick(game, seat, choose(game, seat)))
    end_turn(game)


def look_ahead(game: Game, seat: int) -> Option:
    """The script's choice, unless playing the options out shows a clearly better one."""
    spare = allocate(GAME, 1)

    def trials(number: int, first: int, count: int) -> list[float]:
        chances = np.zeros(count)
        play_out(game, spare, seat, number, first, chances)
        found: list[float] = chances.tolist()
        return found

    others, budget = list(members(other_options(game, seat))), game.players[seat].policy.playouts
    return option_of(game, seat, race(SCRIPTED, others, trials, int(budget)))
