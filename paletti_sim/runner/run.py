"""A run gives an experiment its games, and is the one place where anything is resumed.

An experiment asks for stages of stored games (`follow_up`), for games that are not worth storing
(`trials`) and for checkpoints of what it learnt from those (`step`). A `PlayingRun` plays whatever
the folder lacks. A plain `Run` only reads, and raises `NotPlayedError` there.
"""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np
from pydantic import TypeAdapter, ValidationError

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.judge.estimates import Estimates
from paletti_sim.runner.filling import fill
from paletti_sim.runner.forecast import Stages, Work, further_looks, in_all
from paletti_sim.runner.progress import Advance, game_counter, tell
from paletti_sim.runner.stopping import if_stopped_say
from paletti_sim.runner.workers import (
    PRACTICE_SECONDS,
    Chunk,
    Threads,
    Workers,
    chunks_of,
    game_seconds,
    load_nets,
    usable_cores,
)
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.scenario.text import printable
from paletti_sim.scenario.weights import Net
from paletti_sim.store.columns import Rows
from paletti_sim.store.identity import digest
from paletti_sim.store.ledger import OwnLedger
from paletti_sim.store.manifest import Batch, Manifest
from paletti_sim.store.parts import count_stored
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.writing import ClaimedFolder, claim_folder

if TYPE_CHECKING:
    from paletti_sim.runner.trainer import Trainer

Entry = TypeVar("Entry")
Task = TypeVar("Task")
# Names the scenarios that want more games, in groups that are to have them together.
Unsettled = Callable[[], Iterable[Collection[str]]]
# A search waits for each handful of jobs, and smaller chunks leave no thread idle at its end.
_JOB_SPLIT = 2


class Job(NamedTuple):
    """Trial games. In a weighted run they are weighted, unless nobody is to count their wins."""

    scenario: Scenario
    batch: Batch
    counts_wins: bool = True


class NotPlayedError(Exception):
    """The folder lacks a stage or a step, and this run only reads."""


class Run:
    """A results folder as an experiment sees it."""

    def __init__(self, stored: StoredGames) -> None:
        self.estimates = Estimates(Estimator(stored))
        self.stages: Stages = {}  # those that are yet to begin

    @property
    def stored(self) -> StoredGames:
        return self.estimates.stored

    @property
    def manifest(self) -> Manifest:
        return self.stored.manifest

    def fresh_seed(self, *labels: str | int) -> int:
        """Derive a seed whose games are independent of the run's own, and of any other labels'."""
        return fresh_seed(self.manifest.seed, *labels)

    def step_name(self, folder: str, names: Iterable[str], *deciding: object) -> str:
        """Name a checkpoint from the scenarios that it plays and all else that decides it."""
        return f"{folder}/{digest([*(self.manifest.keys[name] for name in names), *deciding])}"

    def begin(self, stage: str) -> None:
        """Take a stage, and any that were skipped, out of the work that follows the next bar."""
        while stage in self.stages:
            del self.stages[next(iter(self.stages))]

    def follow_up(self, scenarios: Mapping[str, Scenario], batch: Batch, ceiling: int = 0) -> None:
        """Make the games of a later stage part of `stored` and `estimates`.

        With a `ceiling`, `settle` may add to them.
        """
        self.require(scenarios, batch.games)

    def settle(self, unsettled: Unsettled) -> None:
        """Double the games of whatever is unsettled, until nothing is or it is at its ceiling."""
        if self.next_look(unsettled):
            self.stop_here()

    def stop_here(self) -> None:
        """Keep these counts as final, whatever a later version would have wanted of them."""
        counts = {name: self.manifest.batch_of(name).games for name in self.manifest.ceilings}
        self.step(f"stops/{digest([counts, self.manifest.ceilings])}", dict, dict)

    def next_look(self, unsettled: Unsettled) -> dict[str, int]:
        """Give the counts to go on to. Of scenarios that are wanted together, those behind do."""
        manifest, counts = self.manifest, {}
        for names in unsettled() if manifest.ceilings else ():
            least = min(manifest.batch_of(name).games for name in names)
            for name in (name for name in names if manifest.batch_of(name).games == least):
                if least < manifest.ceilings.get(name, 0):
                    counts[name] = min(2 * least, manifest.ceilings[name])
        return counts

    def require(self, names: Iterable[str], games: int) -> None:
        """Insist on all the games of a stage, so that no verdict rests on a peek."""
        if not all(n in self.stored.scenarios and self.stored.games_of(n) >= games for n in names):
            raise NotPlayedError

    def trials(self, jobs: Iterable[Job]) -> Iterator[Rows]:
        """Play each job's games, of shape (games, rotations), in order, and store none.

        A few jobs are taken ahead of the rows given, so none may depend on the rows before it.
        """
        raise NotPlayedError

    def step(self, name: str, entry_type: type[Entry], work: Callable[[], Entry]) -> Entry:
        """Read a checkpoint from the ledger, or else do the work and write it there.

        The whole folder shares the names, so one must identify its work: see `step_name`.
        `entry_type` is a pydantic model or a dict.
        """
        return self.steps({name: None}, entry_type, lambda _: (work() for _ in range(1)))[name]

    def steps(
        self,
        tasks: Mapping[str, Task],
        entry_type: type[Entry],
        work: Callable[[list[Task]], Generator[Entry, None, None]],
    ) -> dict[str, Entry]:
        """Do the same for several at once. `work` yields an entry for each task that lacks one."""
        adapter, entries = TypeAdapter(entry_type), {}
        for name in tasks:
            with suppress(ValidationError):
                entries[name] = adapter.validate_python(self.stored.ledger.read(name))
        if missing := [name for name in tasks if name not in entries]:
            ledger = self.own_ledger
            with closing(work([tasks[name] for name in missing])) as done:
                for name, entry in zip(missing, done, strict=True):
                    ledger.write(name, adapter.dump_python(entry, mode="json"))
                    entries[name] = entry
        return {name: entries[name] for name in tasks}

    @property
    def own_ledger(self) -> OwnLedger:
        """The ledger, to write to."""
        raise NotPlayedError

    @contextmanager
    def counting(self, total_games: int, label: str) -> Iterator[None]:
        """Show a bar that `trials` advances, each rotation counted, once a game has been played."""
        yield

    def trainer(self, start: Net) -> "Trainer":
        """Make a net that practises on this process's threads, and advances that bar."""
        raise NotPlayedError


