"""A sheet to print and a file to fill in, for measuring a real copy."""

import io
import textwrap
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon, Rectangle, RegularPolygon

from paletti_sim.playtests.columns import HEADINGS
from paletti_sim.report.figures import house_style
from paletti_sim.report.panels import INK, MUTED
from paletti_sim.scenario import instruments
from paletti_sim.scenario.instruments import MEASURED, MEASURES, Instrument
from paletti_sim.scenario.outlines import floor_outline, length
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor

# In millimetres. The page fits both A4 and US Letter.
_WIDTH, _HEIGHT, _EDGE, _ROW, _TASKS, _BOXES, _BOX = 210, 279, 14, 8.6, 62, 136, 12
_WOOD: dict[str, Any] = {"fc": "#ead9b8", "ec": INK, "lw": 0.8}
_LOG_KEY = (
    "minutes: with the set-up. turns: one player's go each. top_floor: 1 blue, 2 green, 3 yellow, "
    "4 orange, 5 red. ending: collapse or blocked. hands: child, adult or expert, or who sat where "
    "in the order of play, as in adult/child/adult. winner and culprit (who toppled it): a seat, "
    "where 1 started and 0 is nobody. If a child plays, always note the culprit. aborts: pillars "
    "given up."
)

# A list of four hands needs room. The other columns share what is left.
_HANDS_WIDTH = 50
_HINTS = {"hands": "who sat where, from seat 1 on", "winner": "seat", "culprit": "who toppled"}


def kit_files() -> dict[str, bytes]:
    return {"sheet.pdf": _sheet(), "copy.toml": _copy().encode()}


def _groups() -> list[tuple[Instrument, list[str]]]:
    grouped = groupby(MEASURES, key=lambda name: MEASURES[name].instrument)
    return [(instrument, list(names)) for instrument, names in grouped]


def _copy() -> str:
    lines = [
        "# Your copy of Villa Paletti. For each thing that you measured, remove the # and fill in",
        "# one reading or several, as in [10.1, 9.9]. Then run: paletti check copy.toml",
        f"\n[{MEASURED}]",
    ]
    for instrument, names in _groups():
        lines.append(f"\n## {instrument.name}, in {instrument.unit}")
        lines += (f"# {name} = []  # {MEASURES[name].task}" for name in names)
    return "\n".join(lines) + "\n"


def _sheet() -> bytes:
    file = io.BytesIO()
    with house_style(), PdfPages(file, metadata={"CreationDate": None}) as pdf:
        first, second = _page(), _page()
        _text(first, _EDGE, 14, "Half an hour with your copy of Villa Paletti", 17, "bold")
        _text(
            first, _EDGE, 21,
            "Start at the top: it moves our advice most. Every line is optional. Time one game, "
            "with a few readings of each action,\nand measure the pieces as you pack up. Then type "
            "the readings into copy.toml, and run: paletti check copy.toml",
        )  # fmt: skip
        y = 36.0
        for instrument, names in _groups():
            y = _section(first, y, instrument, names)
        _log(second)
        for page in (first, second):
            pdf.savefig(page.get_figure())
    return file.getvalue()


def _page() -> Axes:
    axes = Figure(figsize=(_WIDTH / 25.4, _HEIGHT / 25.4)).add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, _WIDTH), ylim=(_HEIGHT, 0))
    axes.set_axis_off()
    return axes


def _text(page: Axes, x: float, y: float, text: str, size: float = 8.5, weight: str = "") -> None:
    page.text(x, y, text, size=size, weight=weight or "normal", va="top", linespacing=1.3)


def _section(page: Axes, y: float, instrument: Instrument, names: list[str]) -> float:
    page.plot([_EDGE, _WIDTH - _EDGE], [y, y], color=INK, lw=0.6)
    _text(page, _EDGE, y + 2, f"{instrument.name} ({instrument.unit})", 10, "bold")
    _DRAWINGS[instrument](page, _EDGE, y + 8)
    for row, name in enumerate(names):
        top = y + 2 + row * _ROW
        _text(page, _TASKS, top, MEASURES[name].task, 8)
        page.text(_TASKS, top + 3.7, name, size=7, color=MUTED, va="top", family="monospace")
        for box in range(1 if instrument in (instruments.SCALE, instruments.RULER) else 5):
            corner = (_BOXES + box * _BOX, top)
            page.add_patch(Rectangle(corner, _BOX - 1, _ROW - 1.8, fc="none", ec=MUTED, lw=0.6))
    return y + max(len(names) * _ROW + 3, 27)


def _span(page: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "<|-|>", "color": "#9c3718", "shrinkA": 0, "shrinkB": 0, "lw": 1}
    page.annotate("", start, end, arrowprops=style | {"mutation_scale": 7})


