"""Playing games in bulk."""

from typing import Any

import numpy as np

from paletti_sim.engine.game import MAX_SEATS, Game
from paletti_sim.engine.lookahead.turns import play_any_turn
from paletti_sim.engine.machine.compiling import compiled, compiled_whole, is_kept
from paletti_sim.engine.machine.records import Records
from paletti_sim.engine.outcome import CHANCE_COLUMNS, COLUMNS, OUTCOME, WEIGHTED_OUTCOME
from paletti_sim.engine.play.set_up import set_up
from paletti_sim.engine.play.turn import play_turn
from paletti_sim.engine.recording import ENTRY, record_turn
from paletti_sim.engine.table import Games, check_scoring, lay_tables
from paletti_sim.scenario.model import Scenario

Outcomes = np.ndarray[Any, Any]
Chances = np.ndarray[Any, Any]
# Chances are whole numbers of these steps, so that their sums are exact in any order.
_CHANCE_STEPS = 1 << 24
# Room in a log for each game: about four times what one needs.
_EVENTS_A_GAME = 256
_NO_LOG = np.zeros(0, ENTRY)


def play_games(
    scenario: Scenario, seed: int, first: int, count: int, *, weighted: bool = False
) -> Outcomes:
    """Games `first` onwards, each in all its rotations. Other threads run meanwhile."""
    return _play(scenario, seed, first, count, _NO_LOG, weighted=weighted)[0]


def record_games(scenario: Scenario, seed: int, first: int, count: int) -> tuple[Outcomes, Records]:
    """Play as `play_games` does, and give the log of all events too."""
    log = np.empty(count * scenario.rotations * _EVENTS_A_GAME, ENTRY)
    outcomes, events = _play(scenario, seed, first, count, log)
    if events > len(log):
        log = np.empty(events, ENTRY)
        _play(scenario, seed, first, count, log)
    return outcomes, log[:events]


def _play(
    scenario: Scenario, seed: int, first: int, count: int, log: Records, *, weighted: bool = False
) -> tuple[Outcomes, int]:
    tables, outcomes = seated_tables(scenario), np.zeros(count * scenario.rotations, OUTCOME)
    tables["weighing"]["is_on"], chances = weighted, np.zeros((len(outcomes), 1 + MAX_SEATS))
    # With the JIT off, NumPy would warn of the overflow that hashing relies on.
    with np.errstate(over="ignore"):
        play = _play_looking_ahead if scenario.playouts else _play_games
        events = play(tables, seed, first, outcomes, chances, log)
    for rotation, game in enumerate(tables):
        check_scoring(game, scenario, rotation)
    return _with_chances(outcomes, chances) if weighted else outcomes, events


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


@compiled_whole
def _play_games(
    tables: Games, seed: int, first: int, outcomes: Outcomes, chances: Chances, log: Records
) -> int:
    """Record events too, unless `log` is empty. A second loop would be slow to compile."""
    rotations, events = len(tables), 0
    for row in range(len(outcomes)):
        game = tables[row % rotations]
        set_up(game, seed, first + row // rotations)
        while True:
            if len(log):
                events = record_turn(game, log, events)
            if game.is_over:
                break
            play_turn(game)
        write_outcome(game, row % rotations, outcomes, row)
        _write_chances(game, chances, row)
    return events


def _play_looking_ahead(
    tables: Games, seed: int, first: int, outcomes: Outcomes, chances: Chances, log: Records
) -> int:
    """Driven from Python: nearly all the time goes to playouts, and other runs load none of it."""
    events = 0
    for row in range(len(outcomes)):
        index, rotation = divmod(row, len(tables))
        game: Game = tables[rotation]
        set_up(game, seed, first + index)
        events = record_turn(game, log, events)
        while not game.is_over:
            play_any_turn(game)
            events = record_turn(game, log, events)
        write_outcome(game, rotation, outcomes, row)
        _write_chances(game, chances, row)
    return events
