"""Who plays the games: threads of this process, or the workers of a Dask cluster."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Protocol

from paletti_sim.runner.pool import map_in_order
from paletti_sim.runner.progress import compiling_notice
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.columns import Rows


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
