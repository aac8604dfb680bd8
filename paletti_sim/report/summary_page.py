"""The first screen as one sheet of A4, for somebody who will never run a command."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from matplotlib.text import Text
from matplotlib.transforms import Bbox

from paletti_sim.questions.finding import Statement
from paletti_sim.report.canvas import lines_of
from paletti_sim.report.chart import Chart
from paletti_sim.report.content import Answer, Report
from paletti_sim.report.figures import WIDE_INCHES, Sheet, house_style
from paletti_sim.report.panels import INK, MUTED
from paletti_sim.report.templating import say
from paletti_sim.report.tiles import PRINT_INCHES, SMALLEST_POINTS
from paletti_sim.scorecard.advice import Confidence

A4_INCHES = (210 / 25.4, 297 / 25.4)
_MARGIN = (A4_INCHES[0] - PRINT_INCHES) / 2
_ABOVE_THE_CHART = 0.05
_ROOM = A4_INCHES[1] - 2 * _MARGIN - _ABOVE_THE_CHART
_INKS = {Confidence.FIRM: "#23582f", Confidence.DEPENDS: "#9c3718", Confidence.OPEN: "#6b5200"}
_UNDATED = {
    "png": {"Software": None},
    "pdf": dict.fromkeys(("CreationDate", "Creator", "Producer")),
}
_COMMAND = re.compile(r"\bpaletti [a-z]| --[a-z]")


@dataclass(frozen=True)
class Block:
    """A paragraph, with the inches of `space` above it."""

    text: str
    points: float = 9.5
    is_bold: bool = False
    colour: str = INK
    space: float = 0.06
    indent: float = 0

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.text, PRINT_INCHES - self.indent, size=self.points, bold=self.is_bold)

    @property
    def leading(self) -> float:
        return 1.3 * self.points / 72

    @property
    def height(self) -> float:
        return self.space + self.leading * len(self.lines) if self.text else 0


def summary_files(findings: Report) -> dict[str, bytes]:
    with house_style():
        sheet, page = summary_sheet(findings)
        files = {}
        for kind, metadata in _UNDATED.items():
            file = io.BytesIO()
            sheet.figure.savefig(file, format=kind, dpi=120, bbox_inches=page, metadata=metadata)
            files[f"summary.{kind}"] = file.getvalue()
        return files


def summary_sheet(findings: Report) -> tuple[Sheet, Bbox]:
    """Write around the chart, and give the page's box. Short of room, the chart goes first."""
    chart, (above, below) = findings.front, _paragraphs(findings)
    sheet, more = _as_printed(chart), Block(say(Statement("check.more")), 8, colour=MUTED)
    title, caption = _labels(chart)
    if _height([*above, *title, *caption, *below[:1]]) + sheet.height + more.height > _ROOM:
        sheet, below = Sheet(None, PRINT_INCHES), [*below, more]
    else:
        above, below = [*above, *title], [*caption, *below]
    room = _ROOM - sheet.height
    if _height([*above, *below]) > room:
        above = _as_many_as_fit(above, room - more.height)
        below = [*_as_many_as_fit(below, room - more.height - _height(above)), more]
    top = -_height(above) - _ABOVE_THE_CHART
    _write(sheet, above, top)
    _write(sheet, below, sheet.height)
    upper_edge = sheet.height - top + _MARGIN
    return sheet, Bbox.from_bounds(-_MARGIN, upper_edge - A4_INCHES[1], *A4_INCHES)


def _as_printed(chart: Chart | None) -> Sheet:
    """Shrink the wide layout to the page, since a narrower one would stack its panels."""
    sheet, scale = Sheet(chart, WIDE_INCHES), PRINT_INCHES / WIDE_INCHES
    sheet.width = PRINT_INCHES
    sheet.figure.set_figwidth(PRINT_INCHES)
    sheet.set_height(sheet.height * scale)
    for text in sheet.figure.findobj(Text):
        text.set_fontsize(max(float(text.get_fontsize()) * scale, SMALLEST_POINTS))
    return sheet


def _paragraphs(findings: Report) -> tuple[list[Block], list[Block]]:
    """Give what goes above the chart, and what goes below it."""
    above = [Block(findings.title, 18, is_bold=True, space=0)]
    above.append(Block(_without_commands(findings.notice), 8.5, colour=MUTED))
    if lack := findings.shortfall:
        warning = _INKS[Confidence.DEPENDS]
        above.append(Block(f"{lack.headline} {lack.extent}", is_bold=True, colour=warning))
    if opening := findings.opening:
        above += _told(opening, findings)
    below = [Block(findings.short_labels, 8.5, colour=MUTED)]
    below += (Block(f"\N{BULLET} {sentence}", 10) for sentence in findings.highlights)
    others = (answer for _, answer in findings.cards if answer is not opening)
    return above, [*below, *(block for answer in others for block in _told(answer, findings))]


def _told(answer: Answer, findings: Report) -> Iterator[Block]:
    trust, is_first = answer.advice.trust, answer is findings.opening
    yield Block(answer.question, 10, colour=MUTED, space=0.18)
    yield Block(answer.lead, 13 if is_first else 10.5, is_bold=True, space=0.03)
    rules = () if findings.is_survey else answer.advice.subject
    for number, rule in enumerate(rules, 1):
        yield Block(f"{number}. " * bool(rules[1:]) + f"“{rule}”", 10.5, indent=0.25)
    yield Block(_without_commands(answer.figure if findings.is_survey else answer.support))
    yield Block(_without_commands(answer.reason) if is_first else "")
    if findings.says_how_sure(answer):
        sure = f"{trust} {answer.scope}" if is_first else str(trust)
        yield Block(_without_commands(sure), colour=_INKS[trust.confidence])


def _labels(chart: Chart | None) -> tuple[list[Block], list[Block]]:
    if chart is None:
        return [], []
    title = Block(chart.title, 10.5, is_bold=True, space=0.18)
    caption = Block(f"{chart.caption} {chart.source}".strip(), 8, colour=MUTED, space=0.02)
    return [title], [caption]


def _without_commands(text: str) -> str:
    sentences = re.split(r"(?<=[.?]) (?=[A-Z“])", text.strip())
    return " ".join(each for each in sentences if not _COMMAND.search(each))


def _height(blocks: Sequence[Block]) -> float:
    return sum(block.height for block in blocks)


def _as_many_as_fit(blocks: list[Block], room: float) -> list[Block]:
    return [block for count, block in enumerate(blocks, 1) if _height(blocks[:count]) <= room]


def _write(sheet: Sheet, blocks: Sequence[Block], top: float) -> None:
    for block in blocks:
        weight = "bold" if block.is_bold else "normal"
        for number, line in enumerate(block.lines):
            y = top + block.space + (number + 0.5) * block.leading
            sheet.write(line, block.indent, y, size=block.points, weight=weight, color=block.colour)
        top += block.height
