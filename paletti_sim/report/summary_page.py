"""The first screen as one printed page."""

import io

from matplotlib.transforms import Bbox

from paletti_sim.report.content import Answer, Report
from paletti_sim.report.figures import BORDER, FRONT_INCHES, Sheet, house_style
from paletti_sim.report.panels import INK, MUTED
from paletti_sim.report.text import wrap
from paletti_sim.scorecard.advice import Confidence

_INKS = {Confidence.FIRM: "#23582f", Confidence.DEPENDS: "#9c3718", Confidence.OPEN: "#6b5200"}
_UNDATED = {
    "png": {"Software": None},
    "pdf": dict.fromkeys(("CreationDate", "Creator", "Producer")),
}
# Text with its size, weight and colour.
_Block = tuple[str, float, str, str]


def summary_files(findings: Report) -> dict[str, bytes]:
    with house_style():
        sheet, lack = Sheet(findings.front, FRONT_INCHES), findings.shortfall
        heading: list[_Block] = [
            (findings.title, 22, "bold", INK),
            (findings.caveat, 11, "normal", MUTED),
        ]
        heading += [(f"{lack.headline} {lack.extent}", 11, "bold", "#9c3718")] if lack else []
        # An editor looks first for the sentences, if the page is about one rulebook.
        rules = findings.cards[0][1].advice.subject if len(findings.cards) == 1 else ()
        heading += [
            (f"{n}.  " * bool(rules[1:]) + each, 12, "bold", INK) for n, each in enumerate(rules, 1)
        ]
        # Rules to leave out must not stand at the top as if they were to be printed.
        heading += [(findings.cards[0][1].advice.text, 14, "bold", INK)] if rules else []
        # A chart's title is true of its own question alone, so that is named with it.
        asked = (each.question for each in findings.answers if findings.front in each.charts)
        heading += [
            (findings.lead or question, 12, "normal" if rules else "bold", INK)
            for question in asked
        ]
        heading += [(findings.front.title, 10, "normal", INK)] if findings.front else []
        top = -_write(None, heading, 0, 0, FRONT_INCHES)
        _write(sheet, heading, 0, top, FRONT_INCHES)

        columns, bottom = findings.columns, sheet.height
        width = FRONT_INCHES / columns
        for first in range(0, len(findings.cards), columns):
            row = enumerate(answer for _, answer in findings.cards[first : first + columns])
            bottom = max(
                _write(sheet, _card(a)[2 * bool(rules) :], n * width, bottom + 0.2, width - 0.3)
                for n, a in row
            )
        bottom = _write(
            sheet, [(findings.short_labels, 9, "normal", MUTED)], 0, bottom, FRONT_INCHES
        )

        page = Bbox.from_extents(0, sheet.height - bottom, FRONT_INCHES, sheet.height - top)
        files = {}
        for kind, metadata in _UNDATED.items():
            file, box = io.BytesIO(), page.padded(1.5 * BORDER)
            sheet.figure.savefig(file, format=kind, dpi=100, bbox_inches=box, metadata=metadata)
            files[f"summary.{kind}"] = file.getvalue()
        return files


def _card(answer: Answer) -> list[_Block]:
    advice = answer.advice
    return [
        (answer.topic, 9.5, "normal", MUTED),
        (answer.opening or advice.text, 12, "bold", INK),
        (
            f"{answer.rest_of_headline} {advice.text}".strip() if answer.opening else advice.why,
            10,
            "normal",
            INK,
        ),
        (str(advice.trust), 10, "normal", _INKS[advice.trust.confidence]),
    ]


def _write(sheet: Sheet | None, blocks: list[_Block], x: float, y: float, inches: float) -> float:
    """Write blocks downwards, and say where they end. Without a sheet, only measure them."""
    for text, size, weight, colour in (block for block in blocks if block[0]):
        for line in wrap(text, int(inches * (115 if weight == "bold" else 130) / size)):
            if sheet:
                sheet.write(line, x, y + size / 100, size=size, weight=weight, color=colour)
            y += size / 54
        y += 0.04
    return y
