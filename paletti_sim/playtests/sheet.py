"""From a log's file to rows of cells, numbered as a spreadsheet numbers them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from paletti_sim.playtests.cells import FACTS, gives, names_in
from paletti_sim.playtests.columns import NEEDED, LogColumns, find_columns, recognised
from paletti_sim.playtests.people import people_in
from paletti_sim.playtests.row import DITTO, LogRow, LogSheet
from paletti_sim.playtests.trackers import tracker_sheet
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.reading import read_text

MAX_LOG_BYTES = 5_000_000
# A tracker's export has every play of every game, at about a kilobyte each.
MAX_EXPORT_BYTES = 30_000_000
# A title and a legend are never longer.
MAX_ROWS_ABOVE = 200
SEPARATORS = ",;\t|"

_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def read_sheet(path: Path) -> LogSheet:
    text, separators = _text(path).lstrip("\ufeff"), SEPARATORS
    if sheet := tracker_sheet(text, path):
        return sheet
    if declared := _SEPARATOR_LINE.match(text):
        # Excel hides this line, so it has no row number.
        text, separators = text[declared.end() :], declared[1] + SEPARATORS
    lines = list(io.StringIO(text, newline=""))
    # The fullest match, since a title may well speak of "players, minutes".
    separator, header = max(
        ((each, row) for each in separators for row in _top_rows(lines, each)),
        key=lambda found: _likeness(found[1]),
        default=("", None),
    )
    if header is None:
        raise BadInputError(f"{path} is empty.")
    if not recognised(header.cells):
        raise BadInputError(f"{path} has no header row. One row must name {NEEDED}.")
    rows = [row for row in _rows(lines, separator, header, path) if row.filled]
    position = next((at for at, row in enumerate(rows) if row.cells == header.cells), None)
    if position is None:
        raise BadInputError(f'In {path}, the header has a stray quotation mark (").')
    return LogSheet(separator, rows[:position], rows[position], rows[position + 1 :])


def _rows(lines: Sequence[str], separator: str, header: LogRow, path: Path) -> Iterator[LogRow]:
    """Split lines into rows, so that no quotation mark swallows a row or a cell.

    A quotation mark alone in its cell is a ditto mark, unless it opens a real note: one that has no
    line with the same facts of a game as the row's first.
    """
    columns, cut = find_columns(header.cells), re.escape(separator)
    lone = re.compile(rf'(?:^|(?<={cut})) *+" *+(?={cut}|[\r\n]*$)')

    def split(own: Iterable[str], **dialect: Any) -> list[str]:
        return next(csv.reader(own, delimiter=separator, skipinitialspace=True, **dialect), [])

    @cache
    def facts(line: str) -> set[str]:
        quoted, bare = split([line]), split([line], quotechar=None)
        return _facts(header, columns, quoted) | _facts(header, columns, bare)

    def is_whole(own: Sequence[str]) -> bool:
        try:
            split(own, strict=True)
            return not any(facts(own[0]) & facts(line) for line in own[1:])
        except csv.Error:
            return False

    start = number = 0
    while start < len(lines):
        number += 1
        onwards = (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(onwards, delimiter=separator, skipinitialspace=True)
        try:
            cells, own = next(reader), lines[start : start + reader.line_num]
        except csv.Error:
            cells, own = None, lines[start : start + 1]
        if lone.search(own[0]):
            cells, dittoed = cells or [], lone.sub(DITTO, own[0])
            is_quoted = is_whole(own) and (len(own) > 1 or len(cells) >= len(header.cells))
            if not is_quoted and is_whole([dittoed]):
                cells, own = split([dittoed]), own[:1]
        if cells is None or (len(own) > 1 and not is_whole(own)):
            raise BadInputError(
                f'In {path}, row {number} opens a quotation mark (") that it does not close, '
                "or has a cell that is far too long."
            )
        yield _row(number, cells)
        start += len(own)


def _facts(header: LogRow, columns: LogColumns, line: list[str]) -> set[str]:
    """Name the facts of a game that a line holds, if it is as wide as a row."""
    row = _row(0, line)
    if len(line) <= max(*columns.places.values(), len(header.cells) - 2, 1):
        return set()
    facts = {name for name in FACTS if (at := columns.cell(row, name)) == '"' or gives(name, at)}
    if names_in(columns.cell(row, "players"))[1:] or people_in(row, columns)[1:]:
        facts.add("names")
    return facts


def _text(path: Path) -> str:
    suffix = path.suffix.lower()
    most = MAX_EXPORT_BYTES if suffix in (".json", ".xml") else MAX_LOG_BYTES
    try:
        return read_text(path, ".csv", most)
    except BadInputError:
        if suffix not in _WORKBOOKS or not path.is_file():
            raise
    raise BadInputError(f"{path} is a spreadsheet's own file. Open it, and save the sheet as CSV.")


def _likeness(row: LogRow) -> tuple[bool, int, int]:
    columns = recognised(row.cells)
    is_whole = "players" in columns and len(columns) > 1
    return is_whole, len(columns), -row.number


def _top_rows(lines: list[str], separator: str) -> Iterator[LogRow]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in zip(range(1, MAX_ROWS_ABOVE + 2), reader, strict=False):
            if (row := _row(number, cells)).filled:
                yield row
    except csv.Error:
        yield LogRow(0, ("",))


def _row(number: int, cells: list[str]) -> LogRow:
    return LogRow(number, tuple(cell.strip().strip("\ufeff\u200b\x1a").strip() for cell in cells))
