"""Part files. Each holds a range of one scenario's games, and its name says which."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import Manifest

GAMES_FOLDER = "games"
# Games are read in blocks of this many indices, and no part reaches into two blocks.
BLOCK_GAMES = 10_000
_FILE_NAME = re.compile(r"([0-9a-f]{12})-([0-9]{12})-([0-9]{12})\.parquet")


class Part(NamedTuple):
    """Games `first` up to but not including `stop` of one scenario, in all their rotations."""

    scenario: str
    first: int
    stop: int

    @property
    def games(self) -> int:
        return self.stop - self.first

    def path(self, folder: Path, manifest: Manifest) -> Path:
        key = manifest.keys[self.scenario]
        return folder / GAMES_FOLDER / f"{key}-{self.first:012}-{self.stop:012}.parquet"


def visible_files(folder: Path) -> list[Path]:
    """A folder's entries, less hidden ones such as file managers leave and pandas skips."""
    if not folder.exists():
        return []
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise BadInputError(f"{folder} cannot be used as a folder ({error.strerror}).") from error


def stored_parts(folder: Path, manifest: Manifest) -> dict[str, list[Part]]:
    """Each scenario's parts in order. Anything else among them would spoil the table."""
    names = {key: name for name, key in manifest.keys.items()}
    parts: dict[str, list[Part]] = {name: [] for name in manifest.scenarios}
    for path in visible_files(folder / GAMES_FOLDER):
        match = _FILE_NAME.fullmatch(path.name)
        if match is None or match[1] not in names:
            raise BadInputError(f"{path} does not belong to this run. Move it elsewhere.")
        part = Part(names[match[1]], int(match[2]), int(match[3]))
        earlier = parts[part.scenario]
        if earlier and part.first < earlier[-1].stop:
            raise BadInputError(f"{path} repeats games of another file. Move it elsewhere.")
        earlier.append(part)
    return parts


def missing_parts(scenario: str, stored: Sequence[Part], games: int) -> Iterator[Part]:
    """The parts, in order, that would bring a scenario's stored ones up to `games`."""
    first = 0
    for following in (*stored, Part(scenario, games, games)):
        gap_stop = min(following.first, games)
        while first < gap_stop:
            stop = min(gap_stop, (first // BLOCK_GAMES + 1) * BLOCK_GAMES)
            yield Part(scenario, first, stop)
            first = stop
        first = following.stop
