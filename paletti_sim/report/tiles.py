"""Drawing a scorecard. The worse a tile, the darker and bolder, so colour is never needed."""

from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from paletti_sim.questions.finding import Statement
from paletti_sim.report.canvas import Canvas
from paletti_sim.report.chart import Chart, Panel
from paletti_sim.report.panels import INK
from paletti_sim.report.templating import Sentences

_ROW_INCHES, _LINE_INCHES = 0.27, 0.135
_GUTTER_INCHES, _HEADER_INCHES = 1.9, 0.7

_COLOURS = {"met": "#e9f3e9", "borderline": "#f3dc9b", "missed": "#e8926f", "open": "#d9d9d9"}
_FRAMES: dict[str, Any] = {"mends": "solid", "harms": "dashed"}


def lay_out(canvas: Canvas, chart: Chart) -> None:
    rows = chart.panels[0].series
    plot = len(rows) * (_ROW_INCHES + 2 * _LINE_INCHES)
    canvas.set_height(canvas.headroom + 0.3 + len(chart.panels) * (_HEADER_INCHES + plot))
    place = (0, 1 - canvas.headroom / canvas.height)
    handles, names = zip(*key(chart), strict=True)
    canvas.figure.legend(handles, names, loc="upper left", bbox_to_anchor=place, ncols=6)
    for number, panel in enumerate(chart.panels):
        top = canvas.headroom + 0.3 + number * (_HEADER_INCHES + plot) + _HEADER_INCHES
        width = canvas.width - _GUTTER_INCHES
        canvas.write(panel.title, 0, top - 0.2, weight="bold")
        draw_tiles(canvas.add_axes(_GUTTER_INCHES, top, width, plot), panel, width)
        for row, series in enumerate(rows):
            canvas.write(series.name, 0, top + (row + 0.5) * plot / len(rows))


def key(chart: Chart) -> list[tuple[Artist, str]]:
    tiles = [tile for panel in chart.panels for row in panel.series for tile in row.marks]
    fills: list[tuple[Artist, str]] = [
        (Patch(color=colour), Sentences()(Statement(f"cell.status.{status}")))
        for status, colour in _COLOURS.items()
        if any(tile.status == status for tile in tiles)
    ]
    return fills + [
        (
            Patch(fill=False, edgecolor=INK, linestyle=style),
            Sentences()(Statement(f"cell.frame.{effect}")),
        )
        for effect, style in _FRAMES.items()
        if any(tile.effect == effect for tile in tiles)
    ]


def draw_tiles(axes: Axes, panel: Panel, inches: float) -> None:
    for row, series in enumerate(panel.series):
        for column, tile in enumerate(series.marks):
            colour = _COLOURS.get(tile.status, "#fafafa")
            axes.add_patch(Rectangle((column, row), 1, 1, fc=colour, ec="white", linewidth=1.5))
            if style := _FRAMES.get(tile.effect):
                corner = (column + 0.03, row + 0.08)
                axes.add_patch(Rectangle(corner, 0.94, 0.84, fill=False, ec=INK, linestyle=style))
            place = (column + 0.5, row + 0.5)
            longest = max(map(len, tile.text.split("\n"))) or 1
            size = min(9, 108 * inches / len(panel.labels) / longest)
            weight = "bold" if tile.status == "missed" else "normal"
            axes.text(
                *place, tile.text, size=size, weight=weight, ha="center", va="center", linespacing=1
            )
    for column, label in enumerate(panel.labels):
        axes.text(column + 0.5, -0.15, label.replace(" ", "\n"), size=8.5, ha="center", va="bottom")
    axes.set_xlim(0, len(panel.labels))
    axes.set_ylim(len(panel.series), 0)
    axes.set_axis_off()
