"""Candidate changes of rule, in order of the seat gap that they leave in the run's stored games."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from paletti_sim.experiments.comparison import pairs_of
from paletti_sim.experiments.plan import Group, Question, Result, Variant, split_by_players
from paletti_sim.runner.run import Run
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split

# The measures whose change is a side effect.
SIDE_EFFECTS = ("minutes", "no_winner")
# With more games than this unwon, the gap describes only a minority of the games.
MOST_UNWON = 0.5


class FixVerdict(StrEnum):
    """What becomes of the seats, from the verdict that prevails."""

    FIXED = "Fix confirmed"
    SMALLER = "Smaller gap"
    UNDECIDED = "Undecided"
    UNFIXED = "No fix"
    NEEDLESS = "Already fair"
    PARTLY = "Partly fixed"  # only of several rankings together


@dataclass(frozen=True, eq=False)
class Candidate:
    """The gap that a variant leaves, and its price. The baseline has neither change nor price."""

    variant: Variant
    seats: Split
    baseline_seats: Split
    gap_change: Estimate | None = None
    side_effects: dict[str, Difference] = field(default_factory=dict)

    @property
    def is_fair(self) -> bool:
        return self.seats.verdict is Fairness.FAIR

    @property
    def is_smaller(self) -> bool:
        is_mended = self.is_fair and self.baseline_seats.verdict is Fairness.UNFAIR
        return is_mended or (self.gap_change is not None and self.gap_change.high < 0)

    @property
    def is_larger(self) -> bool:
        return self.gap_change is not None and self.gap_change.low > 0

    @property
    def decides_few(self) -> bool:
        """Whether it leaves most games without a winner, and more than the baseline does."""
        unwon = self.side_effects.get("no_winner")
        if unwon is None or unwon.variant is None or unwon.change is None:
            return False
        return unwon.variant.low > MOST_UNWON and unwon.change.low > 0


@dataclass(frozen=True, eq=False)
class Ranking:
    """One group at one player count. The smallest gap is first, and the baseline wins a tie."""

    group: Group
    entries: tuple[Candidate, ...]

    @property
    def baseline(self) -> Candidate:
        return next(entry for entry in self.entries if entry.variant == self.group.variants[0])

    @property
    def verdict(self) -> FixVerdict:
        """The intervals of all candidates hold together, so the best needs no fresh games."""
        better = [each for each in self.entries if each.is_smaller]
        if self.baseline.is_fair:
            return FixVerdict.NEEDLESS
        if better:
            return FixVerdict.FIXED if any(each.is_fair for each in better) else FixVerdict.SMALLER
        is_hopeless = all(each.seats.verdict is Fairness.UNFAIR for each in self.entries)
        return FixVerdict.UNFIXED if is_hopeless else FixVerdict.UNDECIDED

    def places(self, entry: Candidate) -> tuple[int, int]:
        """Give the best and the worst place that the intervals allow it."""
        ahead = sum(_is_ahead(other, entry, self.baseline) for other in self.entries)
        behind = sum(_is_ahead(entry, other, self.baseline) for other in self.entries)
        return 1 + ahead, len(self.entries) - behind


@dataclass(frozen=True)
class Rankings(Result):
    each: list[Ranking]

    @property
    def verdict(self) -> FixVerdict:
        found = {ranking.verdict for ranking in self.each}
        wanting = found - {FixVerdict.NEEDLESS} or found
        if len(wanting) > 1 and FixVerdict.FIXED in wanting:
            return FixVerdict.PARTLY
        return next((each for each in FixVerdict if each in wanting), FixVerdict.UNDECIDED)


def rank_candidates(question: Question, run: Run) -> Rankings:
    """Rank each group's variants, apart for each number of players."""
    evidence = run.evidence
    groups = [part for g in question.groups for part in split_by_players(g, evidence.scenarios)]
    pairs = pairs_of(groups, evidence)
    rankings = []
    for group in groups:
        first = group.variants[0]
        before = evidence.case(first.scenario).seats
        entries = [Candidate(first, before, before)]
        for pair in (pair for pair in pairs if pair.group is group):
            seats, change = (
                evidence.case(pair.variant.scenario).seats,
                pair.gap.change if pair.gap else None,
            )
            effects = {key: pair.differences[key] for key in SIDE_EFFECTS}
            entries.append(Candidate(pair.variant, seats, before, change, effects))
        rankings.append(Ranking(group, tuple(sorted(entries, key=_gap))))
    return Rankings(rankings)


def _gap(entry: Candidate) -> float:
    return entry.seats.gap.value if entry.seats.gap else math.inf


def _is_ahead(one: Candidate, other: Candidate, baseline: Candidate) -> bool:
    """Whether one gap is surely smaller. Pairing with the baseline tells closer gaps apart."""
    if one.seats.gap is None or other.seats.gap is None or _gap(one) >= _gap(other):
        return False
    is_shown = (other is baseline and one.is_smaller) or (one is baseline and other.is_larger)
    return is_shown or one.seats.gap.high < other.seats.gap.low
