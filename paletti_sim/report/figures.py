"""A chart: panels on a grid, laid out in inches so that the result never varies.

Matplotlib's constrained layout would be slower, and would still need every height worked out here.
"""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from paletti_sim.report import floors_on_pillars, panel_grid, panels, tiles
from paletti_sim.report.canvas import LINE_INCHES, TYPE_POINTS, Canvas, lines_of
from paletti_sim.report.chart import Chart

WIDE_INCHES = 8.4
NARROW_INCHES = 3.7
FRONT_INCHES = 12.0

BORDER = 0.25
_TITLE: dict[str, Any] = {"size": 13, "bold": True}
_TITLE_LINE_INCHES = 0.25
_READERS_FONTS = "-apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
_STYLE: dict[str, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": TYPE_POINTS,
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
    "xtick.labelsize": TYPE_POINTS,
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.color": panels.MUTED,
    "ytick.labelsize": TYPE_POINTS,
    "ytick.major.size": 0,
}


@dataclass(frozen=True)
class Drawing:
    """A chart as SVG. `wide` and `narrow` go under a page's caption; `titled` stands alone."""

    wide: str
    narrow: str
    titled: str
    printed: str = ""  # for paper, if `wide` would have to shrink too far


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
        printed = Sheet(chart, WIDE_INCHES).svg() if width > WIDE_INCHES else ""
        return Drawing(sheet.cropped(titled), Sheet(chart, NARROW_INCHES).svg(), titled, printed)


def figure_of(chart: Chart) -> Figure:
    """Draw a chart for a notebook, or for a user to change."""
    with house_style():
        title = lines_of(chart.title, WIDE_INCHES, **_TITLE)
        sheet = Sheet(chart, WIDE_INCHES, headroom=_TITLE_LINE_INCHES * len(title) + 0.1)
        place = {"x": 0.02 / sheet.width, "y": 1 - 0.05 / sheet.height}
        sheet.figure.suptitle("\n".join(title), **place, ha="left", size=13, weight="bold")
        return sheet.figure


class Sheet(Canvas):
    """One layout of a chart."""

    def __init__(self, chart: Chart | None, width: float, headroom: float = 0) -> None:
        super().__init__(width, headroom)
        if chart is None:
            return
        self.chart = chart
        if chart.kind == "tiles":
            tiles.lay_out(self, chart)
        elif chart.kind == "pillars":
            floors_on_pillars.lay_out(self)
        else:
            panel_grid.lay_out(self, chart)

    def svg(self, box: Bbox | None = None) -> str:
        out = io.StringIO()
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        self.figure.savefig(out, format="svg", bbox_inches=box, metadata=blank)
        svg = out.getvalue()
        svg = svg[svg.index("<svg") :]
        svg = re.sub(r"""(style="[^"]*?)'DejaVu Sans'""", rf"\1{_READERS_FONTS}", svg)
        return re.sub(r"(?m)^ +| +$", "", svg)

    def titled_svg(self) -> str:
        title = lines_of(self.chart.title, self.width, **_TITLE)
        caption = lines_of(f"{self.chart.caption} {self.chart.source}".strip(), self.width)
        above, below = _TITLE_LINE_INCHES * len(title) + 0.08, LINE_INCHES * len(caption) + 0.05
        for number, line in enumerate(title):
            top = _TITLE_LINE_INCHES * number + 0.08 - above
            self.write(line, 0.02, top, size=_TITLE["size"], weight="bold")
        self.write_lines(caption, 0.02, self.height + 0.06, color=panels.MUTED)
        page = Bbox.from_extents(0, -below, self.width, self.height + above)
        self._top = above + BORDER
        return self.svg(page.padded(BORDER))

    def cropped(self, titled_svg: str) -> str:
        """Cut the title and the caption off, which is much quicker than drawing the rest again."""
        x, y, w, h = (f"{72 * each:g}" for each in (BORDER, self._top, self.width, self.height))
        size = f'width="{w}pt" height="{h}pt" viewBox="{x} {y} {w} {h}"'
        return re.sub(r'width="\S+" height="\S+" viewBox="[^"]+"', size, titled_svg, count=1)
