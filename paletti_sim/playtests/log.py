"""A playtest log: its rows as games, with every fault listed and nothing dropped in silence."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from paletti_sim.playtests import cells
from paletti_sim.playtests.columns import MEASURES, OUTCOMES, Columns, find_columns
from paletti_sim.playtests.people import Person, people_in, seat_of, seated
from paletti_sim.playtests.row import Row, shown
from paletti_sim.playtests.rows import NO_MEASURE, Body, listed, sort_rows
from paletti_sim.playtests.sheet import read_sheet
from paletti_sim.scenario.errors import BadInputError, SeveralFaultsError

MAX_FAULTS_SHOWN = 8
# A pace outside this is possible, but more often a slip of the pen or of a column.
USUAL_SECONDS_A_TURN = (5, 300)

_SIMULATED = re.compile(r"(?<![a-z])(?<!not )(?<!non-)simulated", re.IGNORECASE)


@dataclass(frozen=True)
class LoggedGame:
    """One real game. None is a blank cell, and `row` is as a spreadsheet numbers it.

    `winner` and `culprit` are seats, or 0 for nobody.
    """

    row: int
    players: int
    minutes: float | None = None
    turns: int | None = None
    top_floor: int | None = None
    ending: cells.Ending | None = None
    hands: str | None = None
    winner: int | None = None
    culprit: int | None = None
    aborts: int | None = None


@dataclass(frozen=True)
class Log:
    """The logged games, and notes for the user on whatever was passed over or looks odd."""

    games: tuple[LoggedGame, ...]
    is_simulated: bool = False
    notes: tuple[str, ...] = ()


def read_log(
    path: Path, known_hands: Collection[str], game: str | None = None, *, as_first: bool = False
) -> Log:
    """Read a log, whose name for Villa Paletti may be `game`. `as_first` reads as 0.1 did."""
    sheet = read_sheet(path, as_first=as_first)
    columns = find_columns(sheet.header.cells, sheet.below, game, as_first=as_first)
    _refuse(path, [(sheet.header.number, fault) for fault in columns.faults])
    body = sort_rows(sheet, columns, game)
    readers: dict[str, Callable[[str], object]] = {
        **cells.FACTS,
        "minutes": partial(cells.minutes, decimal_mark="," if sheet.separator == ";" else "."),
        "hands": partial(cells.hands, known=known_hands),
    }
    read = [_game(row, columns, readers, body) for row in body.games]
    _refuse(path, body.faults)
    games = tuple(filter(None, read))
    if not games:
        raise BadInputError(
            f"{path} holds no games. Below the header in row {sheet.header.number}, give one "
            f"game a row: players, and at least one of {', '.join(MEASURES)}. "
            f"{' '.join(body.notes())}".strip()
        )
    is_simulated = any(_SIMULATED.search(" ".join(row.filled)) for row in body.remarks)
    return Log(games, is_simulated, (*columns.notes, *body.notes(), *_odd_paces(games)))


def _game(
    row: Row, columns: Columns, readers: dict[str, Callable[[str], object]], body: Body
) -> LoggedGame | None:
    places, people = columns.places, people_in(row, columns)
    if cells.is_yes(row.cell(places.get("incomplete"))):
        body.note(row, "Left out, as not played to the end")
        return None
    values: dict[str, Any] = {}
    count, faults = row.cell(places.get("players")), []
    # A tracker's sheet has tables of any size, and that is no slip of the pen.
    if places.get("players", columns.names) == columns.names or "game" in places or people[1:]:
        is_counted = cells.is_count(count) and not cells.is_zero(count)
        size = cells.seat_number(count) if is_counted else len(people)
        if size is not None and not 2 <= size <= 4:
            body.note(row, "Left out, without two to four players")
            return None
        values |= {"players": size} if size else {}
    for name in (name for name in places if name in readers and name not in values):
        cell = row.cell(places[name])
        try:
            if name in ("minutes", "turns") and cells.is_zero(cell):
                body.note(row, f"0 {name} is read as not known")
            elif name == "hands" or not cells.is_blank(cell):
                values[name] = readers[name](cell)
            elif name == "players":
                faults.append("players is blank. Every game needs it.")
        except cells.UnreadableCellError as error:
            if name in columns.optional:
                body.note(row, f"Read as blank, since {name} {str(error).removesuffix('.')}")
            else:
                faults.append(f"{name} {shown(cell)} {error}")
    body.faults += [(row.number, fault) for fault in faults]
    if faults:
        return None
    game = _with_outcomes(LoggedGame(row.number, **values), row, columns, people, body)
    if all(getattr(game, name) is None for name in (*MEASURES, *OUTCOMES)):
        body.note(row, NO_MEASURE)
        return None
    if cells.seat_number(row.cell(places.get("quantity"))) not in (None, 1):
        body.note(row, "Read as one game, though its quantity is more")
    return game


def _with_outcomes(
    game: LoggedGame, row: Row, columns: Columns, people: list[Person], body: Body
) -> LoggedGame:
    """Add what a log reads without. A cell that is not understood is blank, with a note."""
    starter = row.cell(columns.places.get("starter"))
    has_starts = "starter" in columns.places or any(
        "position" in p for p in columns.people.values()
    )
    order = seated(people, starter, needs_a_start=has_starts) if len(people) == game.players else []
    seat = partial(seat_of, players=game.players, order=order)
    values: dict[str, Any] = {}
    readers: tuple[Callable[[str], int | None], ...] = (seat, seat, cells.aborts)
    for name, reader in zip(OUTCOMES, readers, strict=True):
        try:
            values[name] = reader(row.cell(columns.places.get(name)))
        except cells.UnreadableCellError as error:
            body.note(row, f"Read as blank, since {name} {str(error).removesuffix('.')}")
    if values.get("winner") is None and any(person.has_won for person in people):
        winners = [number for number, person in enumerate(order, 1) if person.has_won]
        if len(winners) == 1:
            values["winner"] = winners[0]
        else:
            body.note(
                row,
                f"No winner is read, as {'several won' if winners else 'the seats are unknown'}",
            )
    if order and not has_starts and (values.get("winner") or values.get("culprit")):
        body.note(row, "The players are taken to be listed in the order of play")
    if values.get("culprit") and (
        game.ending == "blocked" or values["culprit"] == values.get("winner")
    ):
        body.note(row, "Check the culprit, who also won, or whose tower still stood")
    return replace(game, **values)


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
