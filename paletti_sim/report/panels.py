"""Drawing one panel of a chart. Series differ in shape and fill, so colour is never needed."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from paletti_sim.questions.finding import Statement
from paletti_sim.report.canvas import LINE_INCHES, inches_of
from paletti_sim.report.chart import Chart, Panel
from paletti_sim.report.numbers import MINUS, Amount
from paletti_sim.report.templating import say

Span = tuple[float, float]

INK = "#1f2428"
MUTED = "#59626a"
GRID = "#e4e4e0"
BAND = "#d3e8d3"
BAR = "#b3c8db"
REFERENCE: dict[str, Any] = {"color": INK, "linewidth": 0.8, "linestyle": (0, (4, 2))}
SPREAD: dict[str, Any] = {"color": INK, "linewidth": 1.1}
MOST_FIGURES_DOWN = 9

_MARKS = (
    ("o", "#1d4e79", True),
    ("D", "#a8431f", False),
    ("s", "#2f6b3c", True),
    ("^", "#5d4a86", False),
)
# From pale to dark and back, so that neighbours differ in grey too.
_FILLS = (BAR, "#3f739f", "#ecd9b0", "#b9694a")
_SIDES: dict[int, dict[str, Any]] = {
    1: {"facecolor": "#3f739f"},
    -1: {"facecolor": "#fbe9df", "edgecolor": "#a8431f", "linewidth": 1},
}
_IN_COLUMN: dict[str, Any] = {"ha": "right", "va": "center_baseline", "weight": "bold"}
_UNDER_BAR: dict[str, Any] = {"ha": "center", "va": "top", "weight": "bold"}
_WIDEST_BAR_INCHES = 0.72
_NUDGE_INCHES = 0.04


@dataclass(frozen=True)
class Frame:
    """Where a panel is drawn: its axes, their size in inches, and the ends of their scale."""

    axes: Axes
    width: float
    height: float
    span: Span
    has_bars: bool = False
    has_column: bool = False  # whether the figures of rows stand in a column, and not over marks


def marked(name: str, index: int) -> str:
    """Put a series' mark before its name."""
    return f"{'●◇■△'[index % len(_MARKS)]} {name}"


def bar_style(index: int) -> dict[str, Any]:
    return {"color": _FILLS[index % len(_FILLS)], "linewidth": 8, "solid_capstyle": "butt"}


def mark_style(index: int) -> dict[str, Any]:
    marker, colour, filled = _MARKS[index % len(_MARKS)]
    return {
        "marker": marker,
        "markersize": 4.8 if marker == "o" else 4.2,
        "color": colour,
        "markerfacecolor": colour if filled else "white",
        "markeredgewidth": 1.1,
        "clip_on": False,
    }


def draw_rows(frame: Frame, panel: Panel) -> None:
    """Labels run down the side (the grid writes them) and amounts across."""
    axes, count = frame.axes, len(panel.labels)
    height = count / max(len(panel.bands), 1)
    for row, band in enumerate(panel.bands):
        if band:
            ends = (row * height - 0.5, (row + 1) * height - 0.5)
            axes.fill_betweenx(
                ends, *band, color=BAND if panel.is_goal else GRID, linewidth=0, zorder=0
            )
    if panel.reference is not None:
        axes.axvline(panel.reference, **REFERENCE)
    if panel.series[1:] or not frame.has_bars:
        between, start = np.arange(1, count) - 0.5, -0.45 * frame.has_column / frame.width
        across = axes.get_yaxis_transform()
        axes.hlines(between, start, 1, GRID, transform=across, lw=0.8, clip_on=False)
    step, inch = 0.9 / len(panel.series), count / frame.height
    drop = 0 if frame.has_column else 0.07 * inch
    for index, series in enumerate(panel.series):
        places, style = [at + drop for at in _dodged(panel, index, step)], mark_style(index)
        values = [amount.value for amount in series.amounts]
        if frame.has_bars:
            axes.barh(places, values, 0.17 * inch, color=bar_style(index)["color"])
        else:
            axes.plot(values, places, linestyle="", zorder=4, **style)
        ink = INK if frame.has_bars else style["color"]
        axes.hlines(places, *_ends(series.amounts), ink, linewidth=1.2, zorder=3)
        for place, amount in zip(places, series.amounts, strict=True):
            if not frame.has_column:
                _write_on_top(frame, amount, place - 0.16 * inch, panel.reference)
            elif amount.known:
                at, across = (-0.06 / frame.width, place), axes.get_yaxis_transform()
                axes.text(*at, amount.on_chart, transform=across, **_IN_COLUMN)
    axes.set_xlim(*frame.span)
    axes.set_ylim(count - 0.5, -0.5)
    axes.set_yticks([])
    axes.xaxis.set_major_locator(MaxNLocator(max(3, int(frame.width * 1.5)), steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda value, _: _tick(value, panel))


def draw_dots(frame: Frame, panel: Panel, line: str = "") -> None:
    step = 0.06 if line else min(0.36, 0.8 / len(panel.series))
    room = frame.width / len(panel.labels) * (step if panel.series[1:] else 1)
    for index, series in enumerate(panel.series):
        places = _dodged(panel, index, step)
        _draw_marks(frame.axes, places, series.amounts, index, line)
        for place, amount in zip(places, series.amounts, strict=True):
            if inches_of(amount.on_chart) + 0.03 <= room:
                _write_above(frame, [amount.on_chart], amount, place, panel.reference)
    frame.axes.set_xticks([])
    frame.axes.set_xlim(-0.5, len(panel.labels) - 0.5)
    _scale_upright(frame, panel)


def draw_curve(frame: Frame, panel: Panel) -> None:
    if not panel.positions:
        draw_dots(frame, panel, line="-")
        return
    axes, inches = frame.axes, frame.width
    # Series are nudged apart, or their intervals would hide each other.
    nudge = (max(panel.positions) - min(panel.positions)) * _NUDGE_INCHES / inches
    for index, series in enumerate(panel.series):
        offset = (index - (len(panel.series) - 1) / 2) * nudge
        _draw_marks(axes, [at + offset for at in panel.positions], series.amounts, index, line="-")
    whole = all(float(position).is_integer() for position in panel.positions)
    axes.xaxis.set_major_locator(MaxNLocator(max(2, int(inches * 1.5)), integer=whole))
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:,g}".replace("-", MINUS))
    axes.margins(x=0.06)
    if panel.baseline in panel.positions:
        step, own = label_step(panel.labels, inches), panel.positions.index(panel.baseline)
        axes.set_xticks(panel.positions[own % step :: step], panel.labels[own % step :: step])
        axes.axvline(panel.positions[own], color=MUTED, linewidth=0.8, linestyle=":")
    _scale_upright(frame, panel)


