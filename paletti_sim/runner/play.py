"""A run, stage by stage: its plan's games, follow-ups, and games that are played but not stored."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from itertools import tee
from pathlib import Path

import numpy as np

from paletti_sim.runner.chunks import chunks_of
from paletti_sim.runner.filling import fill
from paletti_sim.runner.progress import Advance, game_counter, tell
from paletti_sim.runner.stopping import if_stopped_say
from paletti_sim.runner.workers import Chunk, Workers, open_workers
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import printable
from paletti_sim.store.manifest import Batch, Manifest
from paletti_sim.store.parquet import Rows
from paletti_sim.store.parts import count_stored
from paletti_sim.store.results import Results
from paletti_sim.store.writing import Claim, claim_folder

# Sees just the games asked for so far, and returns the same run with more, or None to stop.
More = Callable[[Results], Manifest | None]
# A search waits for each handful of jobs, and smaller chunks leave no thread idle at its end.
_JOB_SPLIT = 2


class Run:
    """A claimed results folder, and the workers that play for it."""

    def __init__(self, claim: Claim, workers: Workers, progress: bool, more: More | None) -> None:
        self._claim, self._workers, self._progress, self._more = claim, workers, progress, more
        self._bar: Callable[[], Advance] | None = None
        self.ledger = claim.ledger

    @property
    def manifest(self) -> Manifest:
        return self._claim.manifest

    def play(self) -> Results:
        """Stores the games of the plan."""
        while True:
            results = self._store(self.manifest.planned)
            larger = self._more(results) if self._more else None
            if larger is None:
                return results
            self._claim.ask_for(larger)

    def follow_up(self, scenarios: Mapping[str, Scenario], batch: Batch) -> Results:
        """Adds scenarios to the run, unless it has them already, and stores their games."""
        self._claim.follow_up(scenarios, batch)
        return self._store(scenarios)

    def rows(self, jobs: Iterable[tuple[Scenario, Batch]]) -> Iterator[Rows]:
        """Each job's games, of shape (games, rotations), in order. None is stored.

        A few jobs are taken ahead of the rows given, so none may depend on the rows before it.
        """
        saved = count_stored(self._claim.parts, self.manifest)
        if_stopped_say(partial(self._while_unstored, saved))
        to_send, to_gather = tee(jobs)
        chunks = (chunk for job in to_send for chunk in _chunks(*job))
        with closing(self._workers.play(chunks)) as played:
            for scenario, batch in to_gather:
                pieces = []
                for _ in _chunks(scenario, batch):
                    pieces.append(next(played))
                    if self._bar:
                        self._bar()(len(pieces[-1]))
                yield np.concatenate(pieces).reshape(batch.games, scenario.rotations)

    @contextmanager
    def counting(self, total_games: int, label: str) -> Iterator[None]:
        """Shows a bar that `rows` advances, each rotation counted, once a game has been played."""
        counter = game_counter(total_games, shown=self._progress, label=label)
        with ExitStack() as stack:
            self._bar = cache(lambda: stack.enter_context(counter))
            try:
                yield
            finally:
                self._bar = None

    def _store(self, names: Collection[str]) -> Results:
        fill(self._claim, names, self._workers, progress=self._progress)
        return self._claim.results()

    def _while_unstored(self, saved: int) -> str:
        steps = len(self.ledger.names())
        return printable(
            f"A search stores its finished steps, not its games. {self._claim.folder} has "
            f"{steps:,} of those steps, and {saved:,} games from outside the search."
        )


@contextmanager
def open_run(
    manifest: Manifest,
    folder: Path,
    *,
    threads: int | None,
    progress: bool,
    scheduler: str | None = None,
    more: More | None = None,
) -> Iterator[Run]:
    """Claims and repairs `folder`. By default there is a thread for each core."""
    with (
        open_workers(threads=threads, scheduler=scheduler, progress=progress) as workers,
        claim_folder(folder, manifest, tell) as claim,
    ):
        yield Run(claim, workers, progress, more)


def play(
    manifest: Manifest,
    folder: Path,
    *,
    threads: int | None,
    progress: bool,
    scheduler: str | None = None,
    more: More | None = None,
) -> Results:
    """A run of one stage: stores every game of `manifest` in `folder`."""
    with open_run(
        manifest, folder, threads=threads, progress=progress, scheduler=scheduler, more=more
    ) as run:
        results = run.play()
        for name in manifest.follow_ups:
            results = run.follow_up({name: manifest.scenarios[name]}, manifest.apart[name])
        return results


def _chunks(scenario: Scenario, batch: Batch) -> Iterator[Chunk]:
    return chunks_of(scenario, batch.seed, range(batch.games), split=_JOB_SPLIT)
