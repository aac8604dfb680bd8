"""Reading a results folder, a block of games at a time."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Self

import numpy as np

from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import command_line
from paletti_sim.scenario.weights import look_in
from paletti_sim.store.columns import Rows
from paletti_sim.store.kept_weights import WEIGHTS_FOLDER, weight_faults
from paletti_sim.store.ledger import Ledger
from paletti_sim.store.manifest import Batch, Manifest
from paletti_sim.store.parquet import StoredRow, stored_rows
from paletti_sim.store.parts import PartFile, Stored, block_of, gaps, in_blocks
from paletti_sim.store.survey import Fault, checked_manifest, part_rows, survey

_FAULTS_IN_AN_ERROR = 5


@dataclass(frozen=True, eq=False)
class StoredGames:
    """The sound games under `path`, of those that a manifest asks for.

    Scenarios with one batch are a cohort. `shared` has, for each cohort, the game indices that
    all of its `scenarios` have. Unless the run is partial, that is all of both.
    """

    _given: Path
    _resolved: Path
    manifest: Manifest
    scenarios: dict[str, Scenario]
    shared: dict[Batch, tuple[range, ...]]
    faults: tuple[Fault, ...]
    _parts: Stored

    @classmethod
    def open(cls, path: Path, *, as_last_asked: bool = False) -> Self:
        """Checks every file, and changes none. The run may be unfinished, or still being played."""
        look_in(path / WEIGHTS_FOLDER)
        manifest, altered = checked_manifest(path)
        manifest = manifest.as_last_asked() if as_last_asked and not altered else manifest
        found = survey(path, manifest)
        weights = weight_faults(path, manifest.scenarios.values())
        faults = [*altered, *Ledger(path, manifest).faults(), *weights, *found.faults]
        results = cls.of_parts(path, manifest, found.sound, faults)
        if not results.scenarios:
            named = " ".join(map(str, found.faults[:_FAULTS_IN_AN_ERROR]))
            raise results._lacking(f"{path} is unfinished, with no sound games to read. {named}")
        return results

    @classmethod
    def of_parts(
        cls, path: Path, manifest: Manifest, parts: Stored, faults: Iterable[Fault] = ()
    ) -> Self:
        """Gather parts known to be sound. A scenario is left out if its cohort shares no game."""
        scenarios: dict[str, Scenario] = {}
        lacking: dict[Batch, list[PartFile]] = {}
        shared: dict[Batch, tuple[range, ...]] = {manifest.batch_of(name): () for name in parts}
        for name, own in parts.items():
            batch = manifest.batch_of(name)
            holes = (PartFile(name, gap.start, gap.stop) for gap in gaps(own, batch.games))
            together = [*lacking.get(batch, ()), *holes]
            if left := tuple(gaps(together, batch.games)):
                scenarios[name] = manifest.scenarios[name]
                lacking[batch], shared[batch] = together, left
        return cls(path, path.resolve(), manifest, scenarios, shared, tuple(faults), parts)

    @property
    def path(self) -> Path:
        """The folder as it was given, or its whole path once that would lead somewhere else."""
        with suppress(OSError):  # The working folder may have been deleted.
            if self._given.resolve() == self._resolved:
                return self._given
        return self._resolved

    @property
    def games(self) -> int:
        """The number of game indices in the main batch; if no scenario has that, in the first."""
        first = next(iter(self.shared.values()))
        return sum(map(len, self.shared.get(self.manifest.batch, first)))

    def games_of(self, name: str) -> int:
        """The number of game indices that `blocks` gives; 0 for a scenario that is left out."""
        self.scenario(name)
        shared = self.shared[self.manifest.batch_of(name)] if name in self.scenarios else ()
        return sum(map(len, shared))

    def cohort_of(self, name: str) -> dict[str, Scenario]:
        """Find the scenarios that can be set beside this one, itself included."""
        batch_of = self.manifest.batch_of
        return {n: each for n, each in self.scenarios.items() if batch_of(n) == batch_of(name)}

    @property
    def is_partial(self) -> bool:
        manifest = self.manifest
        return any(self.games_of(n) < manifest.batch_of(n).games for n in manifest.scenarios)

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.path, self.manifest)

    @property
    def command_to_finish(self) -> str:
        return f"{self.manifest.command} --out {command_line([str(self.path)])}"

    def among(self, names: Iterable[str]) -> Self:
        """Narrow to these scenarios of one seed, on the games that they share with each other."""
        parts = {name: self._parts[name] for name in names}
        self.check_paired(*parts)
        manifest = self.manifest
        common = min(map(manifest.batch_of, parts), key=lambda batch: batch.games)
        if longer := {name: common for name in parts if manifest.batch_of(name) != common}:
            manifest = manifest.model_copy(update={"apart": manifest.apart | longer})
        results = self.of_parts(self.path, manifest, parts, self.faults)
        if absent := [name for name in parts if name not in results.scenarios]:
            raise self._lacking(f"{self.path} is partial, and lacks the games of '{absent[0]}'.")
        return results

    def check_paired(self, first: str, *others: str) -> None:
        for other in others:
            if self.manifest.batch_of(other).seed != self.manifest.batch_of(first).seed:
                raise BadInputError(
                    f"'{first}' and '{other}' are played on different seeds, so their games "
                    "cannot be set side by side."
                )

    def paired(self, *names: str) -> Self:
        """Narrow the games, if need be, so that the blocks of these scenarios line up."""
        is_cohort = len({self.manifest.batch_of(name) for name in names}) == 1
        return self if is_cohort else self.among(names)

    def scenario(self, name: str) -> Scenario:
        if name not in self.manifest.scenarios:
            advice = suggest(name, self.manifest.scenarios)
            raise BadInputError(f"{self.path} has no scenario '{name}'. {advice}")
        return self.manifest.scenarios[name]

    def blocks(self, name: str) -> Iterator[Rows]:
        """Yield a scenario's rows, shaped (games, rotations), in blocks that a cohort shares."""
        if not self.games_of(name):
            raise self._lacking(f"{self.path} is partial, and lacks the games of '{name}'.")
        shared = self.shared[self.manifest.batch_of(name)]
        stretches = (piece for games in shared for piece in in_blocks(games))
        for _, in_block in groupby(stretches, key=lambda games: block_of(games.start)):
            pieces = [rows for games in in_block for rows in self._pieces(name, games)]
            yield pieces[0] if len(pieces) == 1 else np.concatenate(pieces)

    def rows(self, name: str, games: range, rotation: int = 0) -> list[StoredRow]:
        """The stored rows of a run of consecutive games, shared or not, ready for JSON."""
        self.check_rotation(name, rotation)
        last = self.manifest.batch_of(name).games - 1
        holder = f"'{name}'" if name in self.manifest.apart else self.path
        for game in (games.start, games.stop - 1):
            if not 0 <= game <= last:
                raise BadInputError(f"There is no game {game}: {holder} has games 0 to {last}.")
        pieces = self.pieces(name, games)
        return [row for rows in pieces for row in stored_rows(name, rows[:, rotation])]

    def pieces(self, name: str, games: range) -> Iterator[Rows]:
        """The rows of consecutive games, shaped (games, rotations), a part file at a time."""
        return (rows for stretch in in_blocks(games) for rows in self._pieces(name, stretch))

    def check_rotation(self, name: str, rotation: int) -> None:
        rotations = self.scenario(name).rotations
        if not 0 <= rotation < rotations:
            held = f"rotations 0 to {rotations - 1}" if rotations > 1 else "only rotation 0"
            raise BadInputError(f"There is no rotation {rotation}: '{name}' has {held}.")

    def _pieces(self, name: str, games: range) -> Iterator[Rows]:
        """Each of `games` once, however the parts overlap. They lie within one block."""
        parts, block, game = self._parts[name], block_of(games.start), games.start
        start, stop = (
            bisect_left(parts, each, key=lambda part: block_of(part.first))
            for each in (block, block + 1)
        )
        for part in parts[start:stop]:
            if part.first <= game < (end := min(part.stop, games.stop)):
                yield self._read(part)[game - part.first : end - part.first]
                game = end
        if game < games.stop:
            raise self._lacking(f"{self.path} is partial, and lacks game {game} of '{name}'.")

    def _read(self, part: PartFile) -> Rows:
        path = part.path(self.path, self.manifest)
        try:
            return part_rows(path.read_bytes(), part, self.manifest)
        except (OSError, ValueError) as error:
            raise self._lacking(f"{path} was moved or damaged while in use.") from error

    def _lacking(self, cause: str) -> BadInputError:
        return BadInputError(f"{cause} To play what is missing, run: {self.command_to_finish}")
