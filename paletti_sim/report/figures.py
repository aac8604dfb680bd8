"""A chart: panels on a grid, laid out in inches so that the result never varies.

Matplotlib's constrained layout would be slower, and would still need every height worked out here.
"""

import io
import math
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Bbox

from paletti_sim.report import floors_on_pillars, panels, tiles
from paletti_sim.report.canvas import Canvas
from paletti_sim.report.chart import Chart, Panel
from paletti_sim.report.text import wrap

WIDE_INCHES = 8.4
NARROW_INCHES = 3.7
FRONT_INCHES = 12.0

_LINE = 0.17
_CHARACTERS_AN_INCH = 14
_MARK_INCHES = 0.11
_PLOT_HEIGHT = 1.65
BORDER = 0.25
_QUIET: dict[str, Any] = {"size": 8.5, "color": panels.MUTED}
_UPRIGHT: dict[str, Callable[..., None]] = {
    "dots": panels.draw_dots,
    "bars": panels.draw_bars,
    "curve": panels.draw_curve,
}
_READERS_FONTS = "-apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
_STYLE: dict[str, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "text.color": panels.INK,
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "paletti",
    "axes.axisbelow": True,
    "axes.edgecolor": panels.MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "xtick.color": panels.MUTED,
    "xtick.labelsize": 8.5,
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.color": panels.MUTED,
    "ytick.labelsize": 8.5,
    "ytick.major.size": 0,
}


@dataclass(frozen=True)
class Drawing:
    """A chart as SVG. `wide` and `narrow` go under a page's caption; `titled` stands alone."""

    wide: str
    narrow: str
    titled: str


@contextmanager
def house_style() -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # In SVG text stays text, so the reader's fonts supply any letters that matplotlib's lack.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def draw(chart: Chart, width: float = WIDE_INCHES) -> Drawing:
    with house_style():
        sheet = Sheet(chart, width)
        titled = sheet.titled_svg()
        return Drawing(sheet.cropped(titled), Sheet(chart, NARROW_INCHES).svg(), titled)


def figure_of(chart: Chart) -> Figure:
    """Draw a chart for a notebook, or for a user to change."""
    with house_style():
        title = wrap(chart.title, int(WIDE_INCHES * 10.5))
        sheet = Sheet(chart, WIDE_INCHES, headroom=0.23 * len(title) + 0.1)
        place = {"x": 0.02 / sheet.width, "y": 1 - 0.05 / sheet.height}
        sheet.figure.suptitle("\n".join(title), **place, ha="left", size=12, weight="bold")
        return sheet.figure


