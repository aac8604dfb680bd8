"""Reading a results folder, a block of games at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Self

import numpy as np

from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parquet import Rows, StoredRow, decode, stored_rows
from paletti_sim.store.parts import BLOCK_GAMES, Part, missing_parts, stored_parts


@dataclass(frozen=True, eq=False)
class Results:
    """The games that a manifest asks for, all of them stored under `path`."""

    path: Path
    manifest: Manifest
    _parts: dict[str, list[Part]]

    @classmethod
    def open(cls, path: Path, manifest: Manifest | None = None) -> Self:
        """Opens a finished run. A `manifest` of the same run may ask for only its first games."""
        manifest = manifest or Manifest.read(path)
        parts = stored_parts(path, manifest)
        for name, stored in parts.items():
            if gap := next(missing_parts(name, stored, manifest.games), None):
                raise BadInputError(
                    f"{path} is unfinished: games {gap.first:,} to {gap.stop - 1:,} of '{name}' "
                    f"are missing. To finish it, run this again on that folder: {manifest.command}"
                )
        return cls(path, manifest, parts)

    def scenario(self, name: str) -> Scenario:
        if name not in self.manifest.scenarios:
            advice = suggest(name, self.manifest.scenarios)
            raise BadInputError(f"{self.path} has no scenario '{name}'. {advice}")
        return self.manifest.scenarios[name]

    def blocks(self, name: str) -> Iterator[Rows]:
        """`OUTCOME` arrays of shape (games, rotations), which line up across scenarios."""
        self.scenario(name)
        wanted = (part for part in self._parts[name] if part.first < self.manifest.games)
        for block, parts in groupby(wanted, key=lambda part: part.first // BLOCK_GAMES):
            pieces = [self._read(part) for part in parts]
            rows = pieces[0] if len(pieces) == 1 else np.concatenate(pieces)
            yield rows[: self.manifest.games - block * BLOCK_GAMES]

    def row(self, name: str, game: int, rotation: int = 0) -> StoredRow:
        """One game's stored row, ready for JSON."""
        return self.rows(name, range(game, game + 1), rotation)[0]

    def rows(self, name: str, games: range, rotation: int = 0) -> list[StoredRow]:
        """The stored rows of a run of consecutive games, ready for JSON."""
        rotations, last = self.scenario(name).rotations, self.manifest.games - 1
        for game in (games.start, games.stop - 1):
            if not 0 <= game <= last:
                raise BadInputError(f"There is no game {game}: {self.path} has games 0 to {last}.")
        if not 0 <= rotation < rotations:
            held = f"rotations 0 to {rotations - 1}" if rotations > 1 else "only rotation 0"
            raise BadInputError(f"There is no rotation {rotation}: '{name}' has {held}.")
        found = []
        for part in self._parts[name]:
            first, stop = max(games.start, part.first), min(games.stop, part.stop)
            if first < stop:
                rows = self._read(part)[first - part.first : stop - part.first, rotation]
                found += stored_rows(name, rows)
        return found

    def _read(self, part: Part) -> Rows:
        path = part.path(self.path, self.manifest)
        damaged = f"{path} is damaged. Delete it and run this again on that folder: "
        try:
            rows = decode(path).reshape(part.games, self.scenario(part.scenario).rotations)
        except (OSError, ValueError, KeyError) as error:
            raise BadInputError(damaged + self.manifest.command) from error
        if not np.array_equal(rows["game"][:, 0], np.arange(part.first, part.stop)):
            raise BadInputError(damaged + self.manifest.command)
        return rows
