"""What the learned players make of a comparison's variants. Only what all three show is claimed."""

from paletti_sim.experiments.learned_variants import Retried
from paletti_sim.experiments.verdict_change import overall_change
from paletti_sim.report.content import Cell, Robustness, Table
from paletti_sim.report.fields import Document
from paletti_sim.report.numbers import change_of, level
from paletti_sim.report.sections.comparison.pairs import short_label
from paletti_sim.report.sections.splits import CHANGE_TAGS
from paletti_sim.report.wording import listed, quoted
from paletti_sim.stats.verdicts import Effect

# Of games. A rule that is used less often than this has hardly been tried.
_IGNORED = 0.01


def learned_robustness(retried: list[Retried]) -> Robustness | None:
    if not retried:
        return None
    variants: dict[str, list[Retried]] = {}
    for each in retried:
        variants.setdefault(each.own.variant.label, []).append(each)
    clauses = [f"{quoted(name)} {_finding(own)}" for name, own in variants.items()]
    tag = CHANGE_TAGS[overall_change(each.outcome for each in retried)]
    return Robustness(tag, f"Among learned players, {'; '.join(clauses)}.")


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


def _finding(own: list[Retried]) -> str:
    mattering = [each for each in own if each.agreed]
    if not mattering:
        unsettled = sum(each.verdict is Effect.UNDECIDED for each in own)
        cases = f" in {unsettled} of {len(own)} cases" if unsettled < len(own) else ""
        return f"is not settled{cases}" if unsettled else "hardly matters"
    most = max(mattering, key=lambda each: min(difference.size for difference in each.agreed))
    changes = [change_of(difference) for difference in most.agreed]
    where = f" with {most.own.group.label}" if len(own) > 1 else ""
    where = f" in {len(mattering)} of {len(own)} cases, most{where}" if mattering[1:] else where
    figures = f"{listed([each.text for each in changes])} {changes[0].unit}".strip()
    return f"matters{where} ({most.agreed[0].metric.label.lower()}: {figures})"
