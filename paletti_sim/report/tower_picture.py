"""Towers as a PNG: a row for each, with every floor seen from above."""

import io
from collections.abc import Sequence

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Polygon
from matplotlib.patheffects import withStroke

from paletti_sim.engine.judge import FloorVerdict, Verdict
from paletti_sim.replays.hulls import support_hull
from paletti_sim.report.panels import INK, MUTED
from paletti_sim.report.towers import floor_phrase, tower_sentence
from paletti_sim.scenario.outlines import Points
from paletti_sim.scenario.towers import DescribedPillar, DescribedTower

_PANEL_INCHES = 3.4
_LEAST_WIDTH_INCHES = 6.8
_LEGEND_INCHES = 0.6
_FLOOR, _CONTACT, _HULL, _FALLS = "#f3e9d7", "#4a4a4a", "#0072b2", "#c43c00"


def draw_towers(towers: Sequence[DescribedTower], verdicts: Sequence[Verdict]) -> bytes:
    columns = max(len(tower.floors) for tower in towers)
    heights = [_PANEL_INCHES + 0.5] * len(towers) + [_LEGEND_INCHES]
    width = max(columns * _PANEL_INCHES, _LEAST_WIDTH_INCHES)
    with matplotlib.style.context(["default", {"font.size": 9, "text.color": INK}]):
        figure = Figure((width, sum(heights)), dpi=120, layout="constrained")
        grid = figure.add_gridspec(len(heights), 1, height_ratios=heights)
        for index, (tower, verdict) in enumerate(zip(towers, verdicts, strict=True)):
            row = figure.add_subfigure(grid[index])
            row.suptitle(tower_sentence(index, verdict), x=0.01, ha="left", weight="bold", size=11)
            _draw_row(row, tower, verdict, columns)
        _add_legend(figure.add_subfigure(grid[-1]))
        picture = io.BytesIO()
        figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_row(row: SubFigure, tower: DescribedTower, verdict: Verdict, columns: int) -> None:
    shown = np.vstack([floor.outline for floor in tower.floors] + list(map(_box, tower.pillars)))
    middle = (shown.min(axis=0) + shown.max(axis=0)) / 2
    reach = 0.55 * np.ptp(shown, axis=0).max()
    panels = row.subplots(1, columns, squeeze=False, subplot_kw={"aspect": "equal"})[0]
    for spare in panels[len(verdict.floors) :]:
        spare.set_axis_off()
    for level, (axes, floor) in enumerate(zip(panels, verdict.floors, strict=False), start=1):
        axes.set_xlim(middle[0] - reach, middle[0] + reach)
        axes.set_ylim(middle[1] - reach, middle[1] + reach)
        axes.set_title(
            f"Floor {level}: {floor_phrase(floor)}", size=10, color=INK if floor.stands else _FALLS
        )
        axes.set_xlabel("mm", color=MUTED, labelpad=1)
        axes.tick_params(colors=MUTED, labelsize=8)
        axes.spines[:].set_color(MUTED)
        _draw_floor(axes, tower, level, floor)


def _draw_floor(axes: Axes, tower: DescribedTower, level: int, floor: FloorVerdict) -> None:
    outline = tower.floors[level - 1].outline
    board = axes.add_patch(Polygon(outline, facecolor=_FLOOR, edgecolor=MUTED))
    supports = [tower.pillars[index] for index in floor.supports]
    hull = support_hull(outline, [(pillar.x, pillar.y, pillar.radius) for pillar in supports])
    if len(hull):
        axes.add_patch(Polygon(hull, facecolor=(_HULL, 0.18), edgecolor=_HULL, linewidth=1.3))
    for index, pillar in enumerate(tower.pillars):
        centre, radius = (pillar.x, pillar.y), pillar.radius
        if pillar.level == level - 1:
            axes.add_patch(Circle(centre, radius, fill=False, edgecolor=_CONTACT))
            axes.add_patch(Circle(centre, radius, color=_CONTACT, lw=0)).set_clip_path(board)
            label = axes.text(pillar.x, pillar.y + radius, str(index), ha="center", va="bottom")
            label.set(fontsize=7, path_effects=[withStroke(linewidth=2, foreground="white")])
        elif pillar.level == level:
            axes.add_patch(Circle(centre, radius, fill=False, edgecolor=MUTED, linestyle=":"))
    axes.add_line(_centre_mark(floor.centre, stands=floor.stands))


def _centre_mark(centre: tuple[float, float], *, stands: bool) -> Line2D:
    marker, colour = ("P", _HULL) if stands else ("X", _FALLS)
    x, y = centre
    return Line2D(
        [x], [y], ls="", marker=marker, markersize=10, color=colour, mec="white", zorder=5
    )


def _add_legend(strip: SubFigure) -> None:
    def disc(fill: str) -> Line2D:
        return Line2D([], [], ls="", marker="o", markersize=9, mec=_CONTACT, mfc=fill)

    entries = {
        "Contact with a pillar below": disc(_CONTACT),
        "Pillar below, not covered": disc("none"),
        "Pillar on this floor": Line2D([], [], ls=":", color=MUTED),
        "Hull of the contacts": Patch(facecolor=(_HULL, 0.18), edgecolor=_HULL),
        "Centre of mass, inside": _centre_mark((0, 0), stands=True),
        "Centre of mass, outside": _centre_mark((0, 0), stands=False),
    }
    strip.legend(list(entries.values()), list(entries), loc="center", ncols=3, frameon=False)


def _box(pillar: DescribedPillar) -> Points:
    return np.array(
        [[pillar.x + side, pillar.y + side] for side in (-pillar.radius, pillar.radius)]
    )
