"""One set of rules on games that chose nothing: its gaps among all players, and its costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from paletti_sim.experiments.balance.changes import Change
from paletti_sim.experiments.balance.race import MORE_UNWON, MUCH_LONGER
from paletti_sim.experiments.balance.tables import ADAPTED, SKILL, Search
from paletti_sim.runner.run import Run
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.intervals import Estimate, binomial_interval
from paletti_sim.stats.verdicts import Fairness

CostKind = Literal["length", "unwon", "stalling", "skill", "toppling"]
# Skill is worth less if this part of its lead is lost. Wins by toppling count from this share.
_LESS_SKILL, _OFTEN = 0.2, 0.05
# The gap of a table at which nobody won.
_UNKNOWN_GAP = Estimate(1.0, 0.0, 1.0)


class Cost(NamedTuple):
    kind: CostKind
    before: float
    after: float


@dataclass(frozen=True, eq=False)
class Trial:
    changes: tuple[Change, ...]
    own: Case  # among the given players
    learned: list[Case]
    adapted: Case | None
    skill: Case
    culprit_wins: Estimate  # the share of games, among the strongest players

    @classmethod
    def read(cls, label: str, changes: tuple[Change, ...], search: Search, run: Run) -> "Trial":
        def case(players: str) -> Case:
            return run.evidence.case(f"{label}, {players}", players)

        own, learned = run.evidence.case(label), list(map(case, search.recipe.learned))
        adapted = case(ADAPTED) if changes and learned else None
        strongest = adapted or [*learned, own][0]
        toppled = sum(
            int(((rows["winner"] == rows["culprit"]) & (rows["winner"] > 0)).sum())
            for rows in run.stored.blocks(strongest.name)
        )
        indices = strongest.games / strongest.scenario.rotations
        share = binomial_interval(toppled / strongest.games, indices)
        return cls(changes, own, learned, adapted, case(SKILL), share)

    @property
    def cases(self) -> list[Case]:
        return [self.own, *self.learned, *filter(None, [self.adapted])]

    @property
    def gap(self) -> Estimate:
        """The largest gap among any kind of player."""
        return widest(self.cases)

    @property
    def verdict(self) -> Fairness:
        found = {case.players.verdict for case in self.cases}
        return next(v for v in (Fairness.UNFAIR, Fairness.UNDECIDED, Fairness.FAIR) if v in found)

    def costs(self, before: "Trial") -> Iterator[Cost]:
        """Name each cost that is clear of the intervals."""
        for kind, key in (("length", "minutes"), ("unwon", "no_winner")):
            old, new = before.own.estimate(key), self.own.estimate(key)
            if old and new and kind == "unwon" and new.low > old.high + MORE_UNWON:
                yield Cost("unwon", old.value, new.value)
            if old and new and kind == "length" and (_outgrows(new, old) or _outgrows(old, new)):
                yield Cost("length", old.value, new.value)
        if self.adapted:
            old, new = before.learned[0].estimate("aborts"), self.adapted.estimate("aborts")
            if old and new and _outgrows(new, old):
                yield Cost("stalling", old.value, new.value)
        fair = 1 / self.own.scenario.players
        old, new = (each.skill.estimate("player_1_wins") for each in (before, self))
        if old and new and new.high - fair < (1 - _LESS_SKILL) * (old.low - fair):
            yield Cost("skill", old.value, new.value)
        if self.culprit_wins.low > before.culprit_wins.high + _OFTEN:
            yield Cost("toppling", before.culprit_wins.value, self.culprit_wins.value)


def widest(cases: list[Case]) -> Estimate:
    gaps = [case.players.gap or _UNKNOWN_GAP for case in cases]
    return Estimate(*(max(getattr(gap, end) for gap in gaps) for end in ("value", "low", "high")))


def _outgrows(one: Estimate, other: Estimate) -> bool:
    return one.low > MUCH_LONGER * other.high
