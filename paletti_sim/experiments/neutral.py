"""Who carries the neutral duty, and at what risk? Asked when a comparison varies the procedure."""

from paletti_sim.experiments.content import Aside, Cell, Chart, Table
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question, Variant
from paletti_sim.experiments.splits import (
    MOST_PANELS,
    furthest,
    seat_labels,
    severity,
    shares,
    split_panel,
)
from paletti_sim.experiments.wording import INTERVALS, listed, points, quoted
from paletti_sim.scenario.catalogue import differences
from paletti_sim.stats.metrics import NEUTRAL_PLAYERS
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Fairness

_KEYS = {"rules.neutral", "rules.neutral_interrupt"}
_COLLAPSES = "collapse_during_neutral"
_SHARING = {
    Fairness.UNFAIR: "uneven",
    Fairness.FAIR: "even",
    Fairness.UNDECIDED: "undecided",
}


def neutral_duty(question: Question, evidence: Evidence) -> Aside | None:
    cases = [c for c in question.cases if evidence.scenarios[c.scenario].players == NEUTRAL_PLAYERS]
    if not _varies_the_procedure(cases, evidence):
        return None
    splits = {case: evidence.summary(case.scenario).neutral_duty(evidence.tables) for case in cases}
    active = {case: split for case, split in splits.items() if split.total}
    drawn = list((active or splits).items())[:MOST_PANELS]

    title = _title(active)
    headline = f"{title}."
    if any(split.verdict is not Fairness.FAIR for split in active.values()):
        case = max(active, key=lambda case: severity(active[case]))
        headline = f"With {quoted(case.label)}, {_burden(active[case])}."
    caption = f"{evidence.games_behind([case.scenario for case, _ in drawn])} {INTERVALS}"
    panels = tuple(
        split_panel(case.label, "Share of neutral moves", split, seat_labels(split))
        for case, split in drawn
    )
    return Aside(
        headline=headline,
        paragraphs=tuple(_account(case, split, evidence) for case, split in drawn if split.total),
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
        table=_table(splits, evidence),
    )


def _varies_the_procedure(cases: list[Variant], evidence: Evidence) -> bool:
    """Whether two of the cases differ in the procedure and in nothing else."""
    scenarios = [evidence.scenarios[case.scenario] for case in cases]
    changes = (set(differences(scenarios[0], other)) for other in scenarios[1:])
    return any(keys and keys <= _KEYS for keys in changes)


def _title(active: dict[Variant, Split]) -> str:
    parts = []
    for verdict, sharing in _SHARING.items():
        labels = [quoted(case.label) for case, split in active.items() if split.verdict is verdict]
        if labels:
            parts.append(f"{sharing} with {listed(labels)}")
    return f"The sharing of the duty is {'; '.join(parts)}" if parts else "No neutral pillar moved"


def _burden(split: Split) -> str:
    seat = furthest(split)
    is_spared = (
        split.verdict is Fairness.UNFAIR and split.counts[seat] < split.total / NEUTRAL_PLAYERS
    )
    only = "only " if is_spared else ""
    moves = f"seat {seat + 1} makes {only}{shares(split)[seat]} of the neutral moves"
    if split.verdict is Fairness.UNDECIDED:
        return f"{moves}, which may or may not be an even share"
    return f"the duty is {_SHARING[split.verdict]}: {moves}"


def _account(case: Variant, split: Split, evidence: Evidence) -> str:
    moves, collapses = (evidence.amount(case.scenario, k) for k in ("neutral_moves", _COLLAPSES))
    return (
        f"With {quoted(case.label)}, {_burden(split)}. A game has {moves} such moves, and "
        f"{collapses} of games end in a collapse during one."
    )


def _table(splits: dict[Variant, Split], evidence: Evidence) -> Table:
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
            evidence.amount(case.scenario, "neutral_moves"),
            *shares(split),
            evidence.amount(case.scenario, _COLLAPSES),
            evidence.amount(case.scenario, "minutes"),
            points(evidence.seats(case.scenario).gap),
        )
        for case, split in splits.items()
    )
    return Table("neutral-duty", "Who carries the neutral duty", columns, rows)