class Sheet(Canvas):
    """One layout of a chart."""

    def __init__(self, chart: Chart | None, width: float, headroom: float = 0) -> None:
        super().__init__(width, headroom)
        if chart and chart.kind == "tiles":
            self.chart = chart
            tiles.lay_out(self, chart)
        elif chart and chart.kind == "pillars":
            self.chart = chart
            floors_on_pillars.lay_out(self)
        elif chart:
            self._lay_out(chart, width)

    def _lay_out(self, chart: Chart, width: float) -> None:
        self.chart = chart
        narrow = width < WIDE_INCHES
        self.sideways = sideways = chart.kind == "rows"

        self.row_labels = self._row_labels(narrow) if sideways else []
        longest = max((len(line) for lines in self.row_labels for line in lines), default=0)
        self.gutter = longest / _CHARACTERS_AN_INCH + 0.1 if sideways else 0.0
        row_height = 0.1 + _LINE * max(map(len, self.row_labels), default=0)
        marks = max(len(panel.series) for panel in chart.panels)
        row_height = max(row_height, _MARK_INCHES * marks)
        self.plot_height = (
            len(self.row_labels) * row_height if sideways else _PLOT_HEIGHT * max(1, width / 10)
        )

        count = len(chart.panels)
        most = int((width - self.gutter) / 1.5) if count == 4 else int(width / 2)
        most = int(width / 4) if chart.kind == "heat" else most
        rows = math.ceil(count / (1 if narrow else min(most, int(width / 2.2 + 1))))
        columns = math.ceil(count / rows)
        self.cell_width = (width - self.gutter) / max(columns, 2 * (width > WIDE_INCHES))
        self.room = int(self.cell_width * _CHARACTERS_AN_INCH) - 2
        self.heading = 0.16 + _LINE * max(len(self._heading(panel)) for panel in chart.panels)
        self.across = wrap(chart.across, self.room) if chart.across else []
        cell_height = self.heading + self.plot_height + 0.4 + _LINE * len(self.across)

        key = [(handle, wrap(name, 24)) for handle, name in self._key()]
        key_columns = int(width / 1.8)
        tallest = max((len(lines) for _, lines in key), default=0)
        top = self.headroom + math.ceil(len(key) / key_columns) * (0.07 + 0.15 * tallest) + 0.08
        self.set_height(top + rows * cell_height - 0.08)
        if key:
            self._draw_key(key, key_columns)
        for index, panel in enumerate(chart.panels):
            row, column = divmod(index, columns)
            self._draw_panel(panel, self.gutter + column * self.cell_width, top + row * cell_height)
            if column == 0:
                self._draw_row_labels(top + row * cell_height + self.heading, row_height)

    def svg(self, box: Bbox | None = None) -> str:
        out = io.StringIO()
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        self.figure.savefig(out, format="svg", bbox_inches=box, metadata=blank)
        svg = out.getvalue()
        svg = svg[svg.index("<svg") :]
        svg = re.sub(r"""(style="[^"]*?)'DejaVu Sans'""", rf"\1{_READERS_FONTS}", svg)
        return re.sub(r"(?m)^ +| +$", "", svg)

    def titled_svg(self) -> str:
        title = wrap(self.chart.title, int(self.width * 10.5))
        caption = wrap(self.chart.caption, int(self.width * 15.5))
        above, below = 0.23 * len(title) + 0.05, _LINE * len(caption) + 0.05
        for number, line in enumerate(title):
            self.write(line, 0, 0.23 * number + 0.08 - above, size=12, weight="bold")
        for number, line in enumerate(caption):
            self.write(line, 0, self.height + _LINE * number + 0.13, **_QUIET)
        page = Bbox.from_extents(0, -below, self.width, self.height + above)
        self._top = above + BORDER
        return self.svg(page.padded(BORDER))

    def cropped(self, titled_svg: str) -> str:
        """Cut the title and the caption off, which is much quicker than drawing the rest again."""
        x, y, w, h = (f"{72 * each:g}" for each in (BORDER, self._top, self.width, self.height))
        size = f'width="{w}pt" height="{h}pt" viewBox="{x} {y} {w} {h}"'
        return re.sub(r'width="\S+" height="\S+" viewBox="[^"]+"', size, titled_svg, count=1)

    def _row_labels(self, narrow: bool) -> list[list[str]]:
        first = self.chart.panels[0]
        return [wrap(label, 22 if narrow else 34) for label in first.labels]

    def _heading(self, panel: Panel) -> list[str]:
        return [*wrap(panel.title, self.room), *wrap(panel.unit, self.room + 4)]

    def _key(self) -> list[tuple[Artist, str]]:
        chart = self.chart
        if chart.kind == "heat":
            return []
        series = max((panel.series for panel in chart.panels), key=len)
        key: list[tuple[Artist, str]] = [
            (Line2D([], [], linestyle="", **panels.mark_style(index)), one.name)
            for index, one in enumerate(series)
            if one.name
        ]
        if chart.reference_name:
            key.append((Line2D([], [], **panels.REFERENCE), chart.reference_name))
        if chart.band_name:
            key.append((Patch(color=panels.BAND), chart.band_name))
        return key

    def _draw_key(self, key: list[tuple[Artist, list[str]]], columns: int) -> None:
        self.figure.legend(
            [handle for handle, _ in key],
            ["\n".join(lines) for _, lines in key],
            loc="upper left",
            bbox_to_anchor=(0, 1 - self.headroom / self.height),
            bbox_transform=self.figure.transFigure,
            ncols=columns,
            frameon=False,
            fontsize=8.5,
            borderaxespad=0,
            borderpad=0.2,
            columnspacing=0.8,
            handlelength=1.6,
            handletextpad=0.5,
        )

    def _draw_panel(self, panel: Panel, left: float, top: float) -> None:
        sideways = self.sideways
        inset = 0.12 if sideways else 0.8 if self.chart.down else 0.45
        width = self.cell_width - inset - 0.17
        bottom = top + self.heading + self.plot_height
        axes = self.add_axes(left + inset, top + self.heading, width, self.plot_height)
        span = panels.span_of(panel, self.chart)
        if self.chart.kind == "heat":
            panels.draw_heat(axes, panel, width)
            axes.set_ylabel("\n".join(wrap(self.chart.down, 26)), **_QUIET)
        elif sideways:
            panels.draw_rows(axes, panel, span)
        else:
            _UPRIGHT[self.chart.kind](axes, panel, span, width)
        if not any(amount.known for series in panel.series for amount in series.amounts):
            centre = (left + inset + width / 2, bottom - self.plot_height / 2)
            blank = {"color": "white", "pad": 2}
            self.write("Nothing to count", *centre, **_QUIET, ha="center", bbox=blank)

        start, bold = left + (inset if sideways else 0.02), len(wrap(panel.title, self.room))
        for number, line in enumerate(self._heading(panel)):
            look: dict[str, Any] = {"size": 9.5, "weight": "bold"} if number < bold else _QUIET
            self.write(line, start, top + 0.15 + _LINE * number, **look)
        for number, line in enumerate(self.across):
            place = (left + inset + width / 2, bottom + 0.36 + _LINE * number)
            self.write(line, *place, ha="center", **_QUIET)

    def _draw_row_labels(self, top: float, row_height: float) -> None:
        for row, lines in enumerate(self.row_labels):
            first = top + (row + 0.5) * row_height - (len(lines) - 1) * 0.075
            for number, line in enumerate(lines):
                self.write(line, 0.02, first + 0.15 * number, size=9)
