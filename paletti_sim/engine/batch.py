"""Playing games in bulk."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from paletti_sim.engine.game import MAX_EVENTS, MAX_SEATS, Game
from paletti_sim.engine.lookahead.turns import play_turn_looking_ahead
from paletti_sim.engine.machine.compiling import compiled, compiled_whole, is_kept
from paletti_sim.engine.machine.records import Records
from paletti_sim.engine.outcome import CHANCE_COLUMNS, COLUMNS, OUTCOME, WEIGHTED_OUTCOME
from paletti_sim.engine.play.set_up import set_up
from paletti_sim.engine.play.turn import play_turn
from paletti_sim.engine.recording import LOGGED_EVENT, record_turn
from paletti_sim.engine.table import Games, check_scoring
from paletti_sim.engine.worlds import tables_for
from paletti_sim.scenario.model import Scenario

Outcomes = np.ndarray[Any, Any]
Chances = np.ndarray[Any, Any]
# Chances are whole numbers of these steps, so that their sums are exact in any order.
_CHANCE_STEPS = 1 << 24
# Room in a log for each game: about four times what one needs.
_EVENTS_A_GAME = 256
_TO_THE_END = 1 << 30
_NO_LOG = np.zeros(0, LOGGED_EVENT)


def play_games(
    scenario: Scenario, seed: int, first: int, count: int, *, weighted: bool = False
) -> Outcomes:
    """Games `first` onwards, each in all its rotations. Other threads run meanwhile."""
    return _play(scenario, seed, first, count, _NO_LOG, weighted=weighted)[0]


def record_games(scenario: Scenario, seed: int, first: int, count: int) -> tuple[Outcomes, Records]:
    """Play as `play_games` does, and give the log of all events too."""
    log = np.empty(count * scenario.rotations * _EVENTS_A_GAME, LOGGED_EVENT)
    outcomes, events = _play(scenario, seed, first, count, log)
    if events > len(log):
        log = np.empty(events, LOGGED_EVENT)
        _play(scenario, seed, first, count, log)
    log = log[:events]
    if scenario.worlds:  # The log has one world after another.
        played = np.argsort((outcomes["game"] - first) % scenario.world_count, kind="stable")
        log = log[np.argsort(played[np.cumsum(log["turn"] == 0) - 1], kind="stable")]
    return outcomes, log


def _play(
    scenario: Scenario, seed: int, first: int, count: int, log: Records, *, weighted: bool = False
) -> tuple[Outcomes, int]:
    """Play one world's games after another's, each into its own row."""
    outcomes, events = np.zeros(count * scenario.rotations, OUTCOME), 0
    chances, stride = np.zeros((len(outcomes), 1 + MAX_SEATS)), scenario.world_count
    # Without games, the engine is still called, so that it compiles.
    starts = range(first, first + max(1, min(stride, count)))
    looks_ahead, has_plugin = scenario.playouts, scenario.functions
    # With the JIT off, NumPy would warn of the overflow that hashing relies on.
    with np.errstate(over="ignore"):
        for start, (seated, tables) in zip(starts, tables_for(scenario, starts), strict=True):
            tables["weighing"]["is_on"], row = weighted, (start - first) * len(tables)
            games = tables, seed, start, stride, outcomes[row:], chances[row:], log, events
            if looks_ahead:
                events = _play_looking_ahead(*games)
            else:
                events = _play_games(*games, True, _TO_THE_END)
            for rotation, game in enumerate(tables if has_plugin else ()):
                check_scoring(game, seated, rotation)
    if scenario.worlds:
        outcomes["world"] = outcomes["game"] % stride + 1
    return _with_chances(outcomes, chances) if weighted else outcomes, events


def turn_by_turn(
    tables: Games, rotation: int, seed: int, index: int, outcome: Outcomes, chances: Chances
) -> Iterator[Records]:
    """Play one game, and give the log of its set-up and then of each turn.

    `outcome` and `chances` have one row each, and are filled in by the end.
    """
    table, log = tables[rotation : rotation + 1], np.zeros(MAX_EVENTS, LOGGED_EVENT)
    game: Game = table[0]
    looks_ahead = any(player.policy.playouts for player in game.players)
    play = partial(_play_games, table, seed, index, 1, outcome, chances, log, 0)
    yield log[: play(True, 0)]
    while not game.is_over:
        if looks_ahead:
            play_turn_looking_ahead(game)
        yield log[: play(False, 0 if looks_ahead else 1)]
    outcome["rotation"] = rotation


def is_compiled() -> bool:
    """Whether games can start without the wait for the compiler."""
    return is_kept(_play_games)


def compile_engine() -> None:
    play_games(Scenario(), seed=0, first=0, count=0)


@compiled
def _write_outcome(game: Game, rotation: int, outcomes: Outcomes, row: int) -> None:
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
    tables: Games,
    seed: int,
    first: int,
    stride: int,
    outcomes: Outcomes,
    chances: Chances,
    log: Records,
    events: int,
    is_new: bool,
    most_turns: int,
) -> int:
    """Play every `stride`th game of `outcomes`, from its set-up or from where it stands.

    Events are added to the `events` in `log`, unless that is empty. Replays use this same program a
    turn at a time, since a second one would be slow to compile.
    """
    rotations, row = len(tables), 0
    while row < len(outcomes):
        game = tables[row % rotations]
        if is_new:
            set_up(game, seed, first + row // rotations)
        if len(log) and (is_new or most_turns == 0):
            events = record_turn(game, log, events)
        for _ in range(most_turns):
            if game.is_over:
                break
            play_turn(game)
            if len(log):
                events = record_turn(game, log, events)
        _write_outcome(game, row % rotations, outcomes, row)
        _write_chances(game, chances, row)
        row += 1 if (row + 1) % rotations else 1 + (stride - 1) * rotations
    return events


def _play_looking_ahead(
    tables: Games,
    seed: int,
    first: int,
    stride: int,
    outcomes: Outcomes,
    chances: Chances,
    log: Records,
    events: int,
) -> int:
    """Driven from Python: nearly all the time goes to playouts, and other runs load none of it."""
    for index, rotation in product(
        range(0, len(outcomes) // len(tables), stride), range(len(tables))
    ):
        row = index * len(tables) + rotation
        own = outcomes[row : row + 1], chances[row : row + 1]
        for entries in turn_by_turn(tables, rotation, seed, first + index, *own):
            room = log[events : events + len(entries)]
            room[:], events = entries[: len(room)], events + len(entries)
    return events
