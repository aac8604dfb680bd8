"""A comparison that is also played by each training of the learned players."""

from dataclasses import dataclass

from paletti_sim.experiments.comparison import ComparisonResult, Pair, compare_variants, pairs_of
from paletti_sim.experiments.plan import Group, Question, damaged_plan
from paletti_sim.experiments.verdict_change import VariantCheck, VerdictChange, overall_change
from paletti_sim.runner.run import Run
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.verdicts import Effect

# In a question's details: for each training, the scenario that it plays in place of each one.
TWINS = "learned"


@dataclass(frozen=True)
class Retried:
    """A variant against its baseline at the study's own table, and among each training."""

    own: Pair
    trainings: dict[str, Pair]

    @property
    def outcome(self) -> VerdictChange:
        return overall_change(VariantCheck(self.own, p).outcome for p in self.trainings.values())

    @property
    def verdict(self) -> Effect:
        """What all the trainings find. It matters only if one measure does, one way, for all."""
        if self.agreed:
            return Effect.MATTERS
        verdicts = {pair.verdict for pair in self.trainings.values()}
        return Effect.NEGLIGIBLE if verdicts == {Effect.NEGLIGIBLE} else Effect.UNDECIDED

    @property
    def agreed(self) -> list[Difference]:
        """Each training's figure for the change that matters most to all of them, if any does."""
        keys = (each.metric.key for each in next(iter(self.trainings.values())).effects)
        found = ([pair.differences[key] for pair in self.trainings.values()] for key in keys)
        shared = [
            own
            for own in found
            if all(each.verdict is Effect.MATTERS for each in own)
            and len({each.change.value > 0 for each in own if each.change}) == 1
        ]
        return max(shared, key=lambda own: min(each.size for each in own), default=[])


@dataclass(frozen=True)
class RetriedComparison(ComparisonResult):
    """`retried` is empty if the question does not ask for it, or its games are not yet played."""

    retried: list[Retried]


def compare_and_retry(question: Question, run: Run) -> RetriedComparison:
    result, twins = compare_variants(question, run), question.details.get(TWINS, {})
    try:
        groups = [_twin(group, own) for own in twins.values() for group in question.groups]
    except (AttributeError, LookupError, TypeError):
        raise damaged_plan() from None
    retried: list[Retried] = []
    if groups and all(v.scenario in run.evidence.scenarios for g in groups for v in g.variants):
        pairs, count = pairs_of(groups, run.evidence), len(result.all_pairs)
        retried = [
            Retried(own, dict(zip(twins, pairs[place::count], strict=True)))
            for place, own in enumerate(result.all_pairs)
            if not own.why_idle
        ]
    return RetriedComparison(**vars(result), retried=retried)


def _twin(group: Group, twins: dict[str, str]) -> Group:
    variants = (
        each.model_copy(update={"scenario": twins[each.scenario]}) for each in group.variants
    )
    return Group(label=group.label, variants=tuple(variants))
