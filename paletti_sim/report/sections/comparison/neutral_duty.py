"""Who carries the neutral duty, and at what risk? Asked when a comparison varies the procedure."""

from dataclasses import replace

from paletti_sim.report.content import Aside, Cell, Chart, Table
from paletti_sim.report.numbers import metric_amount, points, shares
from paletti_sim.report.sections.splits import MOST_PANELS, split_panel
from paletti_sim.report.wording import INTERVALS, games_of_cases, quoted
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.metrics import NEUTRAL_PLAYERS
from paletti_sim.stats.summary import Split

_COLLAPSES = "collapse_during_neutral"
_SHARING = {
    Fairness.UNFAIR: "uneven",
    Fairness.FAIR: "even",
    Fairness.UNDECIDED: "undecided",
}


def neutral_duty(cases: list[Case]) -> Aside | None:
    if not cases:
        return None
    splits = {case: case.neutral_duty for case in cases}
    active = {case: split for case, split in splits.items() if split.total}
    drawn = list((active or splits).items())[:MOST_PANELS]

    title = "No neutral pillar moved"
    if active:
        case = max(active, key=lambda case: active[case].severity)
        title = f"With {quoted(case.label)}, {_burden(active[case])}"
    caption = f"{games_of_cases(case for case, _ in drawn)} {INTERVALS}"
    panels = tuple(
        replace(split_panel(c.label, s), unit="Share of neutral moves") for c, s in drawn
    )
    chart = Chart("neutral-duty", "dots", title, caption, panels, "", "Equal share", "Margin", True)
    return Aside(f"{title}.", chart, _table(splits))


def _burden(split: Split) -> str:
    seat = split.furthest
    moves = f"seat {seat + 1} makes {shares(split)[seat]} of the neutral moves"
    if split.verdict is Fairness.UNDECIDED:
        return f"{moves}, which may or may not be an even share"
    return f"the duty is {_SHARING[split.verdict]}: {moves}"


def _table(splits: dict[Case, Split]) -> Table:
    columns = (
        "Procedure",
        "Neutral moves a game",
        *(f"Seat {seat} (% of them)" for seat in range(1, NEUTRAL_PLAYERS + 1)),
        "Collapse during one (% of games)",
        "Length (minutes)",
        "Seat gap in wins (percentage points)",
    )
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            case.label,
            metric_amount(case, "neutral_moves"),
            *shares(split),
            metric_amount(case, _COLLAPSES),
            metric_amount(case, "minutes"),
            points(case.seats.gap),
        )
        for case, split in splits.items()
    )
    return Table("neutral-duty", "Who carries the neutral duty", columns, rows)
