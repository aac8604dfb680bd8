"""Candidates in order of the seat gap that they leave, from the run's stored games."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.fixes.trials import SIDE_EFFECTS, Trial
from paletti_sim.experiments.pairs import Pair, pairs_of
from paletti_sim.experiments.plans import Group, Question, Variant, agenda_of
from paletti_sim.stats.summary import Split
from paletti_sim.store.results import Results


@dataclass(frozen=True, eq=False)
class Entry:
    variant: Variant
    seats: Split
    trial: Trial | None  # None for the baseline


@dataclass(frozen=True, eq=False)
class Ranking:
    """One group at one player count. The smallest gap is first, and the baseline wins a tie."""

    group: Group
    entries: tuple[Entry, ...]

    @property
    def baseline(self) -> Entry:
        return next(entry for entry in self.entries if entry.trial is None)

    @property
    def finalists(self) -> list[Entry]:
        """The best, and if it has a drawback, the best with none. Both beat the baseline."""
        ahead = self.entries[: self.entries.index(self.baseline)]
        clean = [entry for entry in ahead if entry.trial and not entry.trial.has_drawback]
        return list(dict.fromkeys([*ahead[:1], *clean[:1]]))

    def places(self, entry: Entry) -> tuple[int, int]:
        """The best and the worst place that the intervals allow it."""
        ahead = sum(_is_ahead(other, entry) for other in self.entries)
        behind = sum(_is_ahead(entry, other) for other in self.entries)
        return 1 + ahead, len(self.entries) - behind

    @property
    def rivals(self) -> list[Entry]:
        """Those that the intervals cannot tell from the first."""
        first, *others = self.entries
        return [other for other in others if not _is_ahead(first, other)]


def rank(question: Question, evidence: Evidence) -> list[Ranking]:
    groups = tuple(part for group in question.groups for part in _by_players(group, evidence))
    pairs = pairs_of(question.model_copy(update={"groups": groups}), evidence)
    rankings = []
    for group in groups:
        first = group.variants[0]
        baseline = Entry(first, evidence.seats(first.scenario), None)
        others = (_entry(pair, baseline, evidence) for pair in pairs if pair.group is group)
        rankings.append(Ranking(group, tuple(sorted((baseline, *others), key=_gap))))
    return rankings


# Confirming, the summary and the check for stages left all ask, and each would read every game.
@lru_cache(maxsize=1)
def rankings_in(results: Results) -> list[list[Ranking]]:
    """Those of each question of kind `fix`."""
    evidence = Evidence(results)
    return [rank(each, evidence) for each in agenda_of(results).questions if each.kind == "fix"]


def _by_players(group: Group, evidence: Evidence) -> Iterator[Group]:
    """A study may vary the players within a group, but gaps at two counts cannot be ranked."""
    counts: dict[int, list[Variant]] = {}
    for variant in group.variants:
        counts.setdefault(evidence.scenarios[variant.scenario].players, []).append(variant)
    if len(counts) == 1:
        yield group
        return
    for players, variants in counts.items():
        count = f"{players} players"
        label = ", ".join(filter(None, (group.label, count)))
        bare = (each.model_copy(update={"label": _without(count, each.label)}) for each in variants)
        if len(variants) > 1:
            yield Group(label=label, variants=tuple(bare))


def _without(part: str, label: str) -> str:
    return ", ".join(each for each in label.split(", ") if each != part) or label


def _entry(pair: Pair, baseline: Entry, evidence: Evidence) -> Entry:
    seats = evidence.seats(pair.variant.scenario)
    effects = {key: pair.differences[key] for key in SIDE_EFFECTS}
    change = pair.gap.change if pair.gap else None
    return Entry(pair.variant, seats, Trial(seats, baseline.seats, change, effects))


def _gap(entry: Entry) -> float:
    return entry.seats.gap.value if entry.seats.gap else math.inf


def _is_ahead(one: Entry, other: Entry) -> bool:
    """Against the baseline the games are paired too, which tells closer gaps apart."""
    if one.seats.gap is None or other.seats.gap is None or _gap(one) >= _gap(other):
        return False
    if one.trial and other.trial is None and one.trial.is_smaller:
        return True
    if other.trial and one.trial is None and other.trial.is_larger:
        return True
    return one.seats.gap.high < other.seats.gap.low