class PlayingRun(Run):
    """A claimed results folder, and the workers that play for it."""

    def __init__(self, claim: ClaimedFolder, workers: Workers, progress: bool) -> None:
        super().__init__(claim.stored_games())
        self._claim, self._workers, self._progress = claim, workers, progress
        self._bar: Callable[[], Advance] | None = None
        self._open = set(self.manifest.ceilings)  # the scenarios that may have further looks

    def play(self, games: int | None = None) -> None:
        """Store the games of the plan, or as many as `games`, and of every stage that was begun.

        That includes a stage that is no longer needed, which would leave the folder partial.
        """
        if games is not None:
            self._claim.ask_for(self.manifest.model_copy(update={"games": games}))
        self._store(self.manifest.scenarios)

    def follow_up(self, scenarios: Mapping[str, Scenario], batch: Batch, ceiling: int = 0) -> None:
        self._claim.follow_up(scenarios, batch, ceiling)
        self._open.update(scenarios)
        self._store(scenarios)

    def settle(self, unsettled: Unsettled) -> None:
        while counts := self.next_look(unsettled):
            self._claim.ask_for(self.manifest.with_counts(counts))
            self._open = set(counts)
            self._store(counts)
        self._open = set()

    def trials(self, jobs: Iterable[Job]) -> Iterator[Rows]:
        saved = count_stored(self._claim.parts, self.manifest)
        if_stopped_say(partial(self._what_is_saved, saved))
        to_send, to_gather = tee(jobs)
        chunks = (chunk for job in to_send for chunk in self._chunks(job))
        with closing(self._workers.play(chunks)) as played:
            for job in to_gather:
                pieces = []
                for _ in self._chunks(job):
                    pieces.append(next(played))
                    self._count(len(pieces[-1]), game_seconds(job.scenario))
                yield np.concatenate(pieces).reshape(job.batch.games, job.scenario.rotations)

    @property
    def own_ledger(self) -> OwnLedger:
        return self._claim.ledger

    @contextmanager
    def counting(self, total_games: int, label: str) -> Iterator[None]:
        counter = game_counter(total_games, shown=self._progress, label=label, later=self._later())
        with ExitStack() as stack:
            self._bar = cache(lambda: stack.enter_context(counter))
            try:
                yield
            finally:
                self._bar = None

    def trainer(self, start: Net) -> "Trainer":
        # Imported late, like the rest of the engine.
        from paletti_sim.runner.trainer import Trainer

        if_stopped_say(partial(self._what_is_saved, count_stored(self._claim.parts, self.manifest)))
        load_nets(progress=self._progress, to_train=True)
        threads = self._workers.count if isinstance(self._workers, Threads) else usable_cores()
        return Trainer(start, threads, partial(self._count, seconds_each=PRACTICE_SECONDS))

    def _chunks(self, job: Job) -> Iterator[Chunk]:
        weighted, games = job.counts_wins and self.manifest.is_weighted, range(job.batch.games)
        return chunks_of(job.scenario, job.batch.seed, games, weighted=weighted, split=_JOB_SPLIT)

    def _count(self, games: int, seconds_each: float) -> None:
        if self._bar:
            self._bar()(games, seconds_each)

    def _later(self) -> Work:
        return in_all([further_looks(self._open, self._claim.manifest), *self.stages.values()])

    def _store(self, names: Collection[str]) -> None:
        fill(self._claim, names, self._workers, progress=self._progress, later=self._later())
        self.estimates = Estimates(Estimator(self._claim.stored_games(), self.estimates.estimator))

    def _what_is_saved(self, games: int) -> str:
        steps = len(self.own_ledger.names())
        return printable(
            f"A search stores its finished steps, not its games. {self._claim.folder} has "
            f"{steps:,} of those steps, and {games:,} games from outside the search."
        )


@contextmanager
def open_run(
    manifest: Manifest,
    folder: Path,
    *,
    threads: int | None,
    progress: bool,
    scheduler: str | None = None,
) -> Iterator[PlayingRun]:
    """Claim and repair `folder`, and yield the run that plays into it."""
    with (
        open_workers(threads=threads, scheduler=scheduler, progress=progress) as workers,
        claim_folder(folder, manifest, tell) as claim,
    ):
        yield PlayingRun(claim, workers, progress)


@contextmanager
def open_workers(
    *, threads: int | None, scheduler: str | None, progress: bool
) -> Iterator[Workers]:
    """Yield threads, or a cluster's workers. Bad arguments or an unfit cluster are refused.

    By default there is a thread for each core. A cluster's workers have their own threads.
    """
    if threads is not None and threads < 1:
        raise BadInputError(f"At least one thread is needed, not {threads}.")
    if scheduler is None:
        yield Threads(threads or usable_cores(), progress)
        return
    try:
        from paletti_sim.runner.cluster import open_cluster
    except ImportError as error:
        raise BadInputError(
            f"A scheduler needs the `cluster` extra ({error}). "
            'In a checkout of paletti-sim, run: pip install ".[cluster]"'
        ) from error
    with open_cluster(scheduler, progress=progress) as cluster:
        yield cluster
