"""Breaking text into lines by the widths of its letters, for pictures that must not overflow."""

from functools import cache

from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ft2font import FT2Font

from paletti_sim.report.text import printable

# What A4 leaves between its margins, and the smallest type that is printed there.
PRINT_INCHES, SMALLEST_POINTS = 7.1, 8


def inches_of(text: str, points: float, *, is_bold: bool = False) -> float:
    return sum(_ems(letter, is_bold=is_bold) for letter in text) * points / 72


def lines_of(text: str, inches: float, points: float, *, is_bold: bool = False) -> list[str]:
    """A word is broken only if it is too long for a line of its own."""

    def fits(line: str) -> bool:
        return inches_of(line, points, is_bold=is_bold) <= inches

    lines: list[str] = []
    for word in printable(text).split():
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if lines[-1] and not fits(lines[-1] + letter):
                lines.append("")
            lines[-1] += letter
    return lines


@cache
def _ems(letter: str, *, is_bold: bool) -> float:
    """A letter that the font lacks will be drawn in another, and is taken to be square."""
    font = _font(is_bold=is_bold)
    if not font.get_char_index(ord(letter)):
        return 1.0
    return float(font.load_char(ord(letter)).linearHoriAdvance) / 65536 / 100


@cache
def _font(*, is_bold: bool) -> FT2Font:
    """DejaVu Sans is wider than the fonts that a browser puts in its place."""
    wanted = FontProperties(family="DejaVu Sans", weight="bold" if is_bold else "normal")
    font = FT2Font(findfont(wanted))
    font.set_size(100, 72)
    return font
