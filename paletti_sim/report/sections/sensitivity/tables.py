"""The tables of a sensitivity analysis."""

import math
from collections import Counter

from paletti_sim.experiments.sensitivity.analysis import Analysis, Tried
from paletti_sim.experiments.sensitivity.assumptions import Arm, AssumptionSpace
from paletti_sim.experiments.sensitivity.screening import MISORDERED, UNBUILDABLE, Band, bands_for
from paletti_sim.report.content import Cell, Table
from paletti_sim.report.numbers import Amount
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

BAND_LABELS = {
    "minutes": "Median minutes",
    "turns": "Median turns",
    "collapse": "Ends in collapse",
    "red_laid": "Red is laid",
    "no_winner": "Nobody wins",
    "ground_pillars": "Median pillars left on the base",
}
Row = tuple[Cell, ...]
_FAULTS = {
    MISORDERED: "Kinds of hands change places, as if an expert shook more than others",
    UNBUILDABLE: "The pieces cannot be set up",
}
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
    tables = [_claims(analysis)]
    if analysis.design and analysis.screens:
        space = analysis.design.space
        tables += [
            _flips(analysis),
            _spreads(analysis),
            _screen(analysis, space),
            _ranking(analysis, space),
        ]
    return tuple(table for table in tables if table.rows)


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


def _by_figure(analysis: Analysis) -> list[Tried]:
    """Keep one claim for each figure, since a verdict and a direction can turn on the same."""
    return list({each.claim.figures[each.claim.lead]: each for each in analysis.tried}.values())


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


def _screen(analysis: Analysis, space: AssumptionSpace) -> Table:
    own = analysis.screens["assumptions"].own
    screens = {space.model_of(arm): screen for arm, screen in analysis.screens.items()}
    rows: list[Row] = [
        (
            BAND_LABELS[band.key],
            band_text(band),
            Amount(round(own[band.key], 1), unit=band.unit, plain=True),
            *(screen.rejected[band.key] for screen in screens.values()),
        )
        for band in bands_for(own)
    ]
    rows += [
        (label, "", "", *(screen.rejected[fault] for screen in screens.values()))
        for fault, label in _FAULTS.items()
    ]
    rows += [
        ("Drawn in all", "", "", *(screen.drawn for screen in screens.values())),
        ("Kept", "", "", *(len(screen.kept) for screen in screens.values())),
    ]
    models = (f"Sets, {model.word} model" for model in screens)
    columns = ("Rejected by", "Band", "At the study's assumptions", *models)
    note = "A set can miss several bands. Figures that have a band cannot range far outside it."
    return Table("screening", "Which sets of assumptions were kept", columns, tuple(rows), note)


def count_drivers(analysis: Analysis) -> tuple[Counter[str], Counter[str]]:
    """Count how often each assumption is a claim's top driver, and how often a driver at all."""
    named = [
        [span.key for span, _ in attempt.drivers(each.claim.lead)]
        for each in _by_figure(analysis)
        if each.claim.ways
        for attempt in each.attempts.values()
    ]
    return Counter(keys[0] for keys in named if keys), Counter(k for keys in named for k in keys)


def _ranking(analysis: Analysis, space: AssumptionSpace) -> Table:
    first, among = count_drivers(analysis)
    rows = tuple(
        (
            s.key,
            f"{s.low:g} to {s.high:g}",
            s.unit,
            "fitted" if s.is_fitted else "declared",
            first[s.key],
            among[s.key],
        )
        for s in sorted(space.spans, key=lambda s: (-first[s.key], -among[s.key]))
    )
    columns = ("Assumption", "Range", "Unit", "Range is", "Times the top driver", "Times a driver")
    title = "The open assumptions, from the one that drives most claims"
    return Table("drivers", title, columns, rows, detail=True)


def band_text(band: Band) -> str:
    return f"{band.low:g} to {band.high:g}{band.unit}"
