"""Drawing one panel of a chart. Series differ in shape and fill, so colour is never needed."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from paletti_sim.report.chart import Chart, Panel
from paletti_sim.report.numbers import MINUS, Amount
from paletti_sim.report.text import printable

Span = tuple[float, float]

INK = "#1f2428"
MUTED = "#59626a"
GRID = "#e4e4e0"
BAND = "#dcebdc"
BAR = "#9db7cf"
REFERENCE: dict[str, Any] = {"color": INK, "linewidth": 0.8, "linestyle": (0, (4, 2))}

_MARKS = (
    ("o", "#1d4e79", True),
    ("D", "#a8431f", False),
    ("s", "#2f6b3c", True),
    ("^", "#5d4a86", False),
)
_INCHES_FOR_A_FIGURE = 0.42
_INCHES_FOR_A_SQUARE, _MOST_FIGURES_DOWN = 0.36, 9
_DODGE = 0.26
_NUDGE_INCHES = 0.04
_CHARACTER_INCHES = 0.054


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


def draw_rows(axes: Axes, panel: Panel, span: Span) -> None:
    """Labels run down the side (the figure writes them) and amounts across."""
    height = len(panel.labels) / max(len(panel.bands), 1)
    for row, band in enumerate(panel.bands):
        if band:
            ends = (row * height - 0.5, (row + 1) * height - 0.5)
            axes.fill_betweenx(ends, *band, color=BAND, linewidth=0, zorder=0)
    if panel.reference is not None:
        axes.axvline(panel.reference, **REFERENCE)
    axes.hlines(range(len(panel.labels)), 0, 1, GRID, transform=axes.get_yaxis_transform(), lw=0.6)
    for index, series in enumerate(panel.series):
        places = _dodged(panel, index)
        style = mark_style(index)
        lows, highs = _ends(series.amounts)
        axes.hlines(places, lows, highs, style["color"], linewidth=1.3, zorder=3)
        axes.plot([a.value for a in series.amounts], places, linestyle="", zorder=4, **style)
        if panel.reference is None:
            _write_values(axes, places, series.amounts, span)
    axes.set_xlim(*span)
    axes.set_ylim(len(panel.labels) - 0.5, -0.5)
    axes.set_yticks([])
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda value, _: _tick(value, panel))


def draw_dots(axes: Axes, panel: Panel, span: Span, inches: float, line: str = "") -> None:
    for index, series in enumerate(panel.series):
        _draw_marks(axes, _dodged(panel, index, 0.25 if line else 1), series.amounts, index, line)
    _label_across(axes, panel, inches)
    _scale_upright(axes, panel, span)


def draw_curve(axes: Axes, panel: Panel, span: Span, inches: float) -> None:
    if not panel.positions:
        draw_dots(axes, panel, span, inches, line="-")
        return
    # Series are nudged apart, or their intervals would hide each other.
    nudge = (max(panel.positions) - min(panel.positions)) * _NUDGE_INCHES / inches
    for index, series in enumerate(panel.series):
        offset = (index - (len(panel.series) - 1) / 2) * nudge
        _draw_marks(axes, [at + offset for at in panel.positions], series.amounts, index, line="-")
    whole = all(float(position).is_integer() for position in panel.positions)
    axes.xaxis.set_major_locator(MaxNLocator(max(2, int(inches * 2)), integer=whole))
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:g}".replace("-", MINUS))
    axes.margins(x=0.06)
    if panel.baseline is not None:
        step, own = _label_step(panel.labels, inches), panel.positions.index(panel.baseline)
        axes.set_xticks(panel.positions[own % step :: step], panel.labels[own % step :: step])
        axes.axvline(panel.baseline, color=MUTED, linewidth=0.8, linestyle=":")
    _scale_upright(axes, panel, span)


def draw_bars(axes: Axes, panel: Panel, span: Span, inches: float) -> None:
    (series,) = panel.series
    places = range(len(panel.labels))
    axes.bar(places, [a.value if a.known else 0 for a in series.amounts], 0.78, color=BAR, zorder=2)
    axes.vlines(places, *_ends(series.amounts), INK, linewidth=1.1, zorder=3)
    for place, amount in zip(
        places, series.amounts if inches / len(places) >= _INCHES_FOR_A_FIGURE else (), strict=False
    ):
        offset: dict[str, Any] = {"xytext": (0, 4), "textcoords": "offset points"}
        axes.annotate(amount.text, (place, 0), **offset, ha="center", size=8.5, zorder=5)
    _label_across(axes, panel, inches)
    _scale_upright(axes, panel, span)


def draw_heat(axes: Axes, panel: Panel, inches: float) -> None:
    """Every square has its figure, unless there are too many."""
    values = np.array([[amount.value for amount in row.amounts] for row in panel.series])
    known = values[np.isfinite(values)].tolist() or [0]
    # The colours span at least two margins, so that a change that nobody would notice stays pale.
    least_span = next((band[1] - band[0] for band in panel.bands if band), 0) or 1e-9
    low, high = min(known), max(*known, min(known) + least_span)
    edges = (np.arange(size + 1) - 0.5 for size in values.shape[::-1])
    axes.pcolormesh(*edges, values, cmap="Blues", vmin=low - 0.1 * (high - low), vmax=high)
    has_room = (
        inches / len(panel.labels) >= _INCHES_FOR_A_SQUARE and len(values) <= _MOST_FIGURES_DOWN
    )
    for down, row in enumerate(panel.series if has_room else ()):
        for across, amount in enumerate(row.amounts):
            ink = "white" if amount.value > low + 0.6 * (high - low) else INK
            axes.text(across, down, amount.text, ha="center", va="center", size=8, color=ink)
    if not has_room:
        axes.figure.colorbar(axes.collections[0], ax=axes)
    step, every = _label_step(panel.labels, inches), -(-len(values) // _MOST_FIGURES_DOWN)
    axes.set_xticks(range(0, len(panel.labels), step), panel.labels[::step])
    axes.set_yticks(range(0, len(values), every), [row.name for row in panel.series[::every]])
    axes.invert_yaxis()


def _write_values(axes: Axes, places: list[float], amounts: tuple[Amount, ...], span: Span) -> None:
    """Beside each interval, on whichever side has more room."""
    for place, amount in zip(places, amounts, strict=True):
        if amount.bounded:
            on_left = amount.low - span[0] > span[1] - amount.high
            axes.annotate(
                amount.text,
                (amount.low if on_left else amount.high, place),
                xytext=(-6 if on_left else 6, 0),
                textcoords="offset points",
                ha="right" if on_left else "left",
                va="center_baseline",
                size=8.5,
                bbox={"color": "white", "pad": 1},
            )


def _draw_marks(
    axes: Axes, places: list[float], amounts: tuple[Amount, ...], index: int, line: str
) -> None:
    style = mark_style(index)
    axes.vlines(places, *_ends(amounts), style["color"], linewidth=1.3, zorder=3)
    axes.plot(places, [a.value for a in amounts], linestyle=line, lw=0.9, zorder=4, **style)


def _label_across(axes: Axes, panel: Panel, inches: float) -> None:
    labels, step = list(map(printable, panel.labels)), _label_step(panel.labels, inches)
    axes.set_xticks(range(0, len(labels), step), labels[::step])
    axes.set_xlim(-0.6, len(labels) - 0.4)


def _label_step(labels: tuple[str, ...], inches: float) -> int:
    """Label every place, or every second or third where they would collide."""
    return math.ceil((max(map(len, labels)) * _CHARACTER_INCHES + 0.08) * len(labels) / inches)


def _scale_upright(axes: Axes, panel: Panel, span: Span) -> None:
    for band in filter(None, panel.bands):
        axes.axhspan(*band, color=BAND, linewidth=0, zorder=0)
    if panel.reference is not None:
        axes.axhline(panel.reference, **REFERENCE)
    axes.set_ylim(*span)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda value, _: _tick(value, panel))
    axes.grid(axis="y", color=GRID, linewidth=0.6)


def _dodged(panel: Panel, index: int, scale: float = 1) -> list[float]:
    offset = (index - (len(panel.series) - 1) / 2) * _DODGE * min(1, 3 / len(panel.series))
    return [place + scale * offset for place in range(len(panel.labels))]


def _ends(amounts: tuple[Amount, ...]) -> tuple[list[float], list[float]]:
    return (
        [a.low if a.bounded else math.nan for a in amounts],
        [a.high if a.bounded else math.nan for a in amounts],
    )


def span_of(panel: Panel, chart: Chart) -> Span:
    """Make room for every interval and the whole margin, so that a small gap looks small.

    Panels that measure one thing from a line, or from zero, share their scale.
    """
    is_shared = chart.from_zero or (panel.unit and panel.reference is not None)
    alike = [p for p in chart.panels if p.unit == panel.unit] if is_shared else [panel]
    amounts = [a for p in alike for series in p.series for a in series.amounts if a.known]
    numbers = [n for a in amounts for n in (a.value, a.low, a.high) if math.isfinite(n)]
    numbers += [end for p in alike for band in p.bands for end in band or ()]
    numbers += [p.reference for p in alike if p.reference is not None]
    low, high = min(numbers, default=0), max(numbers, default=1)
    padding = 0.1 * (high - low) or 1
    return 0 if chart.from_zero else low - padding, high + padding


def _tick(value: float, panel: Panel) -> str:
    sample = next((a for series in panel.series for a in series.amounts), Amount(math.nan))
    sign = MINUS if value < -1e-12 else "+" if sample.signed and value > 1e-12 else ""
    return f"{sign}{abs(round(value, 10)):g}{'%' if sample.unit == '%' else ''}"
