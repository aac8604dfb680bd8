"""Candidate changes of rule, in order of the seat gap that they leave in the run's stored games."""

import math
from dataclasses import dataclass

from paletti_sim.experiments.comparison import Pair, pairs_of
from paletti_sim.experiments.plan import Group, Question, Variant, split_by_players
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.evidence import Evidence
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Effect, Fairness

# The measures whose change is a side effect.
SIDE_EFFECTS = ("minutes", "no_winner")
# With more games than this unwon, the gap describes only a minority of the games.
MOST_UNWON = 0.5


@dataclass(frozen=True)
class FixTrial:
    """A candidate beside its baseline on one set of games: the gap that remains, and its price."""

    seats: Split
    baseline_seats: Split
    gap_change: Estimate | None
    side_effects: dict[str, Difference]

    @property
    def is_smaller(self) -> bool:
        verdicts = (self.baseline_seats.verdict, self.seats.verdict)
        is_mended = verdicts == (Fairness.UNFAIR, Fairness.FAIR)
        return is_mended or (self.gap_change is not None and self.gap_change.high < 0)

    @property
    def is_larger(self) -> bool:
        return self.gap_change is not None and self.gap_change.low > 0

    @property
    def decides_few(self) -> bool:
        """Whether it leaves most games without a winner, and more than the baseline does."""
        unwon = self.side_effects["no_winner"]
        if unwon.variant is None or unwon.change is None:
            return False
        return unwon.variant.low > MOST_UNWON and unwon.change.low > 0

    @property
    def decides_more(self) -> bool:
        """Whether fewer games go unwon, by enough to matter: the one welcome side effect."""
        unwon = self.side_effects["no_winner"]
        is_fall = unwon.change is not None and unwon.change.value < 0
        return is_fall and unwon.verdict is Effect.MATTERS

    @property
    def drawbacks(self) -> list[str]:
        """The side effects that count against it. A change of length does, either way."""
        welcome = "no_winner" if self.decides_more else None
        return [key for key in self.judged(Effect.MATTERS) if key != welcome]

    @property
    def has_drawback(self) -> bool:
        return self.decides_few or bool(self.drawbacks)

    def judged(self, verdict: Effect) -> list[str]:
        return [key for key, effect in self.side_effects.items() if effect.verdict is verdict]


@dataclass(frozen=True, eq=False)
class Candidate:
    variant: Variant
    seats: Split
    trial: FixTrial | None  # None for the baseline

    @property
    def is_fair(self) -> bool:
        return self.seats.verdict is Fairness.FAIR


@dataclass(frozen=True, eq=False)
class Ranking:
    """One group at one player count. The smallest gap is first, and the baseline wins a tie."""

    group: Group
    entries: tuple[Candidate, ...]

    @property
    def baseline(self) -> Candidate:
        return next(entry for entry in self.entries if entry.trial is None)

    @property
    def finalists(self) -> list[Candidate]:
        """The best, and if it has a drawback, the best with none. Both beat the baseline."""
        ahead = self.entries[: self.entries.index(self.baseline)]
        clean = [entry for entry in ahead if entry.trial and not entry.trial.has_drawback]
        return list(dict.fromkeys([*ahead[:1], *clean[:1]]))

    def places(self, entry: Candidate) -> tuple[int, int]:
        """Give the best and the worst place that the intervals allow it."""
        ahead = sum(_is_ahead(other, entry) for other in self.entries)
        behind = sum(_is_ahead(entry, other) for other in self.entries)
        return 1 + ahead, len(self.entries) - behind

    @property
    def rivals(self) -> list[Candidate]:
        """The candidates that the intervals cannot tell from the first."""
        first, *others = self.entries
        return [other for other in others if not _is_ahead(first, other)]


def rank_candidates(question: Question, evidence: Evidence) -> list[Ranking]:
    """Rank each group's variants, apart for each number of players."""
    groups = [part for g in question.groups for part in split_by_players(g, evidence.scenarios)]
    pairs = pairs_of(groups, evidence)
    rankings = []
    for group in groups:
        first = group.variants[0]
        baseline = Candidate(first, evidence.case(first.scenario).seats, None)
        others = (_candidate(pair, baseline, evidence) for pair in pairs if pair.group is group)
        rankings.append(Ranking(group, tuple(sorted((baseline, *others), key=_gap))))
    return rankings


def _candidate(pair: Pair, baseline: Candidate, evidence: Evidence) -> Candidate:
    seats = evidence.case(pair.variant.scenario).seats
    effects = {key: pair.differences[key] for key in SIDE_EFFECTS}
    change = pair.gap.change if pair.gap else None
    return Candidate(pair.variant, seats, FixTrial(seats, baseline.seats, change, effects))


def _gap(entry: Candidate) -> float:
    return entry.seats.gap.value if entry.seats.gap else math.inf


def _is_ahead(one: Candidate, other: Candidate) -> bool:
    """Whether one gap is surely smaller. Pairing with the baseline tells closer gaps apart."""
    if one.seats.gap is None or other.seats.gap is None or _gap(one) >= _gap(other):
        return False
    if one.trial and other.trial is None and one.trial.is_smaller:
        return True
    if other.trial and one.trial is None and other.trial.is_larger:
        return True
    return one.seats.gap.high < other.seats.gap.low
