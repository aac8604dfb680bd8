"""A playtest log: its rows as games, with every fault listed and nothing dropped in silence."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from paletti_sim.playtests import cells
from paletti_sim.playtests.columns import MEASURES, NEEDED, OUTCOMES, LogColumns, find_columns
from paletti_sim.playtests.people import Person, people_in, seat_of, seated
from paletti_sim.playtests.row import LogRow, listed, shown
from paletti_sim.playtests.rows import NO_MEASURE, Body, sort_rows
from paletti_sim.playtests.seating import is_mixed, seats_in
from paletti_sim.playtests.sheet import read_sheet
from paletti_sim.scenario.errors import BadInputError, SeveralFaultsError
from paletti_sim.scenario.text import fold

MAX_FAULTS_SHOWN = 8
# A pace outside this is possible, but more often a slip of the pen or of a column.
USUAL_SECONDS_A_TURN = (5, 300)

_SIMULATED = re.compile(r"(?<![a-z])(?<!not )(?<!non-)simulated", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"(^|[ T])[0-9]{1,2}([:h][0-9]{2}| ?[ap]m).*")


@dataclass(frozen=True)
class LoggedGame:
    """One real game. None is a blank cell, and `row` is as a spreadsheet numbers it.

    `winner` and `culprit` are seats, or 0 for nobody. At a mixed table, `hands` lists each seat's.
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
    date: str | None = None  # as written, less any time of day


@dataclass(frozen=True)
class Log:
    """The logged games, and notes for the user on whatever was passed over or looks odd."""

    games: tuple[LoggedGame, ...]
    is_simulated: bool = False
    notes: tuple[str, ...] = ()


def read_log(path: Path, known_hands: Collection[str], game: str | None = None) -> Log:
    """Read a log, whose name for Villa Paletti may be `game`."""
    sheet = read_sheet(path)
    columns = find_columns(sheet.header.cells, sheet.below, game)
    _refuse(path, [(sheet.header.number, fault) for fault in columns.faults])
    body = sort_rows(sheet, columns, game, known_hands)
    readers: cells.Readers = {
        **cells.FACTS,
        "minutes": partial(cells.minutes, decimal_mark="," if sheet.separator == ";" else "."),
        "hands": partial(cells.hands, known=known_hands),
        "date": partial(_TIME_OF_DAY.sub, ""),
    }
    read = [_game(row, columns, readers, body, known_hands) for row in body.games]
    _refuse(path, body.faults)
    games = tuple(filter(None, read))
    notes = (*sheet.notes, *body.notes(), *_odd_paces(games), *_without_culprits(games))
    if not games:
        why = " ".join(notes) or f"Give one game a row: {NEEDED}."
        raise BadInputError(f"{path} holds no games. {why}")
    is_simulated = any(_SIMULATED.search(" ".join(row.filled)) for row in body.remarks)
    return Log(games, is_simulated, (*columns.notes, *notes))


def _game(
    row: LogRow, columns: LogColumns, readers: cells.Readers, body: Body, known: Collection[str]
) -> LoggedGame | None:
    places, people = columns.places, people_in(row, columns)
    for name, why in (("incomplete", "not played to the end"), ("teams", "played in teams")):
        if cells.is_yes(columns.cell(row, name)):
            body.note(row, f"Left out, as {why}")
            return None
    values: dict[str, Any] = {}
    count, faults = columns.cell(row, "players"), []
    # A tracker's sheet has tables of any size, and that is no slip of the pen.
    if places.get("players", columns.names) == columns.names or "game" in places or people[1:]:
        is_counted = cells.is_count(count) and not cells.is_zero(count)
        size = cells.seat_number(count) if is_counted else len(people)
        if size is not None and not 2 <= size <= 4:
            why = "without two to four players" if size or count else "as no players are listed"
            body.note(row, f"Left out, {why}")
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
                body.note(row, f"Read as blank, since {name} {error}")
            else:
                faults.append(f"{name} {shown(cell)} {error}")
    if not faults and (seats := seats_in(values.get("hands") or ""))[1:]:
        if len(seats) != values["players"]:
            faults.append(
                f"hands {shown(columns.cell(row, 'hands'))} names {len(seats)} seats, but there "
                f"are {values['players']} players. Name each seat's, or one kind for everybody."
            )
        elif len(set(seats)) == 1:
            values["hands"] = seats[0]
    elif not values.get("hands"):
        named = {cells.one_kind(name, known) for person in people for name in person.names}
        if len(named - {None}) > 1:
            body.note(row, "The players' names are not read as hands, which need their own column")
    body.faults += [(row.number, fault) for fault in faults]
    if faults:
        return None
    game = _with_outcomes(LoggedGame(row.number, **values), row, columns, people, body, known)
    quantity = columns.cell(row, "quantity")
    if cells.gives("turns", quantity) and cells.turns(quantity) > 1:
        body.note(row, "Several plays in one count once, without minutes or turns")
        game = replace(game, minutes=None, turns=None, aborts=None)
    if all(getattr(game, name) is None for name in (*MEASURES, *OUTCOMES)):
        body.note(row, NO_MEASURE)
        return None
    return game


