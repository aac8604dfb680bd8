"""Part files. Each holds a range of one scenario's games, and its name says which."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import KEY_PATTERN, Manifest

GAMES_FOLDER = "games"
# Games are read in blocks of this many indices, and no part reaches into two blocks.
BLOCK_GAMES = 10_000
_FILE_NAME = re.compile(rf"({KEY_PATTERN})-([0-9]{{12}})-([0-9]{{12}})\.parquet")


class PartFile(NamedTuple):
    """Games `first` up to but not including `stop` of one scenario, in all their rotations."""

    scenario: str
    first: int
    stop: int

    @property
    def games(self) -> int:
        return self.stop - self.first

    def file_name(self, manifest: Manifest) -> str:
        return f"{manifest.keys[self.scenario]}-{self.first:012}-{self.stop:012}.parquet"

    def path(self, folder: Path, manifest: Manifest) -> Path:
        return folder / GAMES_FOLDER / self.file_name(manifest)


# Each scenario's parts, in order.
Stored = dict[str, list[PartFile]]


def part_named(file_name: str, scenarios_by_key: Mapping[str, str]) -> PartFile | None:
    """Read a part from its file's name; None unless this run could have given that name."""
    match = _FILE_NAME.fullmatch(file_name)
    if match is None or match[1] not in scenarios_by_key:
        return None
    part = PartFile(scenarios_by_key[match[1]], int(match[2]), int(match[3]))
    return part if part.first < part.stop <= _block_stop(part.first) else None


def visible_files(folder: Path) -> list[Path]:
    """A folder's entries, less hidden ones such as file managers leave and pandas skips."""
    try:
        if not folder.exists():
            return []
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise BadInputError(f"{folder} cannot be used as a folder ({error.strerror}).") from error


def gaps(parts: Iterable[PartFile], games: int) -> Iterator[range]:
    """The stretches of the first `games` that none of `parts` holds, in order."""
    reached = 0
    for first, stop in (*sorted((part.first, part.stop) for part in parts), (games, games)):
        if gap := range(reached, min(first, games)):
            yield gap
        reached = max(reached, stop)


def in_blocks(games: range) -> Iterator[range]:
    first = games.start
    while first < games.stop:
        stop = min(games.stop, _block_stop(first))
        yield range(first, stop)
        first = stop


def block_of(game: int) -> int:
    return game // BLOCK_GAMES


def missing_parts(scenario: str, stored: Iterable[PartFile], games: int) -> Iterator[PartFile]:
    """The parts, in order, that would bring a scenario's stored ones up to `games`."""
    for gap in gaps(stored, games):
        for piece in in_blocks(gap):
            yield PartFile(scenario, piece.start, piece.stop)


def count_missing(name: str, parts: Iterable[PartFile], manifest: Manifest) -> int:
    """How many games `manifest` asks of a scenario beyond `parts`, each rotation counted."""
    indices = sum(map(len, gaps(parts, manifest.batch_of(name).games)))
    return indices * manifest.scenarios[name].rotations


def count_stored(stored: Stored, manifest: Manifest) -> int:
    """How many of the games that `manifest` asks for are there, each rotation counted."""
    return manifest.total_games - sum(count_missing(*each, manifest) for each in stored.items())


def _block_stop(game: int) -> int:
    return (block_of(game) + 1) * BLOCK_GAMES
