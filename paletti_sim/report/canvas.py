"""A figure on which things are placed in inches from the top left corner."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D

from paletti_sim.report.text import wrap

# A wide chart is printed at five sixths of its size, which makes this 8 points.
TYPE_POINTS = 9.6
LINE_INCHES = 0.17
# How a line or a mark looks, and what it stands for.
KeyEntry = tuple[dict[str, Any], str]
_SAMPLE_INCHES, _KEY_GAP_INCHES = 0.3, 0.22


def inches_of(text: str, *, bold: bool = False, size: float = TYPE_POINTS) -> float:
    """Measure text in matplotlib's own font, which is wider than those of readers."""
    return sum(_advance(letter, bold=bold) for letter in text) * size / 72


def lines_of(
    text: str, inches: float, *, bold: bool = False, size: float = TYPE_POINTS
) -> list[str]:
    """Wrap text to a width. No text has no lines."""
    for letters in range(min(len(text), int(inches * 200 / size) + 1), 0, -1):
        lines = wrap(text, letters)
        if letters == 1 or all(inches_of(each, bold=bold, size=size) <= inches for each in lines):
            return lines
    return []


@cache
def _advance(letter: str, *, bold: bool) -> float:
    """A letter's width in ems. One that the font lacks may well be a full square."""
    face = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal")
    font = get_font(findfont(face))
    font.set_size(100, 72)
    if not font.get_char_index(ord(letter)):
        return 1
    return float(font.load_char(ord(letter)).linearHoriAdvance) / 65536 / 100


class Canvas:
    """Its `headroom` is kept free for a title. Set its height before placing anything."""

    def __init__(self, width: float, headroom: float = 0) -> None:
        self.width, self.height, self.figure = width, 0.1, Figure(figsize=(width, 0.1))
        self.headroom = headroom

    def set_height(self, inches: float) -> None:
        self.height = inches
        self.figure.set_figheight(inches)

    def add_axes(self, left: float, top: float, width: float, height: float) -> Axes:
        x, y = left / self.width, 1 - (top + height) / self.height
        return self.figure.add_axes((x, y, width / self.width, height / self.height))

    def write(self, text: str, x: float, y: float, **style: Any) -> None:
        place = (x / self.width, 1 - y / self.height)
        self.figure.text(*place, text, va="center_baseline", **style)

    def write_lines(self, lines: Sequence[str], x: float, top: float, **style: Any) -> None:
        for number, line in enumerate(lines):
            self.write(line, x, top + LINE_INCHES * (number + 0.5), **{"size": TYPE_POINTS} | style)

    def key_height(self, key: Sequence[KeyEntry]) -> float:
        ends = (top + LINE_INCHES * len(lines) + 0.06 for _, top, lines in self._flow(key))
        return max(ends, default=0)

    def draw_key(self, key: Sequence[KeyEntry], top: float, **style: Any) -> None:
        """An entry without a look is plain text."""
        for (look, _), (x, down, lines) in zip(key, self._flow(key), strict=True):
            if look:
                xs = [(x + along) / self.width for along in (0.01, 0.12, 0.23)]
                ys = [1 - (top + down + LINE_INCHES / 2) / self.height] * 3
                self.figure.add_artist(Line2D(xs, ys, markevery=[1], **look))
            self.write_lines(lines, x + _SAMPLE_INCHES * bool(look), top + down, **style)

    def _flow(self, key: Sequence[KeyEntry]) -> list[tuple[float, float, list[str]]]:
        """Set the entries side by side, as words are."""
        placed, x, top, bottom = [], 0.02, 0.0, 0.0
        for look, name in key:
            lines = lines_of(name, self.width - _SAMPLE_INCHES - 0.04)
            width = _SAMPLE_INCHES * bool(look) + max(map(inches_of, lines))
            if x + width > self.width:
                x, top = 0.02, bottom + 0.04
            placed.append((x, top, lines))
            x, bottom = x + width + _KEY_GAP_INCHES, max(bottom, top + LINE_INCHES * len(lines))
        return placed
