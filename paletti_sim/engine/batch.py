"""Playing games in bulk."""

from typing import Any

import numpy as np

from paletti_sim.engine.game import Game
from paletti_sim.engine.lookahead.turns import play_any_turn
from paletti_sim.engine.machine.compiling import compiled, is_kept
from paletti_sim.engine.outcome import OUTCOME
from paletti_sim.engine.play.set_up import set_up
from paletti_sim.engine.play.turn import play_turn
from paletti_sim.engine.table import Games, check_scoring, lay_tables
from paletti_sim.scenario.model import Scenario

Outcomes = np.ndarray[Any, Any]


def play_games(scenario: Scenario, seed: int, first: int, count: int) -> Outcomes:
    """Games `first` onwards, each in all its rotations. Other threads run meanwhile."""
    tables, outcomes = seated_tables(scenario), np.zeros(count * scenario.rotations, OUTCOME)
    # With the JIT off, NumPy would warn of the overflow that hashing relies on.
    with np.errstate(over="ignore"):
        play = _play_looking_ahead if scenario.playouts else _play_games
        play(tables, seed, first, outcomes)
    for rotation, game in enumerate(tables):
        check_scoring(game, scenario, rotation)
    return outcomes


def seated_tables(scenario: Scenario) -> Games:
    """Lay the tables, with a net in every seat that has one."""
    tables = lay_tables(scenario)
    if scenario.nets:
        from paletti_sim.engine.learned.seating import seat_policies

        seat_policies(tables, scenario)
    return tables


def is_compiled() -> bool:
    """Whether games can start without the wait for the compiler."""
    return is_kept(_play_games)


def compile_engine() -> None:
    play_games(Scenario(), seed=0, first=0, count=0)


@compiled
def write_outcome(game: Game, rotation: int, outcomes: Outcomes, row: int) -> None:
    game.outcome.rotation = rotation
    outcomes[row] = game.outcome
    outcomes[row]["trace"] = np.int64(game.digest)


@compiled
def _play_games(tables: Games, seed: int, first: int, outcomes: Outcomes) -> None:
    rotations = len(tables)
    for row in range(len(outcomes)):
        game = tables[row % rotations]
        set_up(game, seed, first + row // rotations)
        while not game.is_over:
            play_turn(game)
        write_outcome(game, row % rotations, outcomes, row)


def _play_looking_ahead(tables: Games, seed: int, first: int, outcomes: Outcomes) -> None:
    """Driven from Python: nearly all the time goes to playouts, and other runs load none of it."""
    for row in range(len(outcomes)):
        index, rotation = divmod(row, len(tables))
        game: Game = tables[rotation]
        set_up(game, seed, first + index)
        while not game.is_over:
            play_any_turn(game)
        write_outcome(game, rotation, outcomes, row)
