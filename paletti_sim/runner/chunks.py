"""Cutting work into chunks by what it costs, which a seat that looks ahead multiplies."""

import math
from collections.abc import Iterator

from paletti_sim.runner.workers import Chunk
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.parts import PartFile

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
