"""Which files of a results folder are sound, its manifest too, and what is wrong with the rest."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS
from paletti_sim.store.columns import Rows
from paletti_sim.store.identity import key_of
from paletti_sim.store.manifest import CHECKSUMS, MANIFEST_FILE, Manifest, checksums_of
from paletti_sim.store.parquet import decode, is_intact
from paletti_sim.store.parts import (
    GAMES_FOLDER,
    PartFile,
    Stored,
    gaps,
    in_blocks,
    part_named,
    visible_files,
)

# Some fifty times the largest that is written.
MAX_PART_BYTES = 50_000_000
# A longer gap is named by its first part alone.
_MOST_PARTS_NAMED = 4
# A run that stops early has many such parts, which are read often and cost most to open.
_SMALL_PART_ROWS = 2_100
_read_small = lru_cache(maxsize=128)(decode)
# Replays come back to the same part for game after game, of one scenario or two.
_read_large = lru_cache(maxsize=2)(decode)

# With these altered, the games are still what the manifest says they are.
_REPAIRABLE = {
    *("games", "margin_percent", "player_margin_percent", "precision_points", "plan"),
    *("command", "versions", "model_version", "marks_ledger", "last_asked", "ceilings"),
}
_MOST_GAMES_REPLAYED = 2_000


class Fault(NamedTuple):
    """What is wrong with a file of the folder. `detail` completes a sentence about it."""

    path: str  # within the folder
    kind: Literal["damaged", "duplicate", "foreign", "missing"]
    detail: str

    @property
    def file(self) -> str:
        """The path as it can be shown, whatever bytes the system allowed in it."""
        return self.path.encode(errors="backslashreplace").decode()

    def __str__(self) -> str:
        return f"{self.file} {self.detail}."


class Survey(NamedTuple):
    """A folder's parts. `sound` ones may overlap; `kept` remain once `faults` are set aside."""

    sound: Stored
    kept: Stored
    faults: list[Fault]


def survey(folder: Path, manifest: Manifest) -> Survey:
    scenarios_by_key = {key: name for name, key in manifest.keys.items()}
    named: Stored = {name: [] for name in manifest.scenarios}
    sound: Stored = {name: [] for name in manifest.scenarios}
    faults, strangers = [], []
    for path in visible_files(folder / GAMES_FOLDER):
        part = part_named(path.name, scenarios_by_key)
        if part is None:
            strangers.append(path)
            continue
        named[part.scenario].append(part)
        content = _content(path)
        if not is_intact(content, path.name):
            faults.append(Fault(_file(part, manifest), "damaged", f"is damaged ({_holds(part)})"))
        elif content.rfind(manifest.columns[-1].encode()) < 0:
            # The same games, from a run with fewer columns, have the same name.
            faults.append(Fault(_file(part, manifest), "foreign", "lacks this run's columns"))
        else:
            sound[part.scenario].append(part)

    kept: Stored = {name: [] for name in manifest.scenarios}
    for name, parts in sound.items():
        parts.sort(key=lambda part: (part.first, -part.stop))
        for part in parts:
            if kept[name] and part.first < kept[name][-1].stop:
                repeats = f"repeats games of {_file(kept[name][-1], manifest)}"
                faults.append(Fault(_file(part, manifest), "duplicate", repeats))
            else:
                kept[name].append(part)
    faults += _strangers(strangers, folder, manifest, sound)
    return Survey(sound, kept, [*faults, *_missing(named, manifest)])


def part_rows(content: bytes, part: PartFile, manifest: Manifest) -> Rows:
    """Decode a part to shape (games, rotations). Raises ValueError if it holds other games."""
    rotations = manifest.scenarios[part.scenario].rotations
    read = _read_small if part.games * rotations <= _SMALL_PART_ROWS else _read_large
    rows = read(content, manifest.columns).reshape(part.games, rotations)
    if not np.array_equal(rows["game"][:, 0], np.arange(part.first, part.stop)):
        raise ValueError("it holds other games")
    return rows


def _content(path: Path) -> bytes:
    """Read a file, or give nothing if it could not be a part."""
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size < MAX_PART_BYTES else b""
    except OSError:
        return b""


def _strangers(
    paths: list[Path], folder: Path, manifest: Manifest, sound: Stored
) -> Iterator[Fault]:
    """Name the files that are no parts. A copy is known by its content, whatever its name."""
    if not paths:
        return
    parts = (part for own in sound.values() for part in own)
    originals = {hash(_content(part.path(folder, manifest))): part for part in parts}
    for path in paths:
        file = f"{GAMES_FOLDER}/{path.name}"
        if original := originals.get(hash(_content(path))):
            yield Fault(file, "duplicate", f"is a duplicate of {_file(original, manifest)}")
        else:
            yield Fault(file, "foreign", "is not a part of this run")


