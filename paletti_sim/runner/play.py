"""Plays the games that a results folder lacks."""

from collections.abc import Callable, Iterator
from contextlib import closing
from heapq import merge
from pathlib import Path

import numpy as np

from paletti_sim.runner.progress import game_counter
from paletti_sim.runner.workers import Chunk, Workers, open_workers
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parts import Part, missing_parts
from paletti_sim.store.results import Results
from paletti_sim.store.writing import claim_folder, write_part

# Nothing can interrupt compiled code, so a chunk is kept well under a second. It is large
# enough that laying its tables, which holds the GIL, is about a hundredth of the work at most.
CHUNK_GAMES = 1_000

Stored = dict[str, list[Part]]


def play(
    manifest: Manifest,
    folder: Path,
    *,
    threads: int | None,
    progress: bool,
    scheduler: str | None = None,
    more: Callable[[Results], Manifest | None] | None = None,
) -> Results:
    """Stores every game of `manifest` in `folder`. By default there is a thread for each core.

    `more` then sees just those games, and returns the same run with more games, or None to stop.
    """
    with open_workers(threads=threads, scheduler=scheduler, progress=progress) as workers:
        while True:
            stored = claim_folder(folder, manifest)
            to_play = sum(
                part.games * manifest.scenarios[part.scenario].rotations
                for part in _missing(manifest, stored)
            )
            if to_play:
                workers.prepare()
                with game_counter(to_play, shown=progress) as advance:
                    _play_missing(manifest, folder, stored, workers, advance)
            results = Results.open(folder, manifest)
            larger = more(results) if more else None
            if larger is None:
                return results
            manifest = larger


def _play_missing(
    manifest: Manifest,
    folder: Path,
    stored: Stored,
    workers: Workers,
    advance: Callable[[int], None],
) -> None:
    chunks = (chunk for part in _missing(manifest, stored) for chunk in _chunks(manifest, part))
    with closing(workers.play(chunks)) as played:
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


def _chunks(manifest: Manifest, part: Part) -> Iterator[Chunk]:
    scenario = manifest.scenarios[part.scenario]
    size = CHUNK_GAMES // scenario.rotations
    for first in range(part.first, part.stop, size):
        yield Chunk(scenario, manifest.seed, first, min(size, part.stop - first))
