"""From a log's file to rows of cells, numbered as a spreadsheet numbers them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from paletti_sim.playtests.columns import missing_header, recognised
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.reading import read_text

MAX_LOG_BYTES = 5_000_000
# A title and a legend are never longer.
MAX_ROWS_ABOVE = 200
SEPARATORS = ",;\t|"

_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
# How the files of Excel, LibreOffice and Numbers begin.
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """Blank rows are left out."""

    separator: str
    above: list[Row]
    header: Row
    below: list[Row]


def read_sheet(path: Path) -> Sheet:
    text, separators = _text(path).lstrip("\ufeff"), SEPARATORS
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
    rows = [row for row in _rows(lines, separator, path) if row.filled]
    position = rows.index(header)
    return Sheet(separator, rows[:position], header, rows[position + 1 :])


def _text(path: Path) -> str:
    try:
        return read_text(path, ".csv", MAX_LOG_BYTES)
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


def _rows(lines: list[str], separator: str, path: Path) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # A stray quotation mark would swallow the games below it without a word.
                own = lines[start : reader.line_num]
                list(csv.reader(own, delimiter=separator, skipinitialspace=True, strict=True))
            yield _row(number, cells)
            number, start = number + 1, reader.line_num
    except csv.Error:
        raise BadInputError(
            f'In {path}, row {number} opens a quotation mark (") that it does not close, '
            "or has a cell that is far too long."
        ) from None


def _row(number: int, cells: list[str]) -> Row:
    return Row(number, tuple(cell.strip().strip("\ufeff\u200b\x1a").strip() for cell in cells))