def draw_bars(frame: Frame, panel: Panel) -> None:
    """Each has its figure at its foot, as one above a line would seem to mark that line's end."""
    axes, slot = frame.axes, frame.width / len(panel.labels)
    step = min(0.84 / len(panel.series), _WIDEST_BAR_INCHES / slot)
    foot, upright = -0.06 / frame.height, axes.get_xaxis_transform()
    for index, series in enumerate(panel.series):
        places, fill = _dodged(panel, index, step), bar_style(index)["color"]
        sides = series.sides if series.sides and not panel.series[1:] else [0] * len(places)
        for place, amount, side in zip(places, series.amounts, sides, strict=True):
            if not amount.known:
                continue
            look: dict[str, Any] = {"facecolor": fill, "zorder": 2} | _SIDES.get(side, {})
            axes.add_artist(Rectangle((place - step / 2, 0), step, amount.value, **look))
            axes.text(place, foot, amount.on_chart, transform=upright, **_UNDER_BAR)
            _write_above(frame, _side_words(side, slot), amount, place, panel.reference)
        lows, highs = _ends(series.amounts)
        axes.vlines(places, lows, highs, zorder=3, **SPREAD)
        axes.plot(places * 2, lows + highs, "_", color=INK, markersize=5, zorder=3)
    axes.set(xticks=[], yticks=[], xlim=(-0.5, len(panel.labels) - 0.5))
    _draw_bounds(frame, panel)


def draw_heat(frame: Frame, panel: Panel) -> None:
    """Every square has its figure, unless there are too many."""
    axes = frame.axes
    values = np.array([[amount.value for amount in row.amounts] for row in panel.series])
    known = values[np.isfinite(values)].tolist() or [0]
    # The colours span at least two margins, so that a change that nobody would notice stays pale.
    least_span = next((band[1] - band[0] for band in panel.bands if band), 0) or 1e-9
    low, high = min(known), max(*known, min(known) + least_span)
    edges = (np.arange(size + 1) - 0.5 for size in values.shape[::-1])
    axes.pcolormesh(*edges, values, cmap="Blues", vmin=low - 0.1 * (high - low), vmax=high)
    has_room = widest_figure(panel) + 0.04 <= frame.width / len(panel.labels)
    has_room &= len(values) <= MOST_FIGURES_DOWN
    for down, row in enumerate(panel.series if has_room else ()):
        for across, amount in enumerate(row.amounts):
            ink = "white" if amount.value > low + 0.6 * (high - low) else INK
            axes.text(across, down, amount.on_chart, ha="center", va="center", color=ink)
    if not has_room:
        axes.figure.colorbar(axes.collections[0], ax=axes, fraction=0.2)
    step = label_step(panel.labels, frame.width * (1 if has_room else 0.75))
    every = math.ceil(len(values) / MOST_FIGURES_DOWN)
    axes.set_xticks(range(0, len(panel.labels), step), panel.labels[::step])
    axes.set_yticks(range(0, len(values), every), [row.name for row in panel.series[::every]])
    axes.invert_yaxis()


