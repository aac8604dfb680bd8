"""One set of rules on games that chose nothing: its gaps among all players, and its scorecard."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from paletti_sim.experiments.balance.changes import Change
from paletti_sim.experiments.balance.tables import AS_GIVEN, Search
from paletti_sim.experiments.scorecards import Entry, scorecard
from paletti_sim.runner.run import Run
from paletti_sim.scorecard.advice import Scorecard
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.verdicts import wants_games, worst_of

# The gap of a table at which nobody won.
_UNKNOWN_GAP = Estimate(1.0, 0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Trial:
    changes: tuple[Change, ...]
    own: Case  # among the given players
    learned: list[Case]
    card: Scorecard

    @classmethod
    def read(cls, label: str, changes: tuple[Change, ...], search: Search, run: Run) -> "Trial":
        own = run.evidence.case(label)
        sides = dict.fromkeys((AS_GIVEN, label))
        entries = [Entry(*reversed(each)) for each in zip(*map(search.tables, sides), strict=True)]
        names = (n for each in entries[1:] for n in each.as_played(run.manifest).table.scenarios)
        learned = list(map(run.evidence.case, names, search.recipe.learned))
        card = scorecard(label, list(sides), entries, search.goals, run, is_whole=False)
        return cls(changes, own, learned, card)

    @property
    def cases(self) -> list[Case]:
        return [self.own, *self.learned]

    @property
    def gap(self) -> Estimate:
        """The largest gap among any kind of player."""
        return widest(self.cases)

    @property
    def verdict(self) -> Fairness:
        found = {case.players.verdict for case in self.cases}
        return next(v for v in (Fairness.UNFAIR, Fairness.UNDECIDED, Fairness.FAIR) if v in found)

    def unsettled(self) -> Iterator[Collection[str]]:
        """Nothing more need be known of rules that some kind of player finds unfair."""
        if self.verdict is not Fairness.UNFAIR:
            splits = {case.name: case.players for case in self.cases}
            yield from ([name] for name, own in splits.items() if wants_games(own.gap, own.margin))
            yield from self.card.unsettled(every_cell=False) if self.changes else ()


def widest(cases: list[Case]) -> Estimate:
    return worst_of([case.players.gap or _UNKNOWN_GAP for case in cases])
