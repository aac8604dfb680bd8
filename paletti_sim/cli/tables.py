"""Tables that fit a terminal. One that is too wide is split, so no number is ever broken."""

from dataclasses import dataclass, replace

from rich import box
from rich.cells import cell_len
from rich.table import Table as Grid
from rich.text import Text

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import Cell, Table
from paletti_sim.scenario.text import printable

# The padding and the rule between two columns.
GAP = 3
# A heading up to this long stays on one line, even above narrow cells.
SHORT_HEADING = 16


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: list[Text]
    is_text: bool
    width: int


def lay_out(table: Table, width: int) -> list[Grid]:
    """As many grids as it takes, each starting with the table's first column."""
    columns = [_column(table, index, width // 2 - GAP) for index in range(len(table.columns))]
    roomy = [replace(one, width=max(one.width, cell_len(one.heading))) for one in columns]
    if _fits(roomy, width):
        return [_grid(roomy)]
    first, *others = columns
    parts = [[first]]
    for column in others:
        if len(parts[-1]) > 1 and not _fits([*parts[-1], column], width):
            parts.append([first])
        parts[-1].append(column)
    return [_grid(part) for part in parts]


def _fits(columns: list[_Column], width: int) -> bool:
    return sum(column.width + GAP for column in columns) <= width


def _column(table: Table, index: int, widest: int) -> _Column:
    heading = printable(table.columns[index])
    values = [row[index] for row in table.rows]
    cells = [_cell(value) for value in values]
    if index == 0:  # A label is not repeated down the rows that share it.
        cells = [Text() if n and values[n - 1] == values[n] else c for n, c in enumerate(cells)]
    needs = [cell.cell_len for cell in cells] + [cell_len(word) for word in heading.split()]
    width = min(max([*needs, min(cell_len(heading), SHORT_HEADING)]), widest)
    return _Column(heading, cells, all(isinstance(value, str) for value in values), width)


def _cell(cell: Cell) -> Text:
    if isinstance(cell, Amount):
        return Text.assemble(cell.text, (f" ({cell.interval})" if cell.bounded else "", "dim"))
    return Text(f"{cell:,}" if isinstance(cell, int) else printable(cell))


def _grid(columns: list[_Column]) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim")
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
