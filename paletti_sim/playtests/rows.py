"""Which rows of a log are games, and which are remarks, totals or out of step with the header."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from statistics import median

from paletti_sim.playtests.cells import is_blank, one_kind, seat_number
from paletti_sim.playtests.columns import MEASURES, OUTCOMES, LogColumns
from paletti_sim.playtests.row import DITTO, LogRow, LogSheet, listed, shown
from paletti_sim.playtests.titles import other_games
from paletti_sim.scenario.text import fold

Places = dict[str, int]
NO_MEASURE = "Left out, with no minutes, turns, floor or ending"
_HANDS_RUN_ON = "hands runs on into the next column. Write it as in child/adult/adult."

_DITTOS = {DITTO, '"', "''", "\u201d", "\u201c", "\u201e", '-"-', "ditto", "do.", "same as above"}

_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|summe|gesamt|averages?|avg|mean|median)( \(.*\)| of .*)?[.:]?"
)
_NOTES = re.compile("note|comment|remark")
_FIGURE = re.compile(r"[0-9]+([.,][0-9]+)?")
# Not `#3`, which numbers a game, nor a spreadsheet's `#N/A` or `#REF!`.
_COMMENT = re.compile(r"#(?![0-9]+$|N/A$|[A-Z/0]+[!?]$|#+$)")


@dataclass
class Body:
    games: list[LogRow] = field(default_factory=list)
    remarks: list[LogRow] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)
    oddities: dict[str, list[int]] = field(default_factory=dict)

    def note(self, row: LogRow, what: str) -> None:
        self.oddities.setdefault(what.removesuffix("."), []).append(row.number)

    def notes(self) -> list[str]:
        return [f"{what}: {listed(rows)}." for what, rows in self.oddities.items()]


def sort_rows(
    sheet: LogSheet, columns: LogColumns, game: str | None, known_hands: Collection[str]
) -> Body:
    body, header, places = Body(remarks=list(sheet.above)), sheet.header, columns.places
    for row in sheet.above:
        if columns.cell(row, "players") in ("2", "3", "4") and _has_measure(row, places):
            body.faults.append((row.number, "a game stands above the header. Move it below."))
    rows: list[LogRow] = []
    for row in (row for row in sheet.below if row.filled):
        if _COMMENT.match(row.filled[0]) and sheet.separator:
            body.remarks.append(row)
            if any(map(_FIGURE.fullmatch, row.filled)):
                body.note(row, "Left out as a comment")
        elif _folded(row) != _folded(header):
            whole = _with_hands_joined(row, sheet, columns, known_hands)
            if whole is None:
                body.faults.append((row.number, _HANDS_RUN_ON))
            else:
                rows.append(_repeated(whole, rows[-1], columns, body) if rows else whole)
    ends_in_separator = _all_end_in_a_separator(rows, sheet, places)
    others = other_games([row for row in rows if len(row.filled) > 1], places.get("game"), game)
    for row, why in others.items():
        body.note(row, why)
    for row in (row for row in rows if row.filled and row not in others):
        fault = _misfit(row, sheet, places, ends_in_separator)
        if _is_without_a_game(row, places) and (fault or not _has_outcome(row, columns)):
            body.remarks.append(row)
            body.note(row, NO_MEASURE)
        elif fault:
            body.faults.append((row.number, fault))
        else:
            body.games.append(row)
            if len(row.cells) <= max(places.values(), default=0):
                body.note(row, "Shorter than the header, so the last columns are read as blank")
            if any(cell and not header.cell(place) for place, cell in enumerate(row.cells)):
                body.note(row, "Cells under no heading are not used")
    body.faults += _shifted(body.games, sheet, columns)
    return body


def _with_hands_joined(
    row: LogRow, sheet: LogSheet, columns: LogColumns, known: Collection[str]
) -> LogRow | None:
    """Mend a list of hands that the separator cut up. It is None if the cuts cannot be told.

    Left as it is, such a row would pass for a table at which everybody has the first seat's hands.
    """
    if (at := columns.places.get("hands")) is None:
        return row
    run = list(takewhile(bool, (one_kind(cell, known) for cell in row.cells[at:])))
    size = len(row.cells) - len(sheet.header.cells) + 1
    if 1 < size <= len(run):
        joined = ", ".join(row.cells[at : at + size])
        return LogRow(row.number, (*row.cells[:at], joined, *row.cells[at + size :]))
    is_spare = sheet.header.cell(at + 1) and at + 1 not in columns.used
    fills_table = len(run) == seat_number(columns.cell(row, "players"))
    is_cut = len(set(run)) > 1 and (fills_table or not is_spare)
    return None if is_cut or (run[1:] and fills_table and size != 1) else row


def _repeated(row: LogRow, above: LogRow, columns: LogColumns, body: Body) -> LogRow:
    if _DITTOS.isdisjoint(map(fold, row.cells)):
        return row
    places = {at for at, cell in enumerate(row.cells) if fold(cell) in _DITTOS}
    if places & columns.used:
        body.note(row, "A ditto mark repeats the cell above")
    cells = (above.cell(at) if at in places else cell for at, cell in enumerate(row.cells))
    return LogRow(row.number, tuple(cells))


def _shifted(
    games: list[LogRow], sheet: LogSheet, columns: LogColumns
) -> Iterator[tuple[int, str]]:
    """Find rows whose minutes may be cut at a comma, with a spare column to take the extra cell.

    Then a bare number ends up among words, or the tenths pass for far too few turns.
    """
    places, used = columns.places, columns.used
    spare = range(places.get("minutes", 0) + 1, len(sheet.header.cells))
    wordy = [
        place
        for place in spare
        if place not in used
        if _NOTES.search(fold(sheet.header.cell(place)))
        or any(row.cell(place)[:1].isalpha() for row in games)
    ]
    turns = [int(cell) for row in games if (cell := columns.cell(row, "turns")[:9]).isdecimal()]
    usual = median(turns) if turns and places.get("turns") == spare.start else 0
    for row in games:
        if (halves := _decimal_halves(row, sheet, places)) and re.fullmatch(r"\d\d?", halves[1]):
            is_stray = any(_FIGURE.fullmatch(row.cell(place)) for place in wordy)
            is_slow = (
                int(halves[1]) < usual / 3 and 2 < int(halves[0][:9]) / max(int(halves[1]), 1) <= 15
            )
            if is_stray or is_slow:
                fault = "'{0},{1}' may be one number of minutes. Write {0}.{1}, or {0}.0 if not."
                yield row.number, fault.format(*halves)


def _has_outcome(row: LogRow, columns: LogColumns) -> bool:
    wins = (own.get("win") for own in columns.people.values())
    return any(row.cell(place) for place in (*map(columns.places.get, OUTCOMES), *wins))


def _folded(row: LogRow) -> list[str]:
    return "\n".join(map(fold, row.cells)).rstrip().split("\n")


def _has_measure(row: LogRow, places: Places) -> bool:
    return any(not is_blank(row.cell(places[name])) for name in MEASURES if name in places)


def _is_without_a_game(row: LogRow, places: Places) -> bool:
    """A game typed with another separator lands in one cell, and is not to be passed over."""
    is_lumped = len(re.findall(r"(?:^|[,;\t| ])[0-9]+(?=[,;\t| ]|$)", row.cell(0))) > 1
    is_lumped &= len(row.filled) == 1 and not re.match(r"[^\W\d]+ ", row.cell(0))
    return not _has_measure(row, places) and not is_lumped


def _decimal_halves(row: LogRow, sheet: LogSheet, places: Places) -> tuple[str, str] | None:
    """The minutes and the cell after them, if the two could be one number cut at its comma."""
    if sheet.separator != "," or "minutes" not in places:
        return None
    whole, rest = row.cell(places["minutes"]), row.cell(places["minutes"] + 1)
    return (whole, rest) if whole.isdecimal() and rest[:1].isdecimal() else None


def _all_end_in_a_separator(rows: list[LogRow], sheet: LogSheet, places: Places) -> bool:
    """Whether every row ends in a separator, as some programs write them.

    Rows that all have tenths of a minute would look alike.
    """
    games = [row for row in rows if _has_measure(row, places)]
    halves = [_decimal_halves(row, sheet, places) for row in games]
    is_even = len({len(row.cells) for row in games}) == 1
    return is_even and not all(pair and len(pair[1]) == 1 for pair in halves)


def _misfit(row: LogRow, sheet: LogSheet, places: Places, ends_in_separator: bool) -> str | None:
    width = len(sheet.header.cells)
    if _TOTAL.fullmatch(fold(row.filled[0])):
        return f"{shown(row.filled[0])} marks a row of totals, not a game. Delete the row."
    if len(row.cells) == 1:
        return f"{shown(row.cells[0])} is all in one cell. Separate its values as in the header."
    beyond, halves = row.cells[width:], _decimal_halves(row, sheet, places)
    if not any(beyond) and not (beyond and halves and not ends_in_separator):
        return None
    fault = f"it has {len(row.cells)} cells, and the header has {width}."
    if halves:
        fault += f" If {shown(','.join(halves))} is one number, write it with a decimal point."
    if any(beyond):
        fault += f" {shown(next(filter(None, beyond)))} is under no column."
    return f"{fault} Put text that holds the separator in quotation marks."
