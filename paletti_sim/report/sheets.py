"""A table as CSV: plain numbers, with the ends of each interval in columns of their own."""

import csv
import io
import math

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import Cell, Table
from paletti_sim.report.text import spreadsheet_text


def table_csv(table: Table) -> str:
    estimated = [
        any(_is_estimate(row[index]) for row in table.rows) for index in range(len(table.columns))
    ]
    heading: list[str] = []
    for title, has_interval in zip(table.columns, estimated, strict=True):
        heading += [title, f"{title}: low", f"{title}: high"] if has_interval else [title]

    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(map(spreadsheet_text, heading))
    for row in table.rows:
        cells = zip(row, estimated, strict=True)
        writer.writerow(field for cell, wide in cells for field in _fields(cell, wide))
    return sheet.getvalue()


def _is_estimate(cell: Cell) -> bool:
    return isinstance(cell, Amount) and not cell.plain


def _fields(cell: Cell, has_interval: bool) -> list[str]:
    if isinstance(cell, Amount):
        numbers = (cell.value, cell.low, cell.high) if has_interval else (cell.value,)
        return [f"{number:.6g}" if math.isfinite(number) else "" for number in numbers]
    field = spreadsheet_text(cell) if isinstance(cell, str) else str(cell)
    return [field, "", ""] if has_interval else [field]
