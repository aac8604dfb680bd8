"""Drawing a heat map. Every cell states its figure and interval, so colour is never needed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch, Rectangle

from paletti_sim.report.content import Chart, Panel, Series
from paletti_sim.report.numbers import Amount
from paletti_sim.report.panels import INK
from paletti_sim.report.text import wrap

ROW_INCHES = 0.4

_NARROWEST_CELL_INCHES = 0.8
_CHARACTERS_AN_INCH = 14
# Light at both ends, so that dark text reads on every cell.
_BELOW, _EVEN, _ABOVE = "#e39468", "#f6f5f0", "#74a6d4"
_SCALE = LinearSegmentedColormap.from_list("around", [_BELOW, _EVEN, _ABOVE], N=255)
_FRAME: dict[str, Any] = {"fill": False, "edgecolor": INK, "linewidth": 1.2}


def key(chart: Chart) -> list[tuple[Artist, str]]:
    reference = chart.reference_name.lower()
    return [
        (Patch(color=_BELOW), f"Below {reference}"),
        (Patch(color=_ABOVE), f"Above {reference}"),
        (Patch(**_FRAME), chart.band_name),
    ]


def reach_of(chart: Chart) -> float:
    """The distance from the reference that gets the full colour. A small one stays pale."""
    distances = [1.0]
    for panel in chart.panels:
        middle = panel.reference or 0
        distances += [3 * abs(end - middle) for band in panel.bands for end in band or ()]
        distances += [abs(a.value - middle) for row in panel.series for a in row.amounts if a.known]
    return max(distances)


def in_parts(panels: Sequence[Panel], inches: float) -> tuple[Panel, ...]:
    """A map with too many columns for the width goes on below itself."""
    parts = []
    for panel in panels:
        columns = len(panel.labels)
        count = math.ceil(columns / max(1, int(inches / _NARROWEST_CELL_INCHES)))
        size = math.ceil(columns / count)
        for start in range(0, columns, size):
            cut = slice(start, start + size)
            rows = tuple(Series(row.name, row.amounts[cut]) for row in panel.series)
            title = f"{panel.title}, continued" if start else panel.title
            parts.append(replace(panel, title=title, labels=panel.labels[cut], series=rows))
    return tuple(parts)


def draw_heat(axes: Axes, panel: Panel, reach: float, inches: float) -> None:
    """A cell is framed if its whole interval is above the band."""
    for row, series in enumerate(panel.series):
        for column, amount in enumerate(series.amounts):
            distance = (amount.value - (panel.reference or 0)) / reach if amount.known else 0
            fill = _SCALE(0.5 + distance / 2)
            axes.add_patch(Rectangle((column, row), 1, 1, fc=fill, ec="white", linewidth=1.5))
            is_framed = any(band and amount.low > band[1] for band in panel.bands)
            if is_framed:
                axes.add_patch(Rectangle((column + 0.02, row + 0.05), 0.96, 0.9, **_FRAME))
            _write_cell(axes, column + 0.5, row + 0.5, amount, "bold" if is_framed else "normal")
    for column, lines in enumerate(_headers(panel, inches)):
        axes.text(column + 0.5, -0.15, "\n".join(lines), ha="center", va="bottom")
    axes.set_xlim(0, len(panel.labels))
    axes.set_ylim(len(panel.series), 0)
    axes.set_axis_off()


def header_lines(panel: Panel, inches: float) -> int:
    return max(map(len, _headers(panel, inches - 0.3)))


def _headers(panel: Panel, inches: float) -> list[list[str]]:
    room = int(inches / len(panel.labels) * _CHARACTERS_AN_INCH)
    return [wrap(label, room) for label in panel.labels]


def _write_cell(axes: Axes, x: float, y: float, amount: Amount, weight: str) -> None:
    centred: dict[str, Any] = {"ha": "center", "va": "center_baseline"}
    axes.text(x, y - 0.17 * amount.bounded, amount.text, size=9.5, weight=weight, **centred)
    if amount.bounded:
        axes.text(x, y + 0.2, amount.interval, size=7, **centred)
