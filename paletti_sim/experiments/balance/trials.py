"""One set of rules on games that chose nothing: its gaps among all players, and its scorecard."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.experiments.balance.changes import Change
from paletti_sim.experiments.balance.race import demerit, shortfall
from paletti_sim.experiments.balance.tables import Book, Search
from paletti_sim.experiments.scorecards import scorecard
from paletti_sim.judge.status import Status, worst_of
from paletti_sim.runner.run import Run
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.tables import Entry
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.findings import Fairness, overall_fairness
from paletti_sim.stats.verdicts import wants_games

# The gap of a table at which nobody won.
_UNKNOWN_GAP = Estimate(1.0, 0.0, 1.0)
_AS_VERDICTS = {Status.MISSED: Fairness.UNFAIR, Status.OPEN: Fairness.UNDECIDED}


@dataclass(frozen=True, eq=False)
class Trial:
    search: Search
    label: str
    book: Book
    changes: dict[int, tuple[Change, ...]]  # at each count
    entries: Sequence[Entry]
    run: Run
    card: Scorecard

    @classmethod
    def read(
        cls,
        search: Search,
        run: Run,
        label: str,
        book: Book,
        changes: dict[int, tuple[Change, ...]],
        entries: Sequence[Entry],
    ) -> "Trial":
        # The last careful table is the one that has every change.
        *_, last = (entry for entry in entries if len(entry.table.scenarios) == 1)
        sides = [table.scenarios[0] for table in last.sides]
        card = scorecard(label, sides, entries, search.goals, run, is_whole=search.is_whole)
        played = [entry.as_played(run.manifest) for entry in entries]
        return cls(search, label, book, changes, played, run, replace(card, aims=search.aims))

    @property
    def given(self) -> list[Case]:
        """Its tables among the given players."""
        return self._cases(is_strong=False)

    @property
    def learned(self) -> list[Case]:
        return self._cases(is_strong=True)

    @property
    def cases(self) -> list[Case]:
        return [*self.given, *self.learned]

    @property
    def gap(self) -> Estimate:
        """The largest gap among any kind of player."""
        return widest(self.cases)

    @property
    def sought(self) -> list[Cell]:
        return [cell for cell in self.card.cells if self.search.is_sought(cell.goal)]

    @property
    def missed(self) -> list[Cell]:
        return [cell for cell in self.sought if cell.own.status is Status.MISSED]

    @property
    def misses(self) -> tuple[int, int]:
        """Count the missed cells of the designer's own goals, which come first, and then all."""
        return sum(cell.goal in self.search.aims.own for cell in self.missed), len(self.missed)

    @property
    def verdict(self) -> Fairness:
        """Whether it is all that is sought."""
        found = [_AS_VERDICTS.get(cell.own.status, Fairness.FAIR) for cell in self.sought]
        gaps = (case.players.verdict for case in (self.cases if self.search.seeks_gap else ()))
        return overall_fairness([*found, *gaps, Fairness.FAIR])

    @property
    def rank(self) -> tuple[bool, bool, float]:
        excesses = (
            (cell.goal, (cell.own.badness.value - cell.limit) / cell.margin)
            for cell in self.sought
            if cell.own.badness
        )
        short = shortfall(self.search, self.gap.value if self.search.seeks_gap else 0, excesses)
        costs = len({(c.table.players, c.goal.name) for c in self.card.shown(Effect.HARMS)})
        score = demerit(short, [*self.changes.values()], costs)
        return self.verdict is not Fairness.FAIR, self.verdict is Fairness.UNFAIR, score

    def is_better_than(self, other: "Trial") -> bool:
        is_narrower = self.search.seeks_gap and self.gap.value < other.gap.low
        return is_narrower or self.misses < other.misses

    def unsettled(self) -> Iterator[Collection[str]]:
        """At one table, nothing more need be known of rules that are shown to fall short."""
        if self.search.is_whole:
            yield from self.card.unsettled()
        elif self.verdict is not Fairness.UNFAIR:
            splits = {case.name: case.players for case in self.cases if self.search.seeks_gap}
            yield from ([name] for name, own in splits.items() if wants_games(own.gap, own.margin))
            yield from replace(self.card, cells=self.sought).unsettled()
            yield from self.card.unsettled(every_cell=False) if self.card.is_change else ()

    def _cases(self, *, is_strong: bool) -> list[Case]:
        own = (e.table.scenarios for e in self.entries if (len(e.table.scenarios) > 1) is is_strong)
        return [self.run.evidence.case(name) for names in own for name in names]


def widest(cases: list[Case]) -> Estimate:
    return worst_of([case.players.gap or _UNKNOWN_GAP for case in cases])
