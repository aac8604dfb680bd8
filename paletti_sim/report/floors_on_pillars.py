"""A floor on two pillars beside one on three, to the scale of the default pieces."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Polygon, Rectangle

from paletti_sim.questions.finding import Statement
from paletti_sim.replays.hulls import support_hull
from paletti_sim.report.canvas import LINE_INCHES, Canvas, KeyEntry, lines_of
from paletti_sim.report.panels import INK, MUTED
from paletti_sim.report.templating import say
from paletti_sim.scenario.outlines import Points, floor_outline, length
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor

_PIECES = Pieces()
_RADIUS = _PIECES.thick_radius_mm
_GREEN, _PALE_GREEN, _BLUE, _AREA = "#3f8f4f", "#bfdfc4", "#2f6db0", "#fff1c2"
_PILLARS = ("#c63c32", "#2f6db0", "#e8c02e")
_WEIGHT: dict[str, Any] = {"marker": "X", "markersize": 8, "color": INK, "mew": 0, "linestyle": ""}
_LEAST_CELL_INCHES, _LARGEST_VIEW_INCHES = 3.5, 1.9


def pillar_places(count: int) -> Points:
    """Space pillars evenly under the floor. From the side, two stand one behind the other."""
    angles = np.pi / 2 + 2 * np.pi * np.arange(count) / count
    radius = 0.6 * _PIECES.green_radius_mm
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def lay_out(canvas: Canvas) -> None:
    columns = 2 if canvas.width >= 2 * _LEAST_CELL_INCHES else 1
    cell = canvas.width / columns
    view = min(cell / 2 - 0.1, _LARGEST_VIEW_INCHES)
    area = {"color": _AREA, "linewidth": 8, "solid_capstyle": "butt"}
    key: list[KeyEntry] = [(area, _words("area")), (_WEIGHT, _words("weight"))]
    cases = [
        (2, _words("two"), lines_of(_words("strip", width=round(2 * _RADIUS)), cell - 0.1)),
        (3, _words("three"), lines_of(_words("triangle"), cell - 0.1)),
    ]
    heading = LINE_INCHES * (1 + max(len(lines) for *_, lines in cases)) + 0.12
    first, height = canvas.headroom + canvas.key_height(key) + 0.08, heading + view + 0.3
    canvas.set_height(first + height * 2 / columns)
    canvas.draw_key(key, canvas.headroom + 0.02, color=MUTED)
    outline = floor_outline(_PIECES, Floor.GREEN)
    reach = 1.03 * length(outline).max()
    for number, (count, title, lines) in enumerate(cases):
        left, top = number % columns * cell + 0.02, first + number // columns * height
        canvas.write_lines([title], left, top, weight="bold", size=10.5)
        canvas.write_lines(lines, left, top + LINE_INCHES + 0.04)
        places = pillar_places(count)
        hull = support_hull(outline, [(x, y, _RADIUS) for x, y in places])
        for place, (name, draw) in enumerate((("above", _from_above), ("side", _from_the_side))):
            x, y = left + place * (view + 0.05), top + heading
            axes = canvas.add_axes(x, y, view, view)
            axes.set(xlim=(-reach, reach), ylim=(-reach, reach), xticks=[], yticks=[])
            axes.set_axis_off()
            draw(axes, outline, places, hull)
            canvas.write_lines([_words(name)], x + view / 2, y + view, ha="center", color=MUTED)


def _words(name: str, **facts: object) -> str:
    return say(Statement(f"views.pillars.{name}", **facts))


def _from_above(axes: Axes, outline: Points, places: Points, hull: Points) -> None:
    axes.add_artist(Polygon(outline, facecolor=_PALE_GREEN, edgecolor=_GREEN, linewidth=1.5))
    axes.add_artist(Polygon(hull, facecolor=_AREA, edgecolor=INK, linewidth=0.7, linestyle="--"))
    for (x, y), colour in zip(places, _PILLARS, strict=False):
        axes.add_artist(Circle((x, y), _RADIUS, facecolor=colour, edgecolor=INK, linewidth=0.6))
    axes.plot(0, 0, **_WEIGHT)


def _from_the_side(axes: Axes, outline: Points, places: Points, hull: Points) -> None:
    def block(xs: Points, bottom: float, height: float, colour: str, edge: float = 0.6) -> None:
        look: dict[str, Any] = {"facecolor": colour, "edgecolor": INK, "linewidth": edge}
        axes.add_artist(Rectangle((xs.min(), bottom), np.ptp(xs), height, clip_on=False, **look))

    tall, thick = _PIECES.pillar_height_mm, _PIECES.floor_thickness_mm
    top = 0.2 * tall
    block(hull[:, 0], top + thick, 0.5 * tall, _AREA, edge=0)
    block(floor_outline(_PIECES, Floor.BLUE)[:, 0], top - tall - thick, thick, _BLUE)
    for (x, _), colour in zip(places, _PILLARS, strict=False):
        block(np.array([x - _RADIUS, x + _RADIUS]), top - tall, tall, colour)
    block(outline[:, 0], top, thick, _GREEN)
    if len(places) == 2:
        start, end = (0.6 * outline[:, 0].max(), top + 0.4 * tall), (outline[:, 0].max(), -top)
        arrow = {"arrowstyle": "-|>", "color": INK, "connectionstyle": "arc3,rad=-0.45"}
        axes.annotate("", end, start, arrowprops=arrow)
    axes.plot(0, top + thick + 0.25 * tall, **_WEIGHT)
