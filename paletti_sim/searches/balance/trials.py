"""One set of rules on games that chose nothing: its scorecard, and whether it is worth having."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Split
from paletti_sim.judge.goals import PlayerGroup
from paletti_sim.judge.status import Status, prevailing, worst_of
from paletti_sim.questions.finding import RuleChanges
from paletti_sim.runner.run import Run
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.model import Seat
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.tables import HINDRANCES, Entry, Play
from paletti_sim.searches.balance.changes import Edits
from paletti_sim.searches.balance.race import demerit, is_cheap_play, sought_score
from paletti_sim.searches.balance.record import Finalist, RaceRecord
from paletti_sim.searches.balance.tables import AS_GIVEN, BalanceSpec, Book
from paletti_sim.searches.check.cards import scorecard
from paletti_sim.searches.training.adapting import as_adapted

# The gap of a table at which nobody won.
_UNKNOWN_GAP = Estimate(1.0, 0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Trial:
    """At one table, `cells` has a cell for each training, and `card` only the worst of them."""

    search: BalanceSpec
    label: str
    book: Book
    edits: Edits
    entries: Sequence[Entry]
    run: Run
    cells: Sequence[Cell]
    card: Scorecard

    @classmethod
    def given(cls, search: BalanceSpec, run: Run) -> "Trial":
        return cls._read(search, run, AS_GIVEN, search.book, {}, search.entries)

    @classmethod
    def of(cls, finalist: Finalist, helped: int, search: BalanceSpec, run: Run) -> "Trial":
        book = search.edited(finalist.edits, helped)
        entries = search.beside_printed(finalist.tables)
        return cls._read(search, run, finalist.label, book, finalist.edits, entries)

    @classmethod
    def _read(
        cls,
        search: BalanceSpec,
        run: Run,
        label: str,
        book: Book,
        edits: Edits,
        entries: list[Entry],
    ) -> "Trial":
        # The last careful table is the one that has every change.
        *_, last = (e for e in entries if e.table.play is Play.CAREFUL or e is entries[0])
        sides = [table.scenario for table in last.sides]
        card = scorecard(label, sides, entries, search.goals, run, is_whole=search.is_whole)
        shown = card.cells if search.is_whole else _worst_of_trainings(card.cells, entries)
        played = [as_adapted(entry, run.manifest) for entry in entries]
        own = replace(card, cells=shown, aims=search.aims)
        return cls(search, label, book, edits, played, run, card.cells, own)

    @property
    def changes(self) -> RuleChanges:
        given = self.search.book
        return RuleChanges([(given[players], own) for players, own in self.book.items()])

    def played(self, *, is_learned: bool) -> list[Entry]:
        """List its tables among learned players, or among the given ones."""
        if self.search.is_whole:
            return [e for e in self.entries if (e.table.play is Play.STRONG) is is_learned]
        return list(self.entries[1:] if is_learned else self.entries[:1])

    def splits(self, *, is_learned: bool) -> list[Split]:
        """Give the players' shares at those tables. Like players keep their seats."""
        names = (entry.table.scenario for entry in self.played(is_learned=is_learned))
        return [self.run.estimates.split(name, Family.PLAYER_WINS) for name in names]

    def gap(self, *, is_learned: bool) -> Estimate | None:
        """Give the widest gap at those tables. Across worlds, that is of each world's own."""
        gaps = [split.gap.estimate for split in self.splits(is_learned=is_learned)]
        if self.card.worlds:
            tables = [entry.table for entry in self.played(is_learned=is_learned)]
            goals = {PlayerGroup.ADULTS: "seats", PlayerGroup.FAMILY: "players"}
            own = (c for c in self.cells if c.goal.name == goals[c.table.company])
            gaps = [cell.own.loss for cell in own if cell.table in tables]
        return worst_of([each or _UNKNOWN_GAP for each in gaps]) if gaps else None

    @property
    def widest_gap(self) -> Estimate:
        gaps = filter(None, (self.gap(is_learned=each) for each in (False, True)))
        return worst_of([*gaps] or [_UNKNOWN_GAP])

    @property
    def weakest(self) -> int:
        """Find who wins least, or of those who have help, since that may be too large as well.

        In a whole search it is the child, who sits first.
        """
        if self.search.is_whole:
            return 0
        seats, wins = self.search.table.seats, defaultdict[Seat, list[float]](list)
        for seat, share in zip(seats, self.splits(is_learned=False)[0].shares, strict=True):
            wins[seat].append(share.value)

        def lacks_help(seat: Seat) -> bool:
            own = self.search.table.handicaps[seat.handicap].model_dump(exclude_defaults=True)
            return seat.handicap == NO_HANDICAP or (bool(own) and own.keys() <= set(HINDRANCES))

        return seats.index(min(wins, key=lambda seat: (lacks_help(seat), fmean(wins[seat]))))

    @property
    def sought(self) -> list[Cell]:
        return [cell for cell in self.card.cells if self.search.is_sought(cell.goal)]

    @property
    def missed(self) -> list[Cell]:
        return [cell for cell in self.sought if cell.own.status is Status.MISSED]

    @property
    def status(self) -> Status:
        """It is met only if all that is sought is met."""
        return prevailing([Status.MET, *(cell.own.status for cell in self.sought)])

    @property
    def demerit(self) -> float:
        search, score = self.search, self.card.score
        if not self.card.worlds:
            scores = (sought_score(search, c.goal, np.array(c.own.excess)) for c in self.sought)
            score = sum(map(float, scores))
        harmed = {cell.goal.name for cell in self.card.shown(Effect.HARMS)}
        return demerit(search, score, self.edits, len(harmed))

    @property
    def cheap_play(self) -> list[Cell]:
        """List the cells in which it makes a trick pay, or the child stall."""
        return [c for c in self.card.shown(Effect.HARMS) if c.lead and is_cheap_play(c.lead)]

    @property
    def is_fit_to_print(self) -> bool:
        return self.card.is_worth_printing and not self.cheap_play

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """Lower is better."""
        if self.search.is_whole:
            return not self.is_fit_to_print, False, self.demerit
        return self.status is not Status.MET, self.status is Status.MISSED, self.demerit

    def improves_on(self, given: "Trial") -> bool:
        """At one table, a fair finalist is no reason to change rules that may be fair already."""
        search = self.search
        if search.is_whole:
            return self.is_fit_to_print and self.demerit < given.demerit
        is_sought = search.evens_out not in search.aims.ignored
        is_narrower = is_sought and self.widest_gap.value < given.widest_gap.low
        return given.status is Status.MISSED and (is_narrower or self._misses < given._misses)

    def unsettled(self, *, is_finalist: bool = False) -> Iterator[Collection[str]]:
        """Rules that are shown to fall short need no more games, unless advice rests on them."""
        if self.search.is_whole and is_finalist:
            yield from self.card.unsettled()
        elif self.status is not Status.MISSED:
            for cell in self.cells:
                if self.search.is_sought(cell.goal) and cell.own.wants_games:
                    yield cell.own.names
                if cell.effect is Effect.OPEN and cell.printed:
                    yield from (m.names for m in (cell.own, cell.printed) if m.wants_games)

    @property
    def _misses(self) -> tuple[int, int]:
        """Count the missed cells of the designer's own goals, which come first, and then all."""
        return sum(cell.goal in self.search.aims.own for cell in self.missed), len(self.missed)


