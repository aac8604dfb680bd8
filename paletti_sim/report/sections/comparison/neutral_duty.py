"""Who carries the neutral duty, and at what risk? Asked when a comparison varies the procedure."""

from paletti_sim.report.content import Aside, Cell, Chart, Table
from paletti_sim.report.numbers import metric_amount, points, shares
from paletti_sim.report.sections.splits import MOST_PANELS, seat_labels, split_panel
from paletti_sim.report.wording import INTERVALS, games_of_cases, listed, quoted
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.metrics import NEUTRAL_PLAYERS
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Fairness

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

    title = _title(active)
    headline = f"{title}."
    if any(split.verdict is not Fairness.FAIR for split in active.values()):
        case = max(active, key=lambda case: active[case].severity)
        headline = f"With {quoted(case.label)}, {_burden(active[case])}."
    caption = f"{games_of_cases(case for case, _ in drawn)} {INTERVALS}"
    panels = tuple(
        split_panel(case.label, "Share of neutral moves", split, seat_labels(split))
        for case, split in drawn
    )
    return Aside(
        headline=headline,
        paragraphs=tuple(_account(case, split) for case, split in drawn if split.total),
        chart=Chart(
            "neutral-duty",
            "dots",
            title,
            caption,
            panels,
            "",
            "Equal share",
            "Margin",
            from_zero=True,
        ),
        table=_table(splits),
    )


def _title(active: dict[Case, Split]) -> str:
    parts = []
    for verdict, sharing in _SHARING.items():
        labels = [quoted(case.label) for case, split in active.items() if split.verdict is verdict]
        if labels:
            parts.append(f"{sharing} with {listed(labels)}")
    return f"The sharing of the duty is {'; '.join(parts)}" if parts else "No neutral pillar moved"


def _burden(split: Split) -> str:
    seat = split.furthest
    is_spared = (
        split.verdict is Fairness.UNFAIR and split.counts[seat] < split.total / NEUTRAL_PLAYERS
    )
    only = "only " if is_spared else ""
    moves = f"seat {seat + 1} makes {only}{shares(split)[seat]} of the neutral moves"
    if split.verdict is Fairness.UNDECIDED:
        return f"{moves}, which may or may not be an even share"
    return f"the duty is {_SHARING[split.verdict]}: {moves}"


def _account(case: Case, split: Split) -> str:
    moves, collapses = (metric_amount(case, k) for k in ("neutral_moves", _COLLAPSES))
    return (
        f"With {quoted(case.label)}, {_burden(split)}. A game has {moves} such moves, and "
        f"{collapses} of games end in a collapse during one."
    )


def _table(splits: dict[Case, Split]) -> Table:
    columns = (
        "Procedure",
        "Neutral moves a game",
        *(f"Seat {seat} (% of them)" for seat in range(1, NEUTRAL_PLAYERS + 1)),
        "Collapse during one (% of games)",
        "Length (minutes)",
        "Seat gap in wins (points)",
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
