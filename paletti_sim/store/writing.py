"""Writing a results folder, so that it is valid at every moment and never mixes two runs."""

import os
from pathlib import Path

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import MANIFEST_FILE, Manifest
from paletti_sim.store.parquet import Rows, encode
from paletti_sim.store.parts import GAMES_FOLDER, Part, stored_parts, visible_files

_ADVICE = "Choose another folder with --out."


def claim_folder(folder: Path, manifest: Manifest) -> dict[str, list[Part]]:
    """Makes `folder` this run's, and returns the parts that it already has.

    A folder that holds anything else is refused untouched.
    """
    try:
        held = _held_run(folder, manifest)
        parts = stored_parts(folder, manifest)
        # A smaller run reads the first games of a larger one, and leaves its record alone.
        if held is None or (held.games <= manifest.games and held != manifest):
            folder.mkdir(parents=True, exist_ok=True)
            _write_atomically(folder, folder / MANIFEST_FILE, manifest.to_bytes())
        (folder / GAMES_FOLDER).mkdir(exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{folder} cannot be written ({error.strerror}). {_ADVICE}") from error
    return parts


def write_part(folder: Path, manifest: Manifest, part: Part, rows: Rows) -> None:
    _write_atomically(folder, part.path(folder, manifest), encode(part.scenario, rows))


def _held_run(folder: Path, manifest: Manifest) -> Manifest | None:
    """The manifest of the same run, if the folder has one; None if it is empty."""
    entries = visible_files(folder)
    if not entries:
        return None
    if folder / MANIFEST_FILE not in entries:
        raise BadInputError(
            f"{folder} is not a results folder and is not empty (it has {entries[0].name}). "
            f"{_ADVICE}"
        )
    held = Manifest.read(folder)
    if difference := _difference(held, manifest):
        raise BadInputError(f"{folder} holds a different run: {difference}. {_ADVICE}")
    return held


def _difference(held: Manifest, wanted: Manifest) -> str | None:
    if held.model_version != wanted.model_version:
        return f"its model_version is {held.model_version}, not {wanted.model_version}"
    if held.seed != wanted.seed:
        return f"its seed is {held.seed}, not {wanted.seed}"
    if list(held.scenarios) != list(wanted.scenarios):
        return "it has other scenarios"
    for name, key in held.keys.items():
        if key != wanted.keys[name]:
            return f"its scenario '{name}' has other settings"
    return None


def _write_atomically(folder: Path, path: Path, content: bytes) -> None:
    # On the same disk, so that renaming is atomic, but out of sight of whoever reads games/.
    temporary = folder / f".writing-{os.getpid()}"
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
