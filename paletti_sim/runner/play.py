"""Plays the games that a results folder lacks."""

from collections.abc import Callable, Iterator
from contextlib import closing
from heapq import merge
from pathlib import Path

import numpy as np

from paletti_sim.runner.pool import map_in_order, usable_cores
from paletti_sim.runner.progress import compiling_notice, game_counter
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parquet import Rows
from paletti_sim.store.parts import Part, missing_parts
from paletti_sim.store.results import Results
from paletti_sim.store.writing import claim_folder, write_part

# Nothing can interrupt compiled code, so a chunk is kept well under a second. It is large
# enough that laying its tables, which holds the GIL, is about a hundredth of the work at most.
CHUNK_GAMES = 1_000

Stored = dict[str, list[Part]]


def play(manifest: Manifest, folder: Path, *, threads: int | None, progress: bool) -> Results:
    """Stores every game of `manifest` in `folder`. By default there is a thread for each core."""
    if threads is not None and threads < 1:
        raise BadInputError(f"At least one thread is needed, not {threads}.")
    stored = claim_folder(folder, manifest)
    to_play = sum(
        part.games * manifest.scenarios[part.scenario].rotations
        for part in _missing(manifest, stored)
    )
    if to_play:
        load_engine(progress=progress)
        with game_counter(to_play, shown=progress) as advance:
            _play_missing(manifest, folder, stored, threads or usable_cores(), advance)
    return Results.open(folder, manifest)


def load_engine(*, progress: bool) -> None:
    """With `progress`, a notice is shown if the engine has first to be compiled."""
    # Imported late: numba is slow to load, and a refused or finished run has no use for it.
    from paletti_sim.engine import batch

    with compiling_notice(shown=progress and not batch.is_compiled()):
        batch.compile_engine()


def _play_missing(
    manifest: Manifest, folder: Path, stored: Stored, threads: int, advance: Callable[[int], None]
) -> None:
    from paletti_sim.engine import batch

    def play_chunk(chunk: Part) -> Rows:
        scenario = manifest.scenarios[chunk.scenario]
        return batch.play_games(scenario, manifest.seed, chunk.first, chunk.games)

    chunks = (chunk for part in _missing(manifest, stored) for chunk in _chunks(manifest, part))
    with closing(map_in_order(play_chunk, chunks, threads)) as played:
        for part in _missing(manifest, stored):
            rows = []
            for _ in _chunks(manifest, part):
                rows.append(next(played))
                advance(len(rows[-1]))
            write_part(folder, manifest, part, np.concatenate(rows))


def _missing(manifest: Manifest, stored: Stored) -> Iterator[Part]:
    """The scenarios take turns, so that the time left is a fair guess when their speeds differ."""
    by_scenario = (missing_parts(name, parts, manifest.games) for name, parts in stored.items())
    return merge(*by_scenario, key=lambda part: part.first)


def _chunks(manifest: Manifest, part: Part) -> Iterator[Part]:
    size = CHUNK_GAMES // manifest.scenarios[part.scenario].rotations
    for first in range(part.first, part.stop, size):
        yield Part(part.scenario, first, min(first + size, part.stop))
