"""Playing games in bulk."""

from typing import Any

import numpy as np

from paletti_sim.engine.game import MAX_SEATS, Game
from paletti_sim.engine.lookahead.turns import play_any_turn
from paletti_sim.engine.machine.compiling import compiled, is_kept
from paletti_sim.engine.outcome import CHANCE_COLUMNS, COLUMNS, OUTCOME, WEIGHTED_OUTCOME
from paletti_sim.engine.play.set_up import set_up
from paletti_sim.engine.play.turn import play_turn
from paletti_sim.engine.table import Games, check_scoring, lay_tables
from paletti_sim.scenario.model import Scenario

Outcomes = np.ndarray[Any, Any]
Chances = np.ndarray[Any, Any]
# Chances are whole numbers of these steps, so that their sums are exact in any order.
_CHANCE_STEPS = 1 << 24


def play_games(
    scenario: Scenario, seed: int, first: int, count: int, *, weighted: bool = False
) -> Outcomes:
    """Games `first` onwards, each in all its rotations. Other threads run meanwhile."""
    tables, outcomes = seated_tables(scenario), np.zeros(count * scenario.rotations, OUTCOME)
    tables["weighing"]["is_on"], chances = weighted, np.zeros((len(outcomes), 1 + MAX_SEATS))
    # With the JIT off, NumPy would warn of the overflow that hashing relies on.
    with np.errstate(over="ignore"):
        play = _play_looking_ahead if scenario.playouts else _play_games
        play(tables, seed, first, outcomes, chances)
    for rotation, game in enumerate(tables):
        check_scoring(game, scenario, rotation)
    return _with_chances(outcomes, chances) if weighted else outcomes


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
    weighing = game.weighing
    outcomes[row] = weighing.real if weighing.is_past_end else game.outcome
    outcomes[row]["trace"] = np.int64(weighing.real_digest if weighing.is_past_end else game.digest)
    outcomes[row]["rotation"] = rotation


@compiled
def _write_chances(game: Game, chances: Chances, row: int) -> None:
    """Whatever was not booked goes to the winner of the last ending, real or not."""
    for outcome in range(1 + MAX_SEATS):
        chances[row, outcome] = game.odds.wins[outcome]
    chances[row, game.outcome.winner] += game.odds.standing


def _with_chances(outcomes: Outcomes, chances: Chances) -> Outcomes:
    rows = np.zeros(len(outcomes), WEIGHTED_OUTCOME)
    rows[[column.name for column in COLUMNS]] = outcomes
    for column, own in zip(CHANCE_COLUMNS, chances.T[1:], strict=True):
        rows[column.name] = np.floor(own * _CHANCE_STEPS) / _CHANCE_STEPS
    return rows


@compiled
def _play_games(tables: Games, seed: int, first: int, outcomes: Outcomes, chances: Chances) -> None:
    rotations = len(tables)
    for row in range(len(outcomes)):
        game = tables[row % rotations]
        set_up(game, seed, first + row // rotations)
        while not game.is_over:
            play_turn(game)
        write_outcome(game, row % rotations, outcomes, row)
        _write_chances(game, chances, row)


def _play_looking_ahead(
    tables: Games, seed: int, first: int, outcomes: Outcomes, chances: Chances
) -> None:
    """Driven from Python: nearly all the time goes to playouts, and other runs load none of it."""
    for row in range(len(outcomes)):
        index, rotation = divmod(row, len(tables))
        game: Game = tables[rotation]
        set_up(game, seed, first + index)
        while not game.is_over:
            play_any_turn(game)
        write_outcome(game, rotation, outcomes, row)
        _write_chances(game, chances, row)