def concluded(record: RaceRecord, search: BalanceSpec, run: Run) -> RaceRecord:
    """Rank the finalists, and choose the first if it is shown to be worth having.

    Only do so at the end, since intervals hold together with those of all the tables played.
    """
    before = Trial.given(search, run)
    trials = {each.label: Trial.of(each, record.helped, search, run) for each in record.finalists}
    finalists = sorted(record.finalists, key=lambda each: trials[each.label].rank)
    first = trials[finalists[0].label] if finalists else before
    best = first if first.improves_on(before) else before
    if search.is_whole:
        is_open = best is before and any(each.card.doubt for each in trials.values())
    else:
        is_open = {before.status, first.status} != {Status.MISSED}
    status = Status.MET if best.status is Status.MET else Status.OPEN if is_open else Status.MISSED
    ending = {"finalists": finalists, "is_changed": best is not before, "status": status}
    return record.model_copy(update=ending | {"is_finished": True})


def _worst_of_trainings(cells: Sequence[Cell], entries: Sequence[Entry]) -> list[Cell]:
    def loss(cell: Cell) -> tuple[int, bool, float]:
        return -list(Status).index(cell.own.status), cell.effect is Effect.HARMS, cell.own.excess

    alike: dict[tuple[bool, str], list[Cell]] = {}
    for cell in cells:
        alike.setdefault((cell.table == entries[0].table, cell.goal.name), []).append(cell)
    return [replace(max(own, key=loss), table=own[0].table) for own in alike.values()]
