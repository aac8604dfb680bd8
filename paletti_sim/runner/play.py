"""Plays the games that a results folder lacks."""

from collections.abc import Callable, Iterator
from contextlib import closing
from heapq import merge
from itertools import tee
from pathlib import Path
from time import monotonic

import numpy as np

from paletti_sim.runner.progress import game_counter, tell
from paletti_sim.runner.stopping import if_stopped_say
from paletti_sim.runner.workers import Chunk, Workers, open_workers
from paletti_sim.scenario.text import printable
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parquet import Rows
from paletti_sim.store.parts import Part, count_stored, missing_parts
from paletti_sim.store.results import Results
from paletti_sim.store.writing import Claim, claim_folder

# Nothing can interrupt compiled code, so a chunk is kept well under a second. It is large
# enough that laying its tables, which holds the GIL, is about a hundredth of the work at most.
CHUNK_GAMES = 1_000
# Slow games are stored in shorter parts, so that a kill loses no more work than this.
SAVE_EVERY_SECONDS = 3.0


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
    with (
        open_workers(threads=threads, scheduler=scheduler, progress=progress) as workers,
        claim_folder(folder, manifest) as claim,
    ):
        for fault in claim.moved:
            tell(f"{fault} It was moved to {claim.set_aside}")
        while True:
            _fill(claim, workers, progress)
            results = claim.results()
            larger = more(results) if more else None
            if larger is None:
                return results
            claim.ask_for(larger)


class _Saver:
    """Stores parts, and knows at every moment how many games a stop would leave."""

    def __init__(self, claim: Claim) -> None:
        self._claim, self._manifest = claim, claim.manifest
        self.saved = count_stored(claim.parts, claim.manifest)
        # Replaced as one: the count before the latest part, that part, and the count after it.
        self._latest: tuple[int, Part | None, int] = (self.saved, None, self.saved)

    def save(self, part: Part, rows: Rows) -> None:
        self._latest = (self.saved, part, self.saved + len(rows))
        self._claim.write(part, rows)
        self.saved += len(rows)

    def sentence(self) -> str:
        before, part, after = self._latest
        folder, total = self._claim.folder, self._manifest.total_games
        saved = after if part and part.path(folder, self._manifest).exists() else before
        return printable(f"{saved:,} of {total:,} games are saved in {folder}.")


def _fill(claim: Claim, workers: Workers, progress: bool) -> None:
    manifest, saver = claim.manifest, _Saver(claim)
    if_stopped_say(saver.sentence)
    to_play = manifest.total_games - saver.saved
    if not to_play:
        return
    workers.prepare()
    # The scenarios take turns, so that the time left is a fair guess when their speeds differ,
    # and so that an unfinished run has games to compare.
    missing = (missing_parts(name, [*own], manifest.games) for name, own in claim.parts.items())
    to_send, to_store = tee(merge(*missing, key=lambda part: part.first))
    chunks = (chunk for part in to_send for chunk in _chunks(manifest, part))
    with game_counter(to_play, shown=progress) as advance, closing(workers.play(chunks)) as played:
        for part in to_store:
            first, rows, due = part.first, [], monotonic() + SAVE_EVERY_SECONDS
            for chunk in _chunks(manifest, part):
                rows.append(next(played))
                advance(len(rows[-1]))
                stop = chunk.first + chunk.count
                if stop == part.stop or monotonic() >= due:
                    saver.save(Part(part.scenario, first, stop), np.concatenate(rows))
                    first, rows, due = stop, [], monotonic() + SAVE_EVERY_SECONDS


def _chunks(manifest: Manifest, part: Part) -> Iterator[Chunk]:
    scenario = manifest.scenarios[part.scenario]
    size = CHUNK_GAMES // scenario.rotations
    for first in range(part.first, part.stop, size):
        yield Chunk(scenario, manifest.seed, first, min(size, part.stop - first))
