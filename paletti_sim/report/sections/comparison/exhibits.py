"""The figure and the tables that every comparison gets."""

import math

from paletti_sim.experiments.comparison import ComparisonResult, Pair
from paletti_sim.experiments.sweeps import Sweep
from paletti_sim.report.content import Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.numbers import Amount, change, change_of, level, metric_amount, points
from paletti_sim.report.sections.comparison.pairs import JUDGED_BY, short_label
from paletti_sim.report.wording import INTERVALS
from paletti_sim.scenario.text import show_value
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.intervals import FEW_PAIRS
from paletti_sim.stats.metrics import Metric
from paletti_sim.stats.verdicts import Effect

_POINTS = "Change in percentage points"
# Each measure's title, the unit of its level and the unit of a change in it.
_SHOWN = {
    "minutes": ("Length", "Minutes, on average", "Change in minutes"),
    "collapse": ("Ends in collapse", "Share of all games", _POINTS),
    "no_winner": ("Nobody wins", "Share of all games", _POINTS),
    "red_laid": ("Red is laid", "Share of all games", _POINTS),
    "comebacks": ("Comebacks", "Share of decided games", _POINTS),
}
_BRIEFLY = {
    Effect.MATTERS: "matters",
    Effect.NEGLIGIBLE: "hardly matters",
    Effect.UNDECIDED: "undecided",
}
_TERMS = (
    "A comeback is a win by anyone but the first holder of the marker. The seat gap is the "
    "largest distance of a seat from a fair share. Both count decided games; the rest, all games."
)


def change_chart(result: ComparisonResult, title: str, context: Context) -> Chart:
    pairs, caption = result.pairs, context.caption(INTERVALS, _TERMS)
    if sweep := result.sweep:
        curves = _curves(sweep)
        return Chart("sweep", "curve", title, caption, curves, sweep.key, "Fair seats", "Margin")

    labels = tuple(map(short_label, pairs))
    panels = []
    for key, (heading, _, unit) in _SHOWN.items():
        changes = Series("", tuple(change_of(pair.differences[key]) for pair in pairs))
        margin = _margin(pairs[0].differences[key].metric)
        panels.append(Panel(heading, unit, labels, (changes,), 0, (-margin, margin)))

    gaps = Series("", tuple(change(pair.gap.change if pair.gap else None) for pair in pairs))
    if margins := {100 * pair.gap.margin for pair in pairs if pair.gap}:
        band = (-min(margins), min(margins))
        panels.append(Panel("Seat gap", _POINTS, labels, (gaps,), 0, band))
    if len(margins) > 1:
        caption += " The gap's margin depends on the number of players; the narrowest is shaded."
    if margins and not all(pair.gap for pair in pairs):
        caption += " The gap is not compared between different numbers of players."
    return Chart(
        "changes", "rows", title, caption, tuple(panels), "", "No change", "Too small to matter"
    )


def level_table(result: ComparisonResult) -> Table:
    pairs = {(pair.group.label, pair.variant.label): pair for pair in result.pairs}
    grouped = len(result.groups) > 1
    rows: list[tuple[Cell, ...]] = []
    for group in result.groups:
        for variant in group.variants:
            pair = pairs.get((group.label, variant.label))
            case = result.cases[variant.scenario]
            seats = case.seats
            rows.append(
                (
                    *([group.label, variant.label] if grouped else [group.label_of(variant)]),
                    level(pair.changed if pair else None),
                    *(metric_amount(case, key) for key in _SHOWN),
                    points(seats.gap),
                    str(seats.verdict),
                    _BRIEFLY[pair.verdict] if pair else "baseline",
                )
            )
    shares = (f"{heading} (%)" for key, (heading, _, _) in _SHOWN.items() if key != "minutes")
    columns = ("Variant", "Games changed (%)", "Length (minutes)", *shares, "Seat gap (points)")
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
            measure = (pair.label, "Seat gap", "points", blank, blank)
            rows.append((*measure, change(gap.change), margin, str(gap.verdict), "", ""))
    columns = ("Variant", "Measure", "Unit", "Baseline", "With the variant", "Change", "Margin")
    columns_after = ("Verdict", "Seeds where it differs", "Variance saved (%)")
    note = (
        f"A change in a share is in points. Where fewer than {FEW_PAIRS} seeds differ, its "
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
        level(difference.baseline, is_share=metric.is_share),
        level(difference.variant, is_share=metric.is_share),
        change_of(difference),
        Amount(_margin(metric), plain=True),
        str(difference.verdict),
        difference.changed_pairs,
        "" if saved is None else Amount(100 * saved, unit="%", plain=True),
    )


def _margin(metric: Metric) -> float:
    return metric.margin * (100 if metric.is_share else 1)


def _curves(sweep: Sweep) -> tuple[Panel, ...]:
    panels, labels = [], tuple(map(show_value, sweep.positions))
    for key, (heading, unit, _) in _SHOWN.items():
        series = tuple(
            Series(line, tuple(metric_amount(case, key) for case in cases))
            for line, cases in sweep.lines.items()
        )
        panels.append(Panel(heading, unit, labels, series, positions=sweep.positions))
    splits = {line: [case.seats for case in cases] for line, cases in sweep.lines.items()}
    gaps = tuple(Series(line, tuple(points(s.gap) for s in own)) for line, own in splits.items())
    band = (0, 100 * min(own[0].margin for own in splits.values()))
    unit = "Points from a fair share"
    return (*panels, Panel("Seat gap", unit, labels, gaps, 0, band, sweep.positions))
