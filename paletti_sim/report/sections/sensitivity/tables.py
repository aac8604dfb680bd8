"""The tables of a sensitivity analysis."""

import math

from paletti_sim.experiments.sensitivity.analysis import Analysis, Tried
from paletti_sim.experiments.sensitivity.assumptions import Arm
from paletti_sim.report.content import Cell, Table
from paletti_sim.report.sections.sensitivity.claims import (
    ARM_NAMES,
    amount_of,
    claim_text,
    drivers_text,
    figure_name,
    sizes_of,
    usual_range,
)
from paletti_sim.report.wording import capital
from paletti_sim.scenario.plain_words import phrase_of

Row = tuple[Cell, ...]
_SPREAD_COLUMNS = (
    *("Claim", "With", "Figure", "At the study's table", "9 in 10 sets", "Spread"),
    *("Sampling error", "Driven by", "Games a set", "Replays"),
)
_SPREAD_NOTE = (
    "The spread is the standard deviation between sets that is left once the sampling error of "
    "one set is taken out, and the range is corrected likewise. More games shrink the sampling "
    "error, never the spread. Beside a driver is what the figure gains from the low end of its "
    "range to the high end."
)


def claim_tables(analysis: Analysis) -> tuple[Table, ...]:
    played = (_flips(analysis), _spreads(analysis)) if analysis.screens else ()
    return tuple(table for table in (_claims(analysis), *played) if table.rows)


def _claims(analysis: Analysis) -> Table:
    arms = analysis.spec.arms
    rows = tuple(
        (each.question, capital(claim_text(each.claim)), *(_fate(each, arm) for arm in arms))
        for each in analysis.judged
    )
    columns = ("Question", "Claim", *(capital(ARM_NAMES[arm]) for arm in arms))
    note = "Every column varies the assumptions. A claim holds only if it does in each."
    return Table("claims", "Every claim", columns, rows, note, not analysis.screens, grouped=True)


def _fate(tried: Tried, arm: Arm) -> str:
    return str(tried.attempts[arm].outcome) if arm in tried.attempts else "not tried"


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


def _spreads(analysis: Analysis) -> Table:
    rows: list[Row] = []
    for each in analysis.tried:
        claim, lead = each.claim, each.claim.lead
        figure = claim.figures[lead]
        rows += [
            (
                *(capital(claim_text(claim)), capital(ARM_NAMES[arm]), figure_name(claim, lead)),
                *(amount_of(figure, claim.own[lead]), usual_range(figure, attempt.spread(lead))),
                *sizes_of(figure, attempt.spread(lead)),
                *(drivers_text(attempt, figure, lead), claim.games, attempt.replays),
            )
            for arm, attempt in each.attempts.items()
        ]
    title = "How far other assumptions move each figure"
    return Table("spread", title, _SPREAD_COLUMNS, tuple(rows), _SPREAD_NOTE, True, grouped=True)
