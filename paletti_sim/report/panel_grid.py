"""A chart's panels on a grid, with their headings, their labels and a key for what has no room."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from paletti_sim.questions.finding import Statement
from paletti_sim.report import panels
from paletti_sim.report.canvas import LINE_INCHES, Canvas, KeyEntry, inches_of, lines_of
from paletti_sim.report.chart import Chart, Panel
from paletti_sim.report.numbers import Amount
from paletti_sim.report.panels import INK, MUTED, Frame
from paletti_sim.report.templating import say

_DRAW: dict[str, Callable[[Frame, Panel], None]] = {
    "bars": panels.draw_bars,
    "curve": panels.draw_curve,
    "dots": panels.draw_dots,
    "heat": panels.draw_heat,
    "rows": panels.draw_rows,
}
# In inches.
_PLOT_HEIGHT, _LEAST_PLOT_WIDTH, _SCALE, _GAP = 1.7, 1.45, 0.55, 0.2
_WIDEST_NAME, _WIDEST_ROW_LABEL, _WIDEST_PLACE, _WIDEST_PLOT = 0.8, 2.7, 1.7, 6
_LEAST_PLACE, _LEAST_CELL = 0.5, 1.9
_MOST_NAMED_PLACES = 8


class _Cell(NamedTuple):
    panel: Panel
    width: float
    plot_width: float


def lay_out(canvas: Canvas, chart: Chart) -> None:
    grid = _Grid(canvas, chart, has_bars=chart.kind == "bars")
    if chart.kind in ("bars", "dots") and grid.least_width > canvas.width:
        # Labels that do not fit side by side do fit under each other.
        grid = _Grid(canvas, replace(chart, kind="rows"), has_bars=chart.kind == "bars")
    grid.draw()


class _Grid:
    """A cell holds a plot, with a margin on its `left` for a scale and on its `right` for names."""

    def __init__(self, canvas: Canvas, chart: Chart, *, has_bars: bool) -> None:
        self.canvas, self.chart, self.is_sideways = canvas, chart, chart.kind == "rows"
        self.has_bars = has_bars or (self.is_sideways and chart.from_zero)
        self.shares_unit = len({panel.unit for panel in chart.panels}) == 1
        self.series = list(dict.fromkeys(s.name for p in chart.panels for s in p.series))

        is_upright = chart.kind in ("bars", "dots", "curve")
        self.names_series = chart.kind == "curve" and all(
            0 < inches_of(name) <= _WIDEST_NAME for name in self.series
        )
        self.names_reference = is_upright and 0 < inches_of(chart.reference_name) <= _WIDEST_NAME
        self.label_room = min(_WIDEST_ROW_LABEL, 0.42 * canvas.width)
        # A figure over a bar, or among many series, could be taken for its neighbour's.
        has_column = self.is_sideways and (self.has_bars or len(self.series) > 2)
        self.column = has_column * (1.15 * max(map(panels.widest_figure, chart.panels)) + 0.04)
        self.left, self.right = self._margins()
        self.figures_height = LINE_INCHES * (chart.kind == "bars")
        # Panels with the same rows have them written once, in a gutter.
        self.gutter = 0.0
        if self.is_sideways and len({panel.labels for panel in chart.panels}) == 1:
            self.gutter, self.left = self.left - self.column - 0.12, self.column + 0.12
        self.least_width = self.left + max(map(self._least_plot, chart.panels)) + self.right

        count, room = len(chart.panels), canvas.width - self.gutter
        margins, least = self.left + self.right, [*map(self._least_plot, chart.panels)]
        has_places = chart.kind in ("bars", "dots")
        places = [len(panel.labels) if has_places else 1 for panel in chart.panels]
        place = (room - count * margins) / sum(places)
        # In one line, a panel with more bars is wider, so that all bars are alike.
        fits = all(n * place >= own for n, own in zip(places, least, strict=True))
        if has_places and fits and room >= count * _LEAST_CELL:
            self.columns, cells = count, [margins + n * place for n in places]
        else:
            rows = math.ceil(count / max(1, int(room / max(self.least_width, _LEAST_CELL))))
            self.columns = math.ceil(count / rows)
            cells = [room / self.columns] * count
        widest = _WIDEST_PLACE if has_places else _WIDEST_PLOT
        self.cells = [
            _Cell(panel, cell, min(cell - margins, n * widest))
            for panel, cell, n in zip(chart.panels, cells, places, strict=True)
        ]

    def draw(self) -> None:
        canvas, every = self.canvas, self.cells
        rows = [every[start : start + self.columns] for start in range(0, len(every), self.columns)]
        heights = [[max(own) for own in zip(*map(self._heights, row), strict=True)] for row in rows]
        key = self._key()
        top = canvas.headroom + canvas.key_height(key) + 0.04
        canvas.set_height(top + sum(map(sum, heights)) + 0.14 * (len(rows) - 1))
        canvas.draw_key(key, canvas.headroom + 0.02, color=MUTED)
        for row, (heading, plot, foot) in zip(rows, heights, strict=True):
            corner = self.gutter
            for cell in row:
                self._draw_cell(cell, corner, top, heading, plot)
                corner += cell.width
            top += heading + plot + foot + 0.14

    def _margins(self) -> tuple[float, float]:
        chart = self.chart
        if self.is_sideways:
            labels = {label for panel in chart.panels for label in panel.labels}
            lines = (line for label in labels for line in lines_of(label, self.label_room))
            widest = max(map(inches_of, lines), default=0)
            return widest + self.column + 0.2, _GAP
        if chart.kind == "heat":
            down = LINE_INCHES * len(lines_of(chart.down, _PLOT_HEIGHT))
            return down + max(map(inches_of, self.series)) + 0.2, _GAP
        names = [chart.reference_name] * self.names_reference
        names += [panels.marked(name, 0) for name in self.series] * self.names_series
        left = 0.02 if chart.kind == "bars" else _SCALE
        return left, max(map(inches_of, names), default=0) + _GAP

    def _least_plot(self, panel: Panel) -> float:
        kind = self.chart.kind
        if self.is_sideways or panel.positions:
            return _LEAST_PLOT_WIDTH - self.column if self.is_sideways else 1.2 * _LEAST_PLOT_WIDTH
        words = [word for label in panel.labels for word in label.split()]
        place = max(map(inches_of, words), default=0)
        if kind == "dots":
            place = max(place, 0.15 * len(panel.series))
        if kind in ("bars", "heat"):
            bars = len(panel.series) * 1.25 if kind == "bars" else 1
            place = max(place, bars * panels.widest_figure(panel))
        if kind in ("bars", "dots"):
            return len(panel.labels) * max(place + 0.06, _LEAST_PLACE)
        return max(1.2 * _LEAST_PLOT_WIDTH, len(panel.labels) * (place + 0.06))

    def _key(self) -> list[KeyEntry]:
        chart = self.chart
        key: list[KeyEntry] = [({}, chart.panels[0].unit * self.shares_unit)]
        if self.is_sideways and chart.across:
            key.append(({}, say(Statement("views.rows", name=chart.across))))
        if chart.kind != "heat":
            series = max((panel.series for panel in chart.panels), key=len)
            for index, each in enumerate(() if self.names_series else series):
                mark = panels.mark_style(index) | {"linestyle": ""}
                key.append((panels.bar_style(index) if self.has_bars else mark, each.name))
            key += [
                (panels.REFERENCE, "" if self.names_reference else chart.reference_name),
                (panels.bar_style(0) | {"color": panels.BAND}, chart.band_name),
                (self._line_sample(), chart.line_name),
            ]
        return [entry for entry in key if entry[1].strip()]

    def _line_sample(self) -> dict[str, object]:
        if self.is_sideways:
            return panels.SPREAD
        return {"color": INK, "linestyle": "", "marker": "|", "markersize": 11, "mew": 1.1}

    def _heading(self, cell: _Cell) -> tuple[list[str], list[str]]:
        panel = cell.panel
        room = cell.width - 0.15 - (self.left - self.column if self.is_sideways else 0)
        unit = "" if self.shares_unit else panel.unit
        return lines_of(panel.title, room, bold=True, size=10.5), lines_of(unit, room)

    def _labels(self, cell: _Cell) -> list[list[str]]:
        """Wrap the labels that the grid writes. A number line and a heat map have their own."""
        panel = cell.panel
        if self.is_sideways:
            return [lines_of(label, self.label_room) for label in panel.labels]
        if panel.positions or self.chart.kind == "heat":
            return []
        room, step = cell.plot_width / len(panel.labels), 1
        if self.chart.kind == "curve" and len(panel.labels) > _MOST_NAMED_PLACES:
            step = panels.label_step(panel.labels, cell.plot_width)
        return [
            [] if place % step else lines_of(label, step * room - 0.04)
            for place, label in enumerate(panel.labels)
        ]

    def _heights(self, cell: _Cell) -> tuple[float, float, float]:
        """Of its heading, its plot and what is under that."""
        panel = cell.panel
        heading = LINE_INCHES * sum(map(len, self._heading(cell))) + 0.1
        lines = max([1, *map(len, self._labels(cell))])
        across = LINE_INCHES * len(lines_of(self.chart.across, cell.plot_width + _GAP))
        if self.is_sideways:
            mark = 0.21 + 0.06 * self.has_bars if self.column else 0.36
            row = max(LINE_INCHES * lines + 0.06, mark * len(panel.series))
            return heading, row * len(panel.labels), 0.28
        squares = min(len(panel.series), panels.MOST_FIGURES_DOWN) * (self.chart.kind == "heat")
        foot = 0.12 + self.figures_height + LINE_INCHES * lines + across
        return heading, max(_PLOT_HEIGHT, 0.22 * squares) - self.figures_height, foot

    def _draw_cell(
        self, cell: _Cell, corner: float, top: float, heading: float, height: float
    ) -> None:
        canvas, chart, (panel, _, width) = self.canvas, self.chart, cell
        left, (title, unit) = corner + self.left, self._heading(cell)
        start = left - self.column if self.is_sideways else corner + 0.02
        canvas.write_lines(title, start, top + 0.02, weight="bold", size=10.5)
        canvas.write_lines(unit, start, top + 0.04 + LINE_INCHES * len(title), color=MUTED)

        top, (low, high) = top + heading, panels.span_of(panel, chart)
        if chart.kind in ("bars", "dots"):
            high += 0.06 * (high - low)  # for what is written above the highest mark
        axes = canvas.add_axes(left, top, width, height)
        frame = Frame(axes, width, height, (low, high), self.has_bars, bool(self.column))
        _DRAW[chart.kind](frame, panel)
        if chart.down:
            axes.set_ylabel("\n".join(lines_of(chart.down, _PLOT_HEIGHT)), color=MUTED)
        if not any(amount.known for series in panel.series for amount in series.amounts):
            nothing, blank = say(Statement("views.nothing")), {"color": "white", "pad": 2}
            centre = (left + width / 2, top + height / 2)
            canvas.write(nothing, *centre, color=MUTED, ha="center", bbox=blank)

        labels = self._labels(cell)
        if not self.is_sideways:
            self._write_under(labels, left, width, top + height + self.figures_height + 0.07)
            self._write_names(panel, frame, left + width + 0.06, top)
        elif not (self.gutter and corner > self.gutter):
            for row, lines in enumerate(labels):
                first = top + (row + 0.5) * height / len(labels) - LINE_INCHES * len(lines) / 2
                canvas.write_lines(lines, corner - self.gutter + 0.02, first)

    def _write_under(
        self, labels: Sequence[list[str]], left: float, width: float, top: float
    ) -> None:
        for place, lines in enumerate(labels):
            middle = left + (place + 0.5) * width / len(labels)
            self.canvas.write_lines(lines, middle, top, ha="center")
        top += LINE_INCHES * max([1, *map(len, labels)]) + 0.04
        across = lines_of(self.chart.across, width + _GAP)
        self.canvas.write_lines(across, left + width / 2, top, ha="center", color=MUTED)

    def _write_names(self, panel: Panel, frame: Frame, x: float, top: float) -> None:
        """Name lines where they end, and push names apart that would overlap."""
        names: list[tuple[float, list[str], str]] = []
        if self.names_reference and panel.reference is not None:
            is_share = any(a.unit == "%" for series in panel.series for a in series.amounts)
            figure = [Amount(panel.reference, unit="%").on_chart] * is_share
            names.append((panel.reference, [self.chart.reference_name, *figure], INK))
        for index, series in enumerate(panel.series if self.names_series else ()):
            if known := [amount.value for amount in series.amounts if amount.known]:
                name, colour = panels.marked(series.name, index), panels.mark_style(index)["color"]
                names.append((known[-1], [name], colour))
        (low, high), free = frame.span, 0.0
        needed = LINE_INCHES * sum(len(lines) for _, lines, _ in names)
        for value, lines, colour in sorted(names, reverse=True):
            wanted = frame.height * (high - value) / (high - low) - LINE_INCHES / 2
            down = max(free, min(wanted, frame.height - needed))
            self.canvas.write_lines(lines, x, top + down, color=colour)
            free, needed = down + LINE_INCHES * len(lines), needed - LINE_INCHES * len(lines)
