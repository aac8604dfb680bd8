"""Do the seat verdicts and the two-pillar comparison hold at a table of the tuned policy?"""

from dataclasses import dataclass

from paletti_sim.experiments.tuning.experiment import TuningResult
from paletti_sim.experiments.tuning.recheck import CountCheck, Recheck
from paletti_sim.experiments.verdict_change import VariantCheck, VerdictChange
from paletti_sim.report.advice import SETTLED, TOO_FEW, Advice, open_for, open_until
from paletti_sim.report.content import UNDECIDED, Answer, Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.fields import Document
from paletti_sim.report.numbers import Amount, change_of, level, points, shares
from paletti_sim.report.sections.shortfall import unfinished_section
from paletti_sim.report.sections.splits import split_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    counted_fates,
    fate_verb,
    games_behind,
    metric_topic,
    quoted,
)
from paletti_sim.stats.findings import Effect, Fairness

MOST_SENTENCES = 4
_TABLES = ("Starting table", "Tuned table")
_SEATS, _PILLARS = "Seat order", "Two pillars"
_ADVICE = {
    VerdictChange.CHANGES: ("Change", "Do not trust verdicts from the starting table alone"),
    VerdictChange.UNDECIDED: (UNDECIDED, TOO_FEW),
    VerdictChange.HOLDS: ("Hold", "Keep the verdicts: they hold at the tuned table"),
}


@dataclass(frozen=True)
class _Told:
    """A check in words: its verdict and figure at both tables."""

    topic: str
    case: str
    verdicts: tuple[Fairness | Effect, ...]
    figures: tuple[Amount, ...]
    outcome: VerdictChange
    reversal: str


def recheck_section(result: TuningResult, context: Context) -> Answer:
    if result.is_search_over and result.winner is None:
        headline = "No gain was confirmed, so there is no tuned table to check."
        return Answer(
            "Not checked", headline, Advice("Nothing to check", open_until("find a gain first"))
        )
    if (recheck := result.recheck) is None:
        return unfinished_section("The tuned table is not played yet.")
    seats, pillars = list(map(_seats, recheck.seats)), list(map(_pillars, recheck.pillars))
    checks, games = [*seats, *pillars], games_behind([recheck.seats[0].games] * len(_TABLES))
    sentences = [
        f"{_tally('seat verdict', seats)}.",
        f"{_tally('two-pillar verdict', pillars)}.",
        *(_change(check) for check in checks if check.outcome is VerdictChange.CHANGES),
    ]
    verdict, text = _ADVICE[recheck.outcome]
    held = sum(check.outcome is VerdictChange.HOLDS for check in checks)
    trust = open_for(context.count) if verdict == UNDECIDED else SETTLED
    return Answer(
        verdict=verdict,
        advice=Advice(text, trust, f"{held} of {len(checks)}", "verdicts hold"),
        headline=" ".join(sentences[:MOST_SENTENCES]),
        reason=(
            f"Every seat plays the winner, which was tuned only for {result.start.players} players "
            "and the starting rules. A verdict holds if both tables reach it, changes if they "
            "reach different ones or its direction turns round, and is undecided if either reaches "
            "none."
        ),
        charts=(
            _seat_chart(recheck.seats, _tally("seat verdict", seats), games),
            _pillar_chart(pillars, games),
        ),
        tables=(
            _table("seat-verdicts", seats, "seat gap (percentage points)"),
            _table("two-pillar-verdicts", pillars, "games changed (%)"),
        ),
    )


def recheck_fields(result: TuningResult, _context: Context) -> Document:
    recheck = result.recheck or Recheck([], [])
    return {
        "recheck": [
            {
                "topic": check.topic,
                "case": check.case,
                "start": str(check.verdicts[0]),
                "tuned": str(check.verdicts[1]),
                "outcome": str(check.outcome),
            }
            for check in (*map(_seats, recheck.seats), *map(_pillars, recheck.pillars))
        ]
    }


def _seats(check: CountCheck) -> _Told:
    splits, reversal = (check.start, check.other), ""
    if seat := check.reversal:
        before, after = (shares(split)[seat - 1] for split in splits)
        reversal = f"seat {seat} goes from {before} of decided games to {after}"
    return _Told(
        _SEATS,
        f"{check.players} players",
        tuple(split.verdict for split in splits),
        tuple(points(split.gap) for split in splits),
        check.outcome,
        reversal,
    )


def _pillars(check: VariantCheck) -> _Told:
    pairs, reversal = (check.start, check.other), ""
    if key := check.reversal:
        before, after = (pair.differences[key] for pair in pairs)
        moves = f"from {change_of(before)} to {change_of(after)}"
        reversal = f"the effect on {metric_topic(before.metric)} goes {moves}"
    return _Told(
        _PILLARS,
        check.other.group.label,
        tuple(pair.verdict for pair in pairs),
        tuple(level(pair.changed) for pair in pairs),
        check.outcome,
        reversal,
    )


def _tally(noun: str, checks: list[_Told]) -> str:
    """Count the outcomes, as in `Of 3 seat verdicts, 2 hold and 1 is undecided`."""
    found = [check.outcome for check in checks]
    if len(set(found)) > 1:
        return f"Of {len(found)} {noun}s, {counted_fates(found)}"
    every = {1: f"The {noun}", 2: f"Both {noun}s"}.get(len(found), f"All {len(found)} {noun}s")
    return f"{every} {fate_verb(found[0], len(found))}"


def _change(check: _Told) -> str:
    if check.reversal:
        return f"With {check.case}, {check.reversal}."
    before, after = (quoted(verdict) for verdict in check.verdicts)
    return f"With {check.case}, the verdict on {check.topic.lower()} goes from {before} to {after}."


def _seat_chart(checks: list[CountCheck], title: str, games: str) -> Chart:
    panels = []
    for check in checks:
        splits = (check.start, check.other)
        series = [Series(*each) for each in zip(_TABLES, map(shares, splits), strict=True)]
        heading = f"{check.players} players"
        panels.append(split_panel(heading, check.start, series=series))
    caption = f"{games} {DECIDED} {INTERVALS}"
    return Chart("seats", "dots", title, caption, tuple(panels), "", FAIR_SHARE, NEAR_ENOUGH)


def _pillar_chart(checks: list[_Told], games: str) -> Chart:
    by_table = zip(*(check.figures for check in checks), strict=True)
    series = tuple(Series(*each) for each in zip(_TABLES, by_table, strict=True))
    labels = tuple(check.case for check in checks)
    panel = Panel("Games that two pillars change", "Share of all games", labels, series, 0)
    title = _tally("two-pillar verdict", checks)
    return Chart("two-pillars", "rows", title, f"{games} {INTERVALS}", (panel,))


def _table(slug: str, checks: list[_Told], figure: str) -> Table:
    columns = ("Case", *_TABLES, "The verdict", f"Starting {figure}", f"Tuned {figure}")
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (check.case, *map(str, check.verdicts), str(check.outcome), *check.figures)
        for check in checks
    )
    return Table(slug, f"{checks[0].topic} at both tables", columns, rows)
