"""Tables that fit a terminal. One that is too wide is split, so no number is ever broken."""

from dataclasses import dataclass, replace

from rich import box
from rich.cells import cell_len
from rich.table import Table as Grid
from rich.text import Text

from paletti_sim.report.content import DataTable, Datum
from paletti_sim.report.numbers import Amount
from paletti_sim.scenario.text import printable

# The padding and the rule between two columns.
GAP = 3
_NARROWEST = 12


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: list[Text]
    is_text: bool
    width: int


def lay_out(table: DataTable, width: int) -> list[Grid]:
    """Short of room, headings wrap; then gaps close, words wrap or brackets drop a line.

    At last it splits, and each part starts with the table's first column.
    """
    columns = _columns(table, width, before_interval=" ")
    roomy = [replace(one, width=max(one.width, cell_len(one.heading))) for one in columns]
    for whole in (roomy, columns):
        if _fits(whole, width):
            return [_grid(whole)]
    if all(column.is_text for column in columns) and _fits(columns, width, gap=1):
        return [_grid(columns, padding=0)]
    if all(column.is_text for column in columns) and (wrapped := _wrapped(columns, width)):
        return [_grid(wrapped, is_spaced=True)]
    first, *others = _columns(table, width, before_interval="\n")
    parts = [[first]]
    for column in others:
        if len(parts[-1]) > 1 and not _fits([*parts[-1], column], width):
            parts.append([first])
        parts[-1].append(column)
    return [_grid(part) for part in parts]


def _wrapped(columns: list[_Column], width: int) -> list[_Column] | None:
    """Narrow the widest columns alike, unless that would break a word."""
    words = (word for each in columns for cell in each.cells for word in cell.plain.split())
    for most in range(width, max([_NARROWEST, *map(cell_len, words)]) - 1, -1):
        narrowed = [replace(each, width=min(each.width, most)) for each in columns]
        if _fits(narrowed, width):
            return narrowed
    return None


def _fits(columns: list[_Column], width: int, gap: int = GAP) -> bool:
    return sum(column.width + gap for column in columns) <= width


def _columns(table: DataTable, width: int, before_interval: str) -> list[_Column]:
    columns = []
    for index, heading in enumerate(map(printable, table.columns)):
        values = [row[index] for row in table.rows]
        cells = [_cell(value, before_interval) for value in values]
        if index == 0:  # A label is not repeated down the rows that share it.
            cells = [Text() if n and values[n - 1] == values[n] else c for n, c in enumerate(cells)]
        pieces = [*heading.split(), *(line for cell in cells for line in cell.plain.split("\n"))]
        needed = max(map(cell_len, pieces), default=1)
        is_text = all(isinstance(value, str) for value in values)
        columns.append(_Column(heading, cells, is_text, min(needed, width // 2 - GAP)))
    return columns


def _cell(cell: Datum, before_interval: str) -> Text:
    if isinstance(cell, Amount):
        interval = f"{before_interval}({cell.interval})" if cell.bounded else ""
        return Text.assemble(cell.text, (interval, "dim"))
    if isinstance(cell, str):
        return Text(printable(cell).replace(" (", f"{before_interval}("))
    return Text(f"{cell:,}")


def _grid(columns: list[_Column], padding: int = 1, *, is_spaced: bool = False) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", padding=(0, padding))
    grid.leading = int(is_spaced)  # Rows of several lines would run together.
    for column in columns:
        grid.add_column(
            Text(column.heading),
            justify="left" if column.is_text else "right",
            width=column.width,
            overflow="fold",
        )
    for row in zip(*(column.cells for column in columns), strict=True):
        grid.add_row(*row)
    return grid
