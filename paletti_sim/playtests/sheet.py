"""From a log's file to rows of cells, numbered as a spreadsheet numbers them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import starmap
from pathlib import Path

from paletti_sim.playtests.cells import FACTS, UnreadableCellError, names_in
from paletti_sim.playtests.columns import Columns, find_columns, missing_header, recognised
from paletti_sim.playtests.people import people_in
from paletti_sim.playtests.quotes import StrayQuoteError, records
from paletti_sim.playtests.row import Row, Sheet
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
# How the files of Excel, LibreOffice and Numbers begin.
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheet(path: Path, *, as_first: bool = False) -> Sheet:
    """Read a log's rows. `as_first` reads quotation marks as version 0.1 did."""
    text, separators = _text(path).lstrip("\ufeff"), SEPARATORS
    if sheet := tracker_sheet(text, path):
        return sheet
    if declared := _SEPARATOR_LINE.match(text):
        # Excel hides this line, so it has no row number.
        text, separators = text[declared.end() :], declared[1] + SEPARATORS
    lines = list(io.StringIO(text, newline=""))
    tops = {each: list(_top_rows(lines, each)) for each in separators}
    # The fullest match, since a title may well speak of "players, minutes".
    separator, header = max(
        ((each, row) for each, rows in tops.items() for row in rows),
        key=lambda found: _likeness(found[1]),
        default=("", None),
    )
    if header is None:
        raise BadInputError(f"{path} is empty.")
    if not recognised(header.cells):
        raise BadInputError(f"{path} has no header row. {missing_header()}")
    holds = None if as_first else partial(_facts, header, find_columns(header.cells))
    try:
        found = records(lines, separator, len(header.cells), holds)
        rows = [row for row in starmap(_row, enumerate(found, 1)) if row.filled]
    except (StrayQuoteError, csv.Error) as error:
        raise BadInputError(
            f'In {path}, row {error} opens a quotation mark (") that it does not close, '
            "or has a cell that is far too long."
        ) from None
    position = next((at for at, row in enumerate(rows) if row.cells == header.cells), None)
    if position is None:
        raise BadInputError(f'In {path}, the header has a stray quotation mark (").')
    return Sheet(separator, rows[:position], rows[position], rows[position + 1 :])


def _facts(header: Row, columns: Columns, line: list[str]) -> set[str]:
    """Name the facts of a game that a line holds, if it is as wide as a row."""
    row, places, facts = _row(0, line), columns.places, set[str]()
    if len(line) <= max(*places.values(), len(header.cells) - 2, 1):
        return facts
    for name, reader in FACTS.items():
        with suppress(UnreadableCellError):
            if (cell := row.cell(places.get(name))) == '"' or reader(cell):
                facts.add(name)
    if names_in(row.cell(places.get("players")))[1:] or people_in(row, columns)[1:]:
        facts.add("names")
    return facts


def _text(path: Path) -> str:
    try:
        is_export = path.suffix.lower() in (".json", ".xml")
        return read_text(path, ".csv", MAX_EXPORT_BYTES if is_export else MAX_LOG_BYTES)
    except BadInputError:
        if not _is_workbook(path):
            raise
    raise BadInputError(
        f"{path} is a spreadsheet's own file, not text. Open it, and save the sheet as CSV."
    )


def _is_workbook(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in _WORKBOOK_MARKS
    except OSError:
        return False


def _likeness(row: Row) -> tuple[bool, int, int]:
    columns = recognised(row.cells)
    is_whole = "players" in columns and len(columns) > 1
    return is_whole, len(columns), -row.number


def _top_rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in zip(range(1, MAX_ROWS_ABOVE + 2), reader, strict=False):
            if (row := _row(number, cells)).filled:
                yield row
    except csv.Error:
        yield Row(0, ("",))


def _row(number: int, cells: list[str]) -> Row:
    return Row(number, tuple(cell.strip().strip("\ufeff\u200b\x1a").strip() for cell in cells))
