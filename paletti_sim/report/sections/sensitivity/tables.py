"""The tables of a sensitivity analysis."""

import math

from paletti_sim.experiments.sensitivity.analysis import Analysis
from paletti_sim.report.content import Cell, Table
from paletti_sim.report.plain_words import name_of, phrase_of
from paletti_sim.report.sections.sensitivity.claims import (
    ARM_NAMES,
    amount_of,
    claim_text,
    figure_name,
    usual_range,
)
from paletti_sim.report.wording import capital

Row = tuple[Cell, ...]


def claim_tables(analysis: Analysis) -> tuple[Table, ...]:
    return tuple(table for table in (_claims(analysis), _flips(analysis)) if table.rows)


def _claims(analysis: Analysis) -> Table:
    rows: list[Row] = []
    for each in analysis.judged:
        claim, lead = each.claim, each.claim.lead
        rows += [
            (
                capital(claim_text(claim)),
                capital(ARM_NAMES[arm]),
                str(attempt.outcome),
                figure_name(claim, lead),
                amount_of(claim.figures[lead], claim.own[lead]),
                usual_range(attempt),
                ", ".join(name_of(span.key) for span, _ in attempt.drivers(lead)),
            )
            for arm, attempt in each.attempts.items()
        ]
    columns = ("Claim", "With", "Outcome", "Figure", "At the study's table", "9 in 10 sets")
    note = "Every row varies the assumptions. A claim holds only if it does in each of its rows."
    return Table("claims", "Every claim", (*columns, "Driven by"), tuple(rows), note, grouped=True)


def _flips(analysis: Analysis) -> Table:
    rows: list[Row] = []
    for each in analysis.judged:
        for arm, flip in each.flips.items():
            figure, attempt = each.claim.figures[flip.figure], each.attempts[arm]
            drivers = (span.key for span, _ in attempt.drivers(flip.figure))
            rows.append(
                (
                    capital(claim_text(each.claim)),
                    capital(ARM_NAMES[arm]),
                    figure_name(each.claim, flip.figure),
                    amount_of(figure, each.claim.own[flip.figure]),
                    amount_of(figure, (flip.threshold, math.nan)).text,
                    amount_of(figure, flip.reading),
                    flip.games,
                    f"{attempt.against} of {len(attempt.points)}",
                    ", ".join(phrase_of(key, f"{flip.draw.values[key]:.3g}") for key in drivers),
                )
            )
    columns = (
        *("Claim", "With", "Figure", "At the study's table", "Turns at", "At that set"),
        *("Fresh games", "Sets clearly against", "Its drivers there"),
    )
    note = (
        "A set of assumptions is clearly against a claim if its own few games say so. That misses "
        "those just over the line, so a flip can have none."
    )
    return Table("flips", "Confirmed flips", columns, tuple(rows), note, grouped=True)
