"""From a log's file to rows of cells, numbered as a spreadsheet numbers them."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import starmap
from pathlib import Path

from paletti_sim.playtests.cells import FACTS, gives, names_in
from paletti_sim.playtests.columns import NEEDED, Columns, find_columns, recognised
from paletti_sim.playtests.people import people_in
from paletti_sim.playtests.quotes import records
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
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def read_sheet(path: Path) -> Sheet:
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
        raise BadInputError(f"{path} has no header row. One row must name {NEEDED}.")
    holds = partial(_facts, header, find_columns(header.cells))
    try:
        found = records(lines, separator, len(header.cells), holds)
        rows = [row for row in starmap(_row, enumerate(found, 1)) if row.filled]
    except csv.Error as error:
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
    row, places = _row(0, line), columns.places
    if len(line) <= max(*places.values(), len(header.cells) - 2, 1):
        return set()
    facts = {name for name in FACTS if (at := row.cell(places.get(name))) == '"' or gives(name, at)}
    if names_in(row.cell(places.get("players")))[1:] or people_in(row, columns)[1:]:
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
