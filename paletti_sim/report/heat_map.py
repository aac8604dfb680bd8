"""Drawing one panel of a heat map. Every square has its figure, so colour is never needed."""

import numpy as np
from matplotlib.axes import Axes

from paletti_sim.report.content import Panel
from paletti_sim.report.panels import INK, label_step

_INCHES_FOR_A_FIGURE, _MOST_FIGURES_DOWN = 0.36, 9


def draw_heat(axes: Axes, panel: Panel, inches: float) -> None:
    values = np.array([[amount.value for amount in row.amounts] for row in panel.series])
    known = values[np.isfinite(values)].tolist() or [0]
    # The colours span at least two margins, so that a change that nobody would notice stays pale.
    least_span = next((band[1] - band[0] for band in panel.bands if band), 0) or 1e-9
    low, high = min(known), max(*known, min(known) + least_span)
    edges = (np.arange(size + 1) - 0.5 for size in values.shape[::-1])
    axes.pcolormesh(*edges, values, cmap="Blues", vmin=low - 0.1 * (high - low), vmax=high)
    has_room = (
        inches / len(panel.labels) >= _INCHES_FOR_A_FIGURE and len(values) <= _MOST_FIGURES_DOWN
    )
    for down, row in enumerate(panel.series if has_room else ()):
        for across, amount in enumerate(row.amounts):
            ink = "white" if amount.value > low + 0.6 * (high - low) else INK
            axes.text(across, down, amount.text, ha="center", va="center", size=8, color=ink)
    if not has_room:
        axes.figure.colorbar(axes.collections[0], ax=axes)
    step, every = label_step(panel.labels, inches), -(-len(values) // _MOST_FIGURES_DOWN)
    axes.set_xticks(range(0, len(panel.labels), step), panel.labels[::step])
    axes.set_yticks(range(0, len(values), every), [row.name for row in panel.series[::every]])
    axes.invert_yaxis()
