"""What the learned players make of a comparison's variants. Only what all three show is claimed."""

from paletti_sim.experiments.learned_variants import Retried
from paletti_sim.experiments.verdict_change import overall_change
from paletti_sim.report.content import Cell, Robustness, Table
from paletti_sim.report.fields import Document
from paletti_sim.report.numbers import change_of, level
from paletti_sim.report.sections.comparison.pairs import short_label
from paletti_sim.report.sections.splits import CHANGE_WORDS
from paletti_sim.report.wording import counted_fates

# Of games. A rule that is used less often than this has hardly been tried.
_IGNORED = 0.01


def learned_robustness(retried: list[Retried]) -> Robustness | None:
    if not retried:
        return None
    outcomes = [each.outcome for each in retried]
    sentence = f"Among learned players, of this question's verdicts {counted_fates(outcomes)}."
    return Robustness(CHANGE_WORDS[overall_change(outcomes)], sentence)


def learned_paragraphs(retried: list[Retried]) -> list[str]:
    if not retried:
        return []
    text = (
        "Three independent trainings of the learned players also played every case, with fewer "
        "games. Among them a variant matters only if one measure changes by more than its margin, "
        "the same way, for all three."
    )
    uses = [
        used
        for each in retried
        for pair in each.trainings.values()
        if (laid := pair.differences.get("two_pillar_floor"))
        and (used := laid.variant)
        and used.value
    ]
    if uses:
        most = max(uses, key=lambda used: used.value)
        text += f" They lay a floor on two pillars in up to {level(most)} of games"
        text += ", so they all but ignore that rule." if most.high < _IGNORED else "."
    return [text]


def learned_tables(retried: list[Retried]) -> list[Table]:
    if not retried:
        return []
    rows: list[tuple[Cell, ...]] = []
    for each in retried:
        changes = [change_of(difference) for difference in each.agreed]
        measure = each.agreed[0].metric.label if changes else ""
        figures = list(map(str, changes)) or [str(p.verdict) for p in each.trainings.values()]
        rows.append(
            (short_label(each.own), str(each.own.verdict), str(each.verdict), measure, *figures)
        )
    columns = ("Case", "Own table", "All three trainings", "In", *retried[0].trainings)
    return [Table("learned", "The same among learned players", columns, tuple(rows))]


def learned_fields(each: Retried) -> Document:
    return {
        "verdict": str(each.verdict),
        "outcome": str(each.outcome),
        "metric": each.agreed[0].metric.key if each.agreed else None,
    }
