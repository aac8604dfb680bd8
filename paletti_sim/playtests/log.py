"""A playtest log: its rows as games, with every fault listed and nothing dropped in silence."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from paletti_sim.playtests import cells
from paletti_sim.playtests.columns import MEASURES, find_columns, shown
from paletti_sim.playtests.rows import Body, listed, sort_rows
from paletti_sim.playtests.sheet import Row, read_sheet
from paletti_sim.scenario.errors import BadInputError, SeveralFaultsError

MAX_FAULTS_SHOWN = 8
# A pace outside this is possible, but more often a slip of the pen or of a column.
USUAL_SECONDS_A_TURN = (5, 300)

_SIMULATED = re.compile(r"(?<![a-z])(?<!not )(?<!non-)simulated", re.IGNORECASE)


@dataclass(frozen=True)
class LoggedGame:
    """One real game. None is a blank cell, and `row` is as a spreadsheet numbers it."""

    row: int
    players: int
    minutes: float | None = None
    turns: int | None = None
    top_floor: int | None = None
    ending: cells.Ending | None = None
    hands: str | None = None


@dataclass(frozen=True)
class Log:
    """The logged games, and notes for the user on whatever was passed over or looks odd."""

    games: tuple[LoggedGame, ...]
    is_simulated: bool = False
    notes: tuple[str, ...] = ()


def read_log(path: Path, known_hands: Collection[str]) -> Log:
    sheet = read_sheet(path)
    columns = find_columns(sheet.header.cells)
    _refuse(path, [(sheet.header.number, fault) for fault in columns.faults])
    body = sort_rows(sheet, columns.places)
    readers: dict[str, Callable[[str], object]] = {
        "players": cells.players,
        "minutes": partial(cells.minutes, decimal_mark="," if sheet.separator == ";" else "."),
        "turns": cells.turns,
        "top_floor": cells.top_floor,
        "ending": cells.ending,
        "hands": partial(cells.hands, known=known_hands),
    }
    read = [_game(row, columns.places, readers, body) for row in body.games]
    _refuse(path, body.faults)
    games = tuple(game for game in read if game)
    if not games:
        raise BadInputError(
            f"{path} holds no games. Below the header in row {sheet.header.number}, give one "
            f"game a row: players, and at least one of {', '.join(MEASURES)}."
        )
    is_simulated = any(_SIMULATED.search(" ".join(row.filled)) for row in body.remarks)
    return Log(games, is_simulated, (*columns.notes, *body.notes(), *_odd_paces(games)))


def _game(
    row: Row, places: dict[str, int], readers: dict[str, Callable[[str], object]], body: Body
) -> LoggedGame | None:
    values: dict[str, Any] = {}
    faults = []
    for name, place in places.items():
        cell = row.cell(place)
        try:
            if name == "hands" or not cells.is_blank(cell):
                values[name] = readers[name](cell)
            elif name == "players":
                faults.append("players is blank. Every game needs it.")
        except cells.UnreadableCellError as error:
            faults.append(f"{name} {shown(cell)} {error}")
    body.faults += [(row.number, fault) for fault in faults]
    return None if faults else LoggedGame(row.number, **values)


def _odd_paces(games: tuple[LoggedGame, ...]) -> list[str]:
    low, high = USUAL_SECONDS_A_TURN
    odd = [
        game.row
        for game in games
        # Setting up takes a while, however short the game.
        if game.minutes and game.turns
        if not low * game.turns <= 60 * game.minutes <= high * (game.turns + 1)
    ]
    pace = f"under {low} seconds or over {high // 60} minutes"
    return [f"Check minutes and turns in {listed(odd)}: a turn took {pace}."] if odd else []


def _refuse(path: Path, faults: list[tuple[int, str]]) -> None:
    if len(faults) == 1:
        raise BadInputError(f"In {path}, row {faults[0][0]}: {faults[0][1]}")
    # A habit that runs down a column is told once.
    rows_by_fault: dict[str, list[int]] = {}
    for row, fault in sorted(faults, key=lambda each: each[0]):
        rows_by_fault.setdefault(fault, []).append(row)
    told = list(rows_by_fault.items())[:MAX_FAULTS_SHOWN]
    sentences = [f"{listed(rows).capitalize()}: {fault}" for fault, rows in told]
    if untold := len(faults) - sum(len(rows) for _, rows in told):
        sentences.append(f"And {untold:,} more.")
    if faults:
        raise SeveralFaultsError(f"{path} has {len(faults):,} faults.", *sentences)
