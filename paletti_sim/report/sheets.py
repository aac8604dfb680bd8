"""A table as CSV or as a DataFrame: plain numbers, with the ends of each interval apart.

The CSV is not written by pandas, which is slow to load and would be no quicker.
"""

import csv
import io
import math
from typing import TYPE_CHECKING

from paletti_sim.report.content import DataTable, Datum
from paletti_sim.report.numbers import Amount
from paletti_sim.report.text import spreadsheet_text
from paletti_sim.scenario.text import show_value

if TYPE_CHECKING:
    import pandas as pd


def table_csv(table: DataTable) -> str:
    heading, rows = _spread_out(table)
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(map(spreadsheet_text, heading))
    writer.writerows(map(_field, row) for row in rows)
    # Without the mark, Excel would read other letters in the system's own alphabet.
    return "\N{BYTE ORDER MARK}" * (not sheet.getvalue().isascii()) + sheet.getvalue()


def table_frame(table: DataTable) -> "pd.DataFrame":
    import pandas as pd

    heading, rows = _spread_out(table)
    return pd.DataFrame([[None if v == "" else v for v in row] for row in rows], columns=heading)


def _spread_out(table: DataTable) -> tuple[list[str], list[list[str | float]]]:
    """Give each column of estimates two more, for the ends of their intervals."""
    estimated = [
        any(_is_estimate(row[index]) for row in table.rows) for index in range(len(table.columns))
    ]
    heading: list[str] = []
    for title, has_interval in zip(table.columns, estimated, strict=True):
        heading += [title, f"{title}: low", f"{title}: high"] if has_interval else [title]
    cells = (zip(row, estimated, strict=True) for row in table.rows)
    return heading, [[value for each in row for value in _values(*each)] for row in cells]


def _is_estimate(cell: Datum) -> bool:
    return isinstance(cell, Amount) and not cell.plain


def _values(cell: Datum, has_interval: bool) -> list[str | float]:
    values: list[str | float] = (
        [float(cell.value), float(cell.low), float(cell.high)]
        if isinstance(cell, Amount)
        else [cell, "", ""]
    )
    return values if has_interval else values[:1]


def _field(value: str | float) -> str:
    if isinstance(value, float):
        return f"{value:.10g}" if math.isfinite(value) else ""
    return spreadsheet_text(value) if isinstance(value, str) else show_value(value)
