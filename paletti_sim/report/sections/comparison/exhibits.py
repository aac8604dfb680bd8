"""The figure and the tables that every comparison gets."""

import math
from collections.abc import Iterator
from dataclasses import replace

from paletti_sim.experiments.comparison import ComparisonResult, Pair
from paletti_sim.experiments.sweeps import Sweep
from paletti_sim.report.content import Band, Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.numbers import (
    POINTS,
    Amount,
    change,
    change_of,
    level,
    metric_amount,
    points,
)
from paletti_sim.report.sections.comparison.pairs import (
    IDLE,
    JUDGED_BY,
    levels,
    of_one_count,
    short_label,
)
from paletti_sim.report.sections.splits import gap_panel
from paletti_sim.report.sections.sweeps import along, sweep_name
from paletti_sim.report.wording import INTERVALS, NEAR_ENOUGH, metric_topic
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.findings import Effect
from paletti_sim.stats.intervals import FEW_PAIRS
from paletti_sim.stats.metrics import Metric

_LEVELS = {
    "minutes": "Length (minutes)",
    "collapse": "Ends in collapse (%)",
    "no_winner": "Nobody wins (%)",
    "red_laid": "Red is laid (%)",
    "comebacks": "Comebacks (%)",
}
_BRIEFLY = {
    Effect.MATTERS: "matters",
    Effect.NEGLIGIBLE: "hardly matters",
    Effect.UNDECIDED: "undecided",
}
_GAP = "The seat gap is the largest distance of a seat from a fair share of the wins."
_MOST_MEASURES = 3


def change_chart(result: ComparisonResult, context: Context) -> Chart:
    """Draw the measures that change most, and the seat gap."""
    pairs = result.pairs
    is_unlike = all(case.scenario.is_unrotated_mix for case in result.cases.values())
    caption = context.caption(INTERVALS, *[_GAP] * (not is_unlike))
    judged = (
        each for pair in of_one_count(pairs) for each in pair.judged if each.metric.key != "turns"
    )
    by_topic: dict[str, Difference] = {}
    for each in sorted(judged, key=lambda d: (d.verdict is not Effect.MATTERS, -d.size)):
        by_topic.setdefault(metric_topic(each.metric), each)
    topic, largest = next(iter(by_topic.items()))
    title = f"The largest change is in {topic}"
    if largest.verdict is not Effect.MATTERS:
        title = "No change is shown to matter" + ", but for the number of players" * any(
            p.effects for p in pairs
        )
    metrics = [each.metric for each in by_topic.values()][:_MOST_MEASURES]
    if sweep := result.sweep:
        curves = tuple(along(sweep, panel) for panel in _curves(sweep, metrics))
        return Chart("sweep", "curve", title, caption, curves, sweep_name(sweep), "", NEAR_ENOUGH)

    labels, panels = tuple(map(short_label, pairs)), []
    for metric in metrics:
        own = [pair.differences.get(metric.key) for pair in pairs]
        changes = Series("", tuple(change_of(each) if each else change(None) for each in own))
        bands = tuple(_around_zero(_margin(each.metric)) if each else None for each in own)
        unit = POINTS if metric.is_share else metric.unit
        panels.append(Panel(_heading(metric), unit.capitalize(), labels, (changes,), 0, bands))
    if any(pair.gap for pair in pairs):
        gaps = Series("", tuple(change(pair.gap.change if pair.gap else None) for pair in pairs))
        bands = tuple(_around_zero(100 * pair.gap.margin) if pair.gap else None for pair in pairs)
        panels.append(Panel("Seat gap", POINTS.capitalize(), labels, (gaps,), 0, bands))
    return Chart(
        "changes", "rows", title, caption, tuple(panels), "", "No change", "Too small to matter"
    )


def _heading(metric: Metric) -> str:
    return (
        f"Who wins: {metric.label.lower().removesuffix(' wins')}"
        if metric.is_wins
        else metric.label
    )


