"""The search: a race, and then fresh games for its finalists."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from statistics import fmean

from paletti_sim.design.plan import damaged_plan
from paletti_sim.experiments.plan import Result
from paletti_sim.judge.status import Status
from paletti_sim.runner.forecast import Stages, Work, further_looks, in_all, seconds_of
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.searches.balance.changes import changed
from paletti_sim.searches.balance.race import FINALISTS, race, race_stages
from paletti_sim.searches.balance.record import EarlierSearch, Edits, Record
from paletti_sim.searches.balance.tables import (
    AS_GIVEN,
    FINALIST,
    METHOD_VERSION,
    Book,
    Search,
    Stage,
)
from paletti_sim.searches.balance.trials import Trial
from paletti_sim.searches.training.adapting import adapt
from paletti_sim.store.manifest import Batch, Manifest

_RECORD = "race-record"


class Outcome(StrEnum):
    UNFINISHED = "unfinished"
    ALREADY_FAIR = "already fair"
    FAIR = "fair"
    UNDECIDED = "undecided"
    NARROWER = "narrower"
    NOTHING = "nothing works"


@dataclass(frozen=True)
class Balance(Result):
    """`best` is `before` unless a finalist is shown to be worth having."""

    search: Search
    record: Record
    before: Trial
    best: Trial
    outcome: Outcome = Outcome.UNFINISHED
    finalists: list[Trial] = field(default_factory=list)  # from the best down

    @property
    def is_finished(self) -> bool:
        return self.outcome is not Outcome.UNFINISHED

    @property
    def cards(self) -> list[Scorecard]:
        return [self.best.card]

    @property
    def conflicts(self) -> dict[str, list[str] | None]:
        """Give each goal that the best still misses, with those that meeting it would cost.

        That is None if no candidate met it.
        """
        found: dict[str, list[str] | None] = {}
        missed = [(cell.goal.name, cell.table.players) for cell in self.best.missed]
        prices = [p for p in self.record.prices if p.rulebook == self.best.label]
        for goal in dict.fromkeys(goal for goal, _ in missed if self.record.prices):
            own = [p.rivals for p in prices if p.goal == goal and (goal, p.players) in missed]
            is_beyond_reach = bool(own) and all(each is None for each in own)
            found[goal] = None if is_beyond_reach else sorted({g for o in own for g in o or ()})
        return found

    def book_of(self, edits: Edits) -> Book:
        return _edited(self.search, self.record, edits)


def search_stages(search: Search, manifest: Manifest) -> Stages:
    """Each finalist is taken to cost what the given rules do."""
    names = [name for entry in search.entries for name in entry.table.names] * FINALISTS
    trials = in_all([Work.exactly(seconds_of(names, manifest)), further_looks(names, manifest)])
    return race_stages(search) | {FINALIST: trials}


def balance(search: Search, run: Run) -> Balance:
    for name in search.planned:
        run.require([name], 1 if run.manifest.ceilings else run.manifest.batch_of(name).games)
    given = partial(Trial.read, search, run, AS_GIVEN, search.book, {}, search.entries)
    before = given()
    unfinished = Balance(search, Record(helped=_to_be_helped(before)), before, before)
    with suppress(NotPlayedError):
        is_earlier = search.recipe.method < METHOD_VERSION
        return _as_found(unfinished, run) if is_earlier else _search(search, given, run)
    return unfinished


def _search(search: Search, given: Callable[[], Trial], run: Run) -> Balance:
    adapt(search.entries, run)
    run.settle(lambda: given().unsettled())
    before, helped = given(), _to_be_helped(given())
    # Finalists bring the given rules more games, which must not undo what led to them.
    has_raced = any(name.startswith(FINALIST) for name in run.manifest.scenarios)
    if before.status is Status.MET and not has_raced:
        return Balance(search, Record(helped=helped), before, before, Outcome.ALREADY_FAIR)
    record = run.step(_RECORD, Record, partial(race, search, helped, run))

    stages, readers = dict[str, Stage](), list[Callable[[], Trial]]()
    entries = []
    for label, edits in record.finalists.items():
        book = _edited(search, record, edits)
        entries.append(search.seat(label, book, stages))
        readers.append(partial(Trial.read, search, run, label, book, edits, entries[-1]))
    run.begin(FINALIST)
    _store(stages, run)
    adapt([entry for own in entries for entry in own], run)

    def unsettled() -> Iterator[list[str]]:
        """At one table, only the finalist that leads needs to be known."""
        ranked = _ranked([read() for read in readers])
        for trial in (given(), *ranked[: None if search.is_whole else 1]):
            yield from map(list, trial.unsettled(is_finalist=True))

    run.settle(unsettled)
    # Read only now, since intervals hold together with those of all the tables played.
    return _judged(search, record, given(), [read() for read in readers])


def _as_found(start: Balance, run: Run) -> Balance:
    """Tell what an earlier release found. Only if its file is lost is that judged anew."""
    search, before = start.search, start.before
    earlier = EarlierSearch(search, run, start.record.helped)
    record, finalists = earlier.record, []
    if not (earlier.outcome or record.finalists):
        raise NotPlayedError
    for label, edits in record.finalists.items():
        entries = earlier.entries(label, edits)
        run.require((name for entry in entries for name in entry.table.names), 1)
        finalists.append(Trial.read(search, run, label, start.book_of(edits), edits, entries))
    judged = _judged(search, record, before, finalists)
    if earlier.outcome not in list(Outcome):
        return judged
    best = next((each for each in finalists if each.edits == earlier.chosen), before)
    in_order = sorted(judged.finalists, key=lambda each: each is not best)
    return replace(judged, best=best, outcome=Outcome(str(earlier.outcome)), finalists=in_order)


def _ranked(finalists: list[Trial]) -> list[Trial]:
    def rank(trial: Trial) -> tuple[bool, bool, float]:
        if trial.search.is_whole:
            return not trial.is_fit_to_print, False, trial.demerit
        return trial.status is not Status.MET, trial.status is Status.MISSED, trial.demerit

    return sorted(finalists, key=rank)


def _judged(search: Search, record: Record, before: Trial, finalists: list[Trial]) -> Balance:
    finalists = _ranked(finalists)
    first = finalists[0] if finalists else before
    best = first if first.improves_on(before) else before
    if best.status is Status.MET:
        outcome = Outcome.ALREADY_FAIR if best is before else Outcome.FAIR
    elif search.is_whole:
        is_open = any(each.card.doubt for each in finalists)
        otherwise = Outcome.UNDECIDED if is_open else Outcome.NOTHING
        outcome = otherwise if best is before else Outcome.NARROWER
    elif {before.status, first.status} != {Status.MISSED}:
        outcome = Outcome.UNDECIDED
    else:
        outcome = Outcome.NOTHING if best is before else Outcome.NARROWER
    return Balance(search, record, before, best, outcome, finalists)


def _edited(search: Search, record: Record, edits: Edits) -> Book:
    book = {}
    for players, changes in edits.items():
        given = search.book.get(players)
        if not (table := given and changed(given, changes, given.seats[record.helped])):
            raise damaged_plan()
        book[players] = table
    return book


def _to_be_helped(before: Trial) -> int:
    """Find who wins least, or of those with a handicap, since that may be too large as well.

    In a whole search it is the child, who sits first.
    """
    if before.search.is_whole:
        return 0
    seats, wins = before.search.table.seats, defaultdict[Seat, list[float]](list)
    for seat, share in zip(seats, before.splits(is_learned=False)[0].shares, strict=True):
        wins[seat].append(share.value)
    return seats.index(min(wins, key=lambda s: (s.handicap == NO_HANDICAP, fmean(wins[s]))))


def _store(stages: dict[str, Stage], run: Run) -> None:
    """Play the finalists' tables on the run's own seed, which the race never used."""
    batches = defaultdict[tuple[int, int], dict[str, Scenario]](dict)
    for name, (scenario, games, ceiling) in stages.items():
        batches[games, ceiling][name] = scenario
    for (games, ceiling), own in batches.items():
        run.follow_up(own, Batch(run.manifest.seed, games), ceiling)