def _with_outcomes(
    game: LoggedGame,
    row: LogRow,
    columns: LogColumns,
    people: list[Person],
    body: Body,
    known: Collection[str],
) -> LoggedGame:
    """Add what a log reads without. A cell that is not understood is blank, with a note.

    But a mixed table's culprit is fitted, and to drop only some would skew who topples the tower.
    """
    starter = columns.cell(row, "starter")
    has_starts = "starter" in columns.places or any(
        "position" in p for p in columns.people.values()
    )
    order = seated(people, starter, needs_a_start=has_starts) if len(people) == game.players else []
    hands = seats_in(game.hands or "") if is_mixed(game.hands) else []

    def seat(cell: str) -> int | None:
        kind = cells.one_kind(cell, known)
        alike = [at for at, own in enumerate(hands, 1) if own == kind]
        if not alike or any(fold(cell) in person.names for person in order):
            return seat_of(cell, game.players, order)
        if alike[1:]:
            raise cells.UnreadableCellError(f"could be seat {' or '.join(map(str, alike))}")
        return alike[0]

    is_first = cells.is_blank(starter) or cells.seat_number(starter) == 1
    is_first |= [cells.one_kind(starter, known)] == hands[:1] and hands.count(hands[0]) == 1
    if hands and not (order == people if order else is_first):
        fault = "hands may not be in the order of play. List the first player first, there too."
        body.faults.append((row.number, fault))
    values: dict[str, Any] = {}
    for name in OUTCOMES:
        reader = cells.aborts if name == "aborts" else seat
        try:
            values[name] = reader(columns.cell(row, name))
        except cells.UnreadableCellError as error:
            if hands and name == "culprit":
                fault = f"culprit {shown(columns.cell(row, name))} {error}. Give the seat's number."
                body.faults.append((row.number, fault))
            else:
                body.note(row, f"Read as blank, since {name} {error}")
    winners = [person for person in people if person.has_won]
    if cells.is_yes(columns.cell(row, "nowinstats")):
        values["winner"] = None
        body.note(row, "No winner is read, as it is marked not to count")
    elif values.get("winner") is None and winners:
        if winners[1:] or winners[0] not in order:
            why = "several won" if winners[1:] else "the seats are unknown"
            body.note(row, f"No winner is read, as {why}")
        else:
            values["winner"] = order.index(winners[0]) + 1
    game = replace(game, **values)
    if order and not has_starts and (game.winner or game.culprit):
        body.note(row, "The players are taken to be listed in the order of play")
    if game.culprit and (game.ending == "blocked" or game.culprit == game.winner):
        body.note(row, "Check the culprit, who also won, or whose tower still stood")
    return game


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


def named_culprits(games: Iterable[LoggedGame]) -> list[bool]:
    """Say of each tower that may have fallen at a mixed table whether anybody is named for it."""
    return [bool(g.culprit) for g in games if is_mixed(g.hands) and g.ending != "blocked"]


def lacks_culprits(games: Iterable[LoggedGame]) -> bool:
    return set(named_culprits(games)) == {False}


def _without_culprits(games: tuple[LoggedGame, ...]) -> list[str]:
    note = (
        "No mixed table has a culprit, so a fit can hardly tell whose hands are the shaky ones. "
        "Note the seat that toppled the tower."
    )
    return [note] * lacks_culprits(games)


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