def widest_figure(panel: Panel) -> float:
    return max(inches_of(amount.on_chart) for each in panel.series for amount in each.amounts)


def label_step(labels: tuple[str, ...], inches: float) -> int:
    """Label every place, or every second or third where they would collide."""
    return math.ceil((max(map(inches_of, labels)) + 0.08) * len(labels) / inches)


def _side_words(side: int, inches: float) -> list[str]:
    """Without room for its arrow, the word stands alone."""
    if not side:
        return []
    words = say(Statement("views.ahead" if side > 0 else "views.behind"))
    return [words if inches_of(words) <= inches else words.split()[-1]]


def _write_on_top(frame: Frame, amount: Amount, place: float, reference: float | None) -> None:
    if amount.known:
        (low, high), x = frame.span, amount.value
        half = (inches_of(amount.on_chart) / 2 + 0.02) * (high - low) / frame.width
        if reference is not None and abs(x - reference) < half:
            x = reference + math.copysign(half, x - reference)
        x = max(x, low + 0.7 * half)
        frame.axes.text(x, place, amount.on_chart, ha="center", va="center_baseline")


def _write_above(
    frame: Frame, lines: list[str], amount: Amount, place: float, reference: float | None
) -> None:
    if lines and amount.known:
        inch = (frame.span[1] - frame.span[0]) / frame.height
        start = max(amount.value, amount.high) if amount.bounded else amount.value
        if reference is not None and 0 < reference - start < inch * 1.2 * LINE_INCHES * len(lines):
            start = reference  # which would otherwise strike the words through
        frame.axes.text(place, start + 0.04 * inch, "\n".join(lines), ha="center", va="bottom")


def _draw_marks(
    axes: Axes, places: list[float], amounts: tuple[Amount, ...], index: int, line: str
) -> None:
    style = mark_style(index)
    axes.vlines(places, *_ends(amounts), style["color"], linewidth=1.3, zorder=3)
    axes.plot(places, [a.value for a in amounts], linestyle=line, lw=0.9, zorder=4, **style)


def _draw_bounds(frame: Frame, panel: Panel) -> None:
    for band in filter(None, panel.bands):
        frame.axes.axhspan(*band, color=BAND if panel.is_goal else GRID, linewidth=0, zorder=0)
    if panel.reference is not None:
        frame.axes.axhline(panel.reference, **REFERENCE, zorder=2.5)
    frame.axes.set_ylim(*frame.span)


def _scale_upright(frame: Frame, panel: Panel) -> None:
    _draw_bounds(frame, panel)
    frame.axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    frame.axes.yaxis.set_major_formatter(lambda value, _: _tick(value, panel))
    frame.axes.grid(axis="y", color=GRID, linewidth=0.6)


def _dodged(panel: Panel, index: int, step: float) -> list[float]:
    offset = (index - (len(panel.series) - 1) / 2) * step
    return [place + offset for place in range(len(panel.labels))]


def _ends(amounts: tuple[Amount, ...]) -> tuple[list[float], list[float]]:
    return (
        [a.low if a.bounded else math.nan for a in amounts],
        [a.high if a.bounded else math.nan for a in amounts],
    )


def span_of(panel: Panel, chart: Chart) -> Span:
    """Make room for every interval and the whole margin, so that a small gap looks small.

    Panels that measure one thing from a line, or from zero, share their scale.
    """
    is_shared = (chart.from_zero and _is_share(panel)) or (
        panel.unit and panel.reference is not None
    )
    same = (p for p in chart.panels if (p.unit, _is_share(p)) == (panel.unit, _is_share(panel)))
    alike = list(same) if is_shared else [panel]
    amounts = [a for p in alike for series in p.series for a in series.amounts if a.known]
    numbers = [n for a in amounts for n in (a.value, a.low, a.high) if math.isfinite(n)]
    numbers += [end for p in alike for band in p.bands for end in band or ()]
    numbers += [p.reference for p in alike if p.reference is not None]
    low, high = min(numbers, default=0), max(numbers, default=1)
    padding = 0.1 * (high - (min(low, 0) if chart.from_zero else low)) or 1
    return 0 if chart.from_zero and low >= 0 else low - padding, high + padding


def _is_share(panel: Panel) -> bool:
    return any(amount.unit for series in panel.series for amount in series.amounts)


def _tick(value: float, panel: Panel) -> str:
    sample = next((a for series in panel.series for a in series.amounts), Amount(math.nan))
    sign = MINUS if value < -1e-12 else "+" if sample.signed and value > 1e-12 else ""
    return f"{sign}{abs(round(value, 10)):g}{'%' if sample.unit == '%' else ''}"
