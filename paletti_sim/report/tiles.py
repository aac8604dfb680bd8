"""Drawing a scorecard. Each tile answers its question in words, so colour is never needed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.patches import Rectangle

from paletti_sim.report.canvas import Canvas, inches_of, lines_of
from paletti_sim.report.chart import Chart, Panel, Series, Tile
from paletti_sim.report.panels import INK, MUTED

# What A4 leaves between its margins, and the smallest type that is printed there.
PRINT_INCHES, SMALLEST_POINTS = 7.0, 8
_COLOURS = {"met": "#e3f1e3", "borderline": "#f7e5b0", "missed": "#efab8f", "open": "#e2e2e2"}
_HEADING_POINTS = 9
# In inches, as printed.
_LINE, _PADDING, _GAP, _LABELS, _NARROW_LABELS = 0.135, 0.04, 0.025, 0.95, 0.55


def lay_out(canvas: Canvas, chart: Chart) -> None:
    layout = _Layout(canvas)
    layout.columns(chart.panels[0])
    for panel in chart.panels:
        if any(tile.text for row in panel.series for tile in row.marks):
            layout.goal(panel)
        else:
            layout.notes(panel.title)
    layout.draw()


class _Layout:
    """Places things down a printed page. A wider canvas has the same layout enlarged, so that no
    type is too small when that is printed.
    """

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._scale = canvas, max(1, canvas.width / PRINT_INCHES)
        self._width, self._y = canvas.width / self._scale, canvas.headroom / self._scale
        self._y += _PADDING
        self._left = _LABELS if self._width > PRINT_INCHES * 0.8 else _NARROW_LABELS
        self._strokes: list[Callable[[], None]] = []

    def columns(self, panel: Panel) -> None:
        step = self._step(len(panel.labels))
        self._y += max(
            self._write(_lines(label, step - _PADDING), self._left + column * step + _PADDING)
            for column, label in enumerate(panel.labels)
        )

    def goal(self, panel: Panel) -> None:
        question, _, bound = panel.title.partition("\n")
        lines = lines_of(question, self._width, size=_HEADING_POINTS, bold=True)
        self._y += 2 * _PADDING
        height = self._write(lines, 0, size=_HEADING_POINTS, weight="bold")
        taken = inches_of(question, size=_HEADING_POINTS, bold=True)
        if taken + inches_of(f"  {bound}", size=SMALLEST_POINTS) < self._width:
            self._write(_lines(bound, self._width), self._width, color=MUTED, ha="right")
        else:
            self._y += height
            height = self._write(_lines(bound, self._width), 0, color=MUTED)
        self._y += height + _GAP
        for row in panel.series:
            self._row(row)

    def notes(self, text: str) -> None:
        self._y += 2 * _PADDING
        self._y += self._write(_lines(text, self._width), 0)

    def draw(self) -> None:
        self._canvas.set_height((self._y + _PADDING) * self._scale)
        for stroke in self._strokes:
            stroke()

    def _step(self, columns: int) -> float:
        return (self._width - self._left) / columns

    def _row(self, row: Series) -> None:
        step, label = self._step(len(row.marks)), _lines(row.name, self._left)
        texts = [_lines(tile.text, step - _GAP - 2 * _PADDING) for tile in row.marks]
        height = _LINE * max(map(len, [label, *texts])) + _PADDING
        self._write(label, 0, within=height)
        for column, (tile, lines) in enumerate(zip(row.marks, texts, strict=True)):
            left = self._left + column * step
            self._strokes.append(partial(self._fill, tile, left, self._y, step - _GAP, height))
            self._write(lines, left + _PADDING, within=height)
        self._y += height + _GAP

    def _write(self, lines: list[str], x: float, within: float = 0, **style: Any) -> float:
        """Write at the present depth, or centred `within` a height, and give the lines' own."""
        top = self._y + max(within - _LINE * len(lines), 0) / 2
        style["size"] = style.get("size", SMALLEST_POINTS) * self._scale
        for number, line in enumerate(lines):
            place = x * self._scale, (top + (number + 0.5) * _LINE) * self._scale
            self._strokes.append(partial(self._canvas.write, line, *place, **style))
        return _LINE * len(lines)

    def _fill(self, tile: Tile, left: float, top: float, width: float, height: float) -> None:
        figure = self._canvas.figure
        across, down = self._scale / self._canvas.width, self._scale / self._canvas.height
        box = Rectangle(
            (left * across, 1 - (top + height) * down),
            width * across,
            height * down,
            transform=figure.transFigure,
            facecolor=_COLOURS.get(tile.status, "none"),
            edgecolor=INK if tile.effect else "none",
            linewidth=0.9 * self._scale,
        )
        figure.add_artist(box)


def _lines(text: str, inches: float) -> list[str]:
    return lines_of(text, inches, size=SMALLEST_POINTS)