def _missing(named: Stored, manifest: Manifest) -> Iterator[Fault]:
    """Name the missing parts: holes first, then the games that a run never reached."""
    asked = {name: manifest.batch_of(name).games for name in named}
    found = [(name, gap) for name, own in named.items() for gap in gaps(own, asked[name])]
    for name, gap in sorted(found, key=lambda each: each[1].stop == asked[each[0]]):
        pieces = islice(in_blocks(gap), _MOST_PARTS_NAMED + 1)
        parts = [PartFile(name, piece.start, piece.stop) for piece in pieces]
        if len(parts) > _MOST_PARTS_NAMED:
            detail = (
                f"and those after it are missing ({_holds(PartFile(name, gap.start, gap.stop))})"
            )
            yield Fault(_file(parts[0], manifest), "missing", detail)
        else:
            for part in parts:
                yield Fault(_file(part, manifest), "missing", f"is missing ({_holds(part)})")


def _file(part: PartFile, manifest: Manifest) -> str:
    return f"{GAMES_FOLDER}/{part.file_name(manifest)}"


def _holds(part: PartFile) -> str:
    return f"games {part.first:,} to {part.stop - 1:,} of '{part.scenario}'"


def checked_manifest(folder: Path) -> tuple[Manifest, list[Fault]]:
    """Read a manifest. One that misdescribes its games is refused; other changes are faults."""
    manifest, document = Manifest.with_document(folder)
    then, now = document.get(CHECKSUMS), checksums_of(document)
    is_sealed, then = then is not None, then if isinstance(then, dict) else now
    altered = [key for key in now | then if now.get(key) != then.get(key)]
    doubted = [n for n in manifest.scenarios if not is_sealed or f"scenarios.{n}" in altered]
    for name in doubted:
        if not _has_its_key(name, manifest) and (is_sealed or not _replays(name, manifest, folder)):
            raise _refusal(folder, f"the scenario '{name}' is not the one that played its games")
    if grave := [
        key for key in altered if key not in _REPAIRABLE and not key.startswith("scenarios.")
    ]:
        raise _refusal(folder, f"its '{grave[0]}' is not as it was written")
    detail = f"was altered, in {', '.join(repr(key) for key in altered[:5])}"
    return manifest, [Fault(MANIFEST_FILE, "damaged", detail)] if altered else []


def _has_its_key(name: str, manifest: Manifest) -> bool:
    scenario, seed = manifest.scenarios[name], manifest.batch_of(name).seed
    models = {manifest.model_version, MODEL_VERSION}
    # A key is of the built-in hands and policies of its day, which may have been fewer.
    whole = {"hands": HANDS | scenario.hands, "policies": POLICIES | scenario.policies}
    forms = (scenario, scenario.model_copy(update=whole))
    return any(
        key_of(name, s, seed, model) == manifest.keys[name] for s in forms for model in models
    )


def _replays(name: str, manifest: Manifest, folder: Path) -> bool:
    """Version 0.1 wrote no checksums, and kept a key when a policy without a seat came or went.
    Then only the games can tell.
    """
    scenario, own = manifest.scenarios[name], {manifest.keys[name]: name}
    if scenario.functions or manifest.model_version != MODEL_VERSION:
        seated = scenario.seated_policies
        policies = {key: each for key, each in scenario.policies.items() if key in seated}
        bare = {name: scenario.model_copy(update={"policies": policies})}
        return _has_its_key(name, manifest.model_copy(update={"scenarios": bare}))
    from paletti_sim.engine.batch import play_games

    for path in visible_files(folder / GAMES_FOLDER):
        if part := part_named(path.name, own):
            try:
                stored = part_rows(path.read_bytes(), part, manifest)[:_MOST_GAMES_REPLAYED].ravel()
            except (OSError, ValueError):
                continue
            games = len(stored) // scenario.rotations
            played = play_games(scenario, manifest.batch_of(name).seed, part.first, games)
            return all((played[key] == stored[key]).all() for key in ("trace", "minutes", "winner"))
    return True


def _refusal(folder: Path, cause: str) -> BadInputError:
    return BadInputError(
        f"{folder / MANIFEST_FILE} was altered: {cause}. Undo the change, or play the run again "
        "into another folder."
    )
