"""Plays the games that a results folder lacks."""

from collections.abc import Collection, Iterator
from contextlib import closing
from heapq import merge
from itertools import tee
from time import monotonic

import numpy as np

from paletti_sim.runner.forecast import Work
from paletti_sim.runner.progress import game_counter, tell_cost
from paletti_sim.runner.stopping import if_stopped_say
from paletti_sim.runner.workers import Chunk, Workers, chunks_of, game_seconds, turns_of
from paletti_sim.scenario.text import printable
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parts import PartFile, count_missing, missing_parts
from paletti_sim.store.writing import ClaimedFolder

# Slow games are stored in shorter parts, so that a kill loses no more work than this.
SAVE_EVERY_SECONDS = 3.0


def fill(
    claim: ClaimedFolder,
    names: Collection[str],
    workers: Workers,
    *,
    progress: bool,
    later: Work,
) -> None:
    """Stores all that the claim's manifest asks of these scenarios. `later` is what follows."""
    manifest = claim.manifest
    if_stopped_say(lambda: _what_is_saved(claim))
    lacking = {name: count_missing(name, claim.parts[name], manifest) for name in names}
    if not any(lacking.values()):
        return
    seconds = {name: game_seconds(manifest.scenarios[name]) for name in names}
    work = {name: games * seconds[name] for name, games in lacking.items()}
    if progress and (dear := [name for name in names if manifest.scenarios[name].playouts]):
        tell_cost(sum(lacking[name] for name in dear), sum(work[name] for name in dear))
    workers.prepare()
    to_send, to_store = tee(_in_turns(claim, names))
    chunks = (chunk for part in to_send for chunk in _chunks(manifest, part))
    counter = game_counter(
        sum(lacking.values()), shown=progress, work=sum(work.values()), later=later
    )
    with counter as advance, closing(workers.play(chunks)) as played:
        for part in to_store:
            first, rows, due = part.first, [], monotonic() + SAVE_EVERY_SECONDS
            for chunk in _chunks(manifest, part):
                rows.append(next(played))
                advance(len(rows[-1]), seconds[part.scenario])
                stop = chunk.first + chunk.count
                if stop == part.stop or monotonic() >= due:
                    claim.write(PartFile(part.scenario, first, stop), np.concatenate(rows))
                    first, rows, due = stop, [], monotonic() + SAVE_EVERY_SECONDS


def _what_is_saved(claim: ClaimedFolder) -> str:
    saved, total = claim.games_saved(), claim.manifest.total_games
    return printable(f"{saved:,} of {total:,} games are saved in {claim.folder}.")


def _in_turns(claim: ClaimedFolder, names: Collection[str]) -> Iterator[PartFile]:
    """The scenarios take turns, so that the time left is a fair guess when their speeds differ,
    and so that an unfinished run has games to compare.
    """
    manifest = claim.manifest

    def turns(name: str, stored: list[PartFile]) -> Iterator[PartFile]:
        for part in missing_parts(name, stored, manifest.batch_of(name).games):
            yield from turns_of(part, manifest.scenarios[name])

    each = [turns(name, [*claim.parts[name]]) for name in names]
    return merge(*each, key=lambda part: part.first / manifest.batch_of(part.scenario).games)


def _chunks(manifest: Manifest, part: PartFile) -> Iterator[Chunk]:
    scenario, seed = manifest.scenarios[part.scenario], manifest.batch_of(part.scenario).seed
    return chunks_of(scenario, seed, range(part.first, part.stop), weighted=manifest.is_weighted)