def _draw_turn(page: Axes, x: float, y: float) -> None:
    steps = ("turn starts", "first touch", "pillar is out", "let go on top")
    for number, step in enumerate(steps):
        page.plot([x, x + 5], [y + 3 + 12 * number] * 2, color=INK, lw=0.8)
        _text(page, x + 7, y + 1.7 + 12 * number, step, 7.5)
    for number, name in enumerate(("think", "pull", "place")):
        _span(page, (x + 2.5, y + 3 + 12 * number), (x + 2.5, y + 15 + 12 * number))
        _text(page, x + 12, y + 7.7 + 12 * number, name, 8, "bold")


def _draw_calipers(page: Axes, x: float, y: float) -> None:
    page.add_patch(Circle((x + 7, y + 8), 6, **_WOOD))
    page.add_patch(RegularPolygon((x + 24, y + 8), 6, radius=6.9, **_WOOD))
    page.add_patch(Rectangle((x + 36, y), 6, 22, **_WOOD))
    page.add_patch(Rectangle((x + 1, y + 25), 29, 5, **_WOOD))
    for left in (x + 1, x + 18):
        jaws = [(left, y + 13), (left, y), (left + 12, y), (left + 12, y + 13)]
        page.add_patch(Polygon(jaws, closed=False, fc="none", ec=MUTED, lw=1.8))
        _span(page, (left, y + 8), (left + 12, y + 8))
    _span(page, (x + 39, y), (x + 39, y + 22))
    _span(page, (x + 25, y + 25), (x + 25, y + 30))
    _text(page, x + 1, y + 16.5, "round      face to face", 7)
    _text(page, x + 1, y + 31.5, "a floor's edge            height", 7)


def _draw_tilt(page: Axes, x: float, y: float) -> None:
    foot, along, up = np.array([x + 2, y + 16]), np.array([0.95, -0.31]), np.array([-0.31, -0.95])
    for start, size, lift, thickness in ((0, 38, 0, 1.5), (16, 16, 1.5, 3.5)):
        box = ((0, 0), (size, 0), (size, thickness), (0, thickness))
        page.add_patch(
            Polygon([foot + (start + a) * along + (lift + b) * up for a, b in box], **_WOOD)
        )
    page.plot([x + 2, x + 42], [y + 16] * 2, color=MUTED, lw=0.8)
    _span(page, (x + 35, y + 16), (x + 33.4, y + 5.8))


def _draw_floor(page: Axes, x: float, y: float) -> None:
    outline = floor_outline(Pieces(), Floor.GREEN) * 0.21 + (x + 21, y + 21)
    page.add_patch(Polygon(outline, **_WOOD))
    one, other = divmod(int(length(outline[:, None] - outline).argmax()), len(outline))
    _span(page, tuple(outline[one]), tuple(outline[other]))


def _draw_scale(page: Axes, x: float, y: float) -> None:
    page.add_patch(Rectangle((x + 4, y + 11), 32, 6, fc="#e2e2e2", ec=INK, lw=0.8))
    for place, width in enumerate((4, 3, 2, 2, 2)):
        page.add_patch(Rectangle((x + 8 + 5.3 * place, y), width, 11, **_WOOD))
    _text(page, x + 16, y + 12.6, "grams", 7)


_DRAWINGS: dict[Instrument, Callable[[Axes, float, float], None]] = {
    instruments.STOPWATCH: _draw_turn,
    instruments.CALIPERS: _draw_calipers,
    instruments.LEVEL: _draw_tilt,
    instruments.RULER: _draw_floor,
    instruments.SCALE: _draw_scale,
}


def _log(page: Axes) -> None:
    _text(page, _EDGE, 14, "Your games, one to a row", 17, "bold")
    how = (
        "No instrument shows how steady people's hands are, but a log of games does. One game is a "
        "start, and a few dozen tell much more. Leave blank what you did not note."
    )
    commands = (
        "For a file to type the rows into, run: paletti calibrate --template games.csv",
        "To fit the model to them, run: paletti calibrate games.csv --settings copy.toml",
    )
    _text(
        page,
        _EDGE,
        22,
        "\n".join(textwrap.fill(t, 118) for t in (how, _LOG_KEY, *commands)),
    )
    left, usual = float(_EDGE), (_WIDTH - 2 * _EDGE - _HANDS_WIDTH) / (len(HEADINGS) - 1)
    for name in HEADINGS:
        width = _HANDS_WIDTH if name == "hands" else usual
        _text(page, left + 0.5, 58, name, 7.5, "bold")
        _text(page, left + 0.5, 61.8, _HINTS.get(name, ""), 6.5)
        for row in range(22):
            page.add_patch(Rectangle((left, 65.5 + 9 * row), width, 9, fc="none", ec=MUTED, lw=0.5))
        left += width
