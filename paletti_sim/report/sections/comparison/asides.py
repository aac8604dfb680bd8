"""What two rules add to a comparison that varies them: a sentence and a table each."""

from collections.abc import Iterator

from paletti_sim.experiments.comparison import ComparisonResult, Pair
from paletti_sim.report.content import Cell, Table
from paletti_sim.report.numbers import level, metric_amount, shares
from paletti_sim.report.sections.comparison.pairs import short_label
from paletti_sim.report.sections.splits import fairness_word
from paletti_sim.report.wording import quoted
from paletti_sim.scenario.rules import Floor
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.metrics import NEUTRAL_PLAYERS

_CHANGES = (
    "A game changes if anything at all goes differently, as when a floor is laid elsewhere, or a "
    "pillar is pulled that would have had to stay."
)


def asides_of(result: ComparisonResult) -> Iterator[tuple[str, Table]]:
    if result.two_pillars:
        yield _two_pillar_use(result.two_pillars)
    if result.neutral_procedures:
        yield _neutral_duty(result.neutral_procedures)


def _two_pillar_use(pairs: list[tuple[Pair, Case]]) -> tuple[str, Table]:
    rows = tuple(
        (short_label(pair), metric_amount(case, "two_pillar_floor"), level(pair.changed))
        for pair, case in pairs
    )
    columns = ("Case", "A floor is laid on two (% of games)", "The game changes (% of games)")
    most = max((laid for _, laid, _ in rows), key=lambda share: share.value)
    tops = sorted({case.scenario.pieces.floors for _, case in pairs})
    floors = ", or ".join(f"{Floor(top - 1).word} and {Floor(top).word}" for top in tops)
    return (
        f"A floor is laid on two pillars in {'up to ' * (len(rows) > 1)}{most} of games: "
        f"the rule concerns only the top two floors, {floors}.",
        Table("two-pillars", "How often two pillars come into play", columns, rows, _CHANGES),
    )


def _neutral_duty(cases: list[Case]) -> tuple[str, Table]:
    told = "No neutral pillar moved."
    if active := [case for case in cases if case.neutral_duty.total]:
        worst = max(active, key=lambda case: case.neutral_duty.severity)
        split = worst.neutral_duty
        word, seat = fairness_word(split.verdict, "even", "uneven").lower(), split.furthest
        told = (
            f"With {quoted(worst.label)}, the sharing of the duty is {word}: "
            f"seat {seat + 1} makes {shares(split)[seat]} of the neutral moves."
        )
    columns = (
        "Procedure",
        "Neutral moves a game",
        *(f"Seat {seat} (% of them)" for seat in range(1, NEUTRAL_PLAYERS + 1)),
        "Collapse during one (% of games)",
    )
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            case.label,
            metric_amount(case, "neutral_moves"),
            *shares(case.neutral_duty),
            metric_amount(case, "collapse_during_neutral"),
        )
        for case in cases
    )
    return told, Table("neutral-duty", "Who carries the neutral duty", columns, rows)
