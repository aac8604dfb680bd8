"""Who plays the games, threads or the workers of a Dask cluster, and in chunks of what size."""

import math
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import Protocol, TypeVar

from paletti_sim.runner.progress import compiling_notice
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.columns import Rows
from paletti_sim.store.parts import PartFile

Task = TypeVar("Task")
Result = TypeVar("Result")

# Enough queued for each thread that none goes idle while the caller stores a result.
TASKS_PER_THREAD = 4

# Nothing can interrupt compiled code, so a chunk is kept well under a second. It is large
# enough that laying its tables, which holds the GIL, is about a hundredth of the work at most.
CHUNK_GAMES = 1_000
# Rough costs on one core. They size chunks and guess at times, and never change a game.
GAME_SECONDS = 0.000_05
LEARNED_GAME_SECONDS = 0.000_15
PRACTICE_SECONDS = 0.000_35
PLAYOUT_SECONDS = 0.000_4
_CHUNK_SECONDS = 0.25
# Each chunk sets the table for every world, and so must have more games to pay for that.
_WORLDS_CHUNK_SECONDS = 0.5
_TURN_SECONDS = 5.0


def usable_cores() -> int:
    """Count the cores that this process may use, which a batch system or a container can limit."""
    # Late, as a refused run has no use for it. Joblib's own count is 1 wherever it cannot start
    # processes, and it warns of that, but threads need none.
    with warnings.catch_warnings(action="ignore"):
        from joblib.externals.loky import cpu_count

    return int(cpu_count())


def map_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], threads: int
) -> Generator[Result, None, None]:
    """Map on threads. When it fails or is closed, it waits only for the tasks already running."""
    pool = ThreadPoolExecutor(threads, thread_name_prefix="paletti")
    in_flight: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            in_flight.append(pool.submit(work, task))
            if len(in_flight) >= threads * TASKS_PER_THREAD:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Chunk:
    scenario: Scenario
    seed: int
    first: int
    count: int
    weighted: bool = False


class Workers(Protocol):
    def prepare(self) -> None:
        """Waits until games can be played at full speed. `play` does so too, if need be."""

    def play(self, chunks: Iterable[Chunk]) -> Generator[Rows, None, None]:
        """Each chunk's rows, in order, with a bounded number in flight. Closing it stops them."""


@dataclass(frozen=True)
class Threads:
    count: int
    progress: bool

    def prepare(self) -> None:
        load_engine(progress=self.progress)

    def play(self, chunks: Iterable[Chunk]) -> Generator[Rows, None, None]:
        yield from map_in_order(play_chunk, self._once_prepared(chunks), self.count)

    def _once_prepared(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        prepare = cache(self.prepare)
        prepare_nets = cache(partial(load_nets, progress=self.progress))
        for chunk in chunks:
            prepare()
            if chunk.scenario.nets:
                prepare_nets()
            yield chunk


def load_engine(*, progress: bool) -> None:
    """Load the engine. With `progress`, a notice is shown if it has first to be compiled."""
    # Imported late: numba is slow to load, and a refused or finished run has no use for it.
    from paletti_sim.engine import batch
    from paletti_sim.engine.machine.keeping import cache_folder

    shown = progress and not batch.is_compiled()
    with compiling_notice(shown=shown, is_kept=cache_folder() is not None):
        batch.compile_engine()


def load_nets(*, progress: bool, to_train: bool = False) -> None:
    """Load the learned players' code likewise, and perhaps the code that trains them."""
    from paletti_sim.engine.learned import desks, seating
    from paletti_sim.engine.machine.keeping import cache_folder

    is_kept, shown = cache_folder() is not None, progress and not seating.is_compiled()
    with compiling_notice(shown=shown, is_kept=is_kept, part="the learned players"):
        seating.mind_address()
    if to_train:
        shown = progress and not desks.is_compiled()
        with compiling_notice(shown=shown, is_kept=is_kept, part="their training"):
            desks.compile_practice()


def play_chunk(chunk: Chunk) -> Rows:
    from paletti_sim.engine import batch

    return batch.play_games(
        chunk.scenario, chunk.seed, chunk.first, chunk.count, weighted=chunk.weighted
    )


def game_seconds(scenario: Scenario) -> float:
    return (
        LEARNED_GAME_SECONDS if scenario.nets else GAME_SECONDS
    ) + PLAYOUT_SECONDS * scenario.playouts


def chunks_of(
    scenario: Scenario, seed: int, games: range, *, weighted: bool = False, split: int = 1
) -> Iterator[Chunk]:
    """Cut games into chunks, `split` times smaller than usual, but of at least one index."""
    most = min(CHUNK_GAMES // scenario.rotations, _indices_in(_CHUNK_SECONDS, scenario))
    size = max(1, most // split)
    if scenario.worlds and games:  # These are of one size, as a small last one would not pay.
        usual = max(1, _indices_in(_WORLDS_CHUNK_SECONDS, scenario) // split)
        size = math.ceil(len(games) / max(1, round(len(games) / usual)))
    for first in games[::size]:
        yield Chunk(scenario, seed, first, min(size, games.stop - first), weighted)


def turns_of(part: PartFile, scenario: Scenario) -> Iterator[PartFile]:
    """A dear part in pieces of a few seconds, so that other scenarios get their turns."""
    size = _indices_in(_TURN_SECONDS, scenario)
    for first in range(part.first, part.stop, size):
        yield PartFile(part.scenario, first, min(first + size, part.stop))


def _indices_in(seconds: float, scenario: Scenario) -> int:
    return max(1, int(seconds / (game_seconds(scenario) * scenario.rotations)))