def _around_zero(margin: float) -> Band:
    return -margin, margin


def level_table(result: ComparisonResult) -> Table:
    pairs = {(pair.group.label, pair.variant.label): pair for pair in result.all_pairs}
    grouped = len(result.groups) > 1
    rows: list[tuple[Cell, ...]] = []
    for group in result.groups:
        for variant in group.variants:
            pair = pairs.get((group.label, variant.label))
            case = result.cases[variant.scenario]
            seats, has_gap = case.seats, not case.scenario.is_unrotated_mix
            rows.append(
                (
                    *([group.label, variant.label] if grouped else [group.label_of(variant)]),
                    level(pair.changed if pair else None),
                    *(metric_amount(case, key) for key in _LEVELS),
                    points(seats.gap if has_gap else None),
                    str(seats.verdict) if has_gap else "unlike players",
                    (IDLE if pair.why_idle else _BRIEFLY[pair.verdict]) if pair else "baseline",
                )
            )
    columns = ("Variant", "Games changed (%)", *_LEVELS.values(), "Seat gap (percentage points)")
    note = (
        "Comebacks and the seat gap count decided games only; the rest count all games. A variant "
        f"matters if it moves {JUDGED_BY} by more than a margin."
    )
    headings = (*(["Case"] if grouped else []), *columns, "Seats", "Verdict")
    return Table("levels", "How each plays", headings, tuple(rows), note, grouped=grouped)


def change_table(pairs: list[Pair]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for pair in pairs:
        rows += [(pair.label, *_change_row(d)) for d in pair.differences.values()]
        if gap := pair.gap:
            blank, margin = Amount(math.nan), Amount(100 * gap.margin, plain=True)
            measure = (pair.label, "Seat gap", POINTS, blank, blank)
            rows.append((*measure, change(gap.change), margin, str(gap.verdict), "", ""))
    columns = ("Variant", "Measure", "Unit", "Baseline", "With the variant", "Change", "Margin")
    columns_after = ("Verdict", "Seeds where it differs", "Variance saved (%)")
    note = (
        f"A change in a share is in {POINTS}. Where fewer than {FEW_PAIRS} seeds differ, its "
        "interval is a bound around zero. Variance saved is what playing on the same seeds gained "
        "over separate ones."
    )
    title = "Every measure, variant by variant"
    return Table(
        "changes", title, (*columns, *columns_after), tuple(rows), note, detail=True, grouped=True
    )


def _change_row(difference: Difference) -> tuple[Cell, ...]:
    metric, saved = difference.metric, difference.variance_saved
    return (
        metric.label,
        f"% of {metric.denominator}" if metric.is_share else metric.unit,
        *levels(difference),
        change_of(difference),
        Amount(_margin(metric), plain=True),
        str(difference.verdict),
        difference.changed_pairs,
        "" if saved is None else Amount(100 * saved, unit="%", plain=True),
    )


def _margin(metric: Metric) -> float:
    return metric.margin * (100 if metric.is_share else 1)


def _curves(sweep: Sweep, metrics: list[Metric]) -> Iterator[Panel]:
    for metric in metrics:
        series = tuple(
            Series(line, tuple(metric_amount(case, metric.key) for case in cases))
            for line, cases in sweep.lines.items()
        )
        unit = f"Share of {metric.denominator}" if metric.is_share else "On average"
        yield Panel(_heading(metric), unit, (), series)
    # Each line has its own margin, and so its own panel. Blank series keep its colour.
    for number, (line, cases) in enumerate(sweep.lines.items()):
        if cases[0].scenario.is_unrotated_mix:
            continue
        panel = gap_panel((), {line: [case.seats for case in cases]})
        blanks = (Series("", (points(None),) * len(cases)),) * number
        title = ", ".join(filter(None, (panel.title, line)))
        yield replace(panel, title=title, series=(*blanks, *panel.series), bands=panel.bands[:1])
