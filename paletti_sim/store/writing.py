"""Writing a results folder, so that it is valid at every moment and never mixes two runs."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.disk import is_out_of_room
from paletti_sim.store.manifest import MANIFEST_FILE, Manifest
from paletti_sim.store.parquet import Rows, encode
from paletti_sim.store.parts import GAMES_FOLDER, Part, Stored, visible_files
from paletti_sim.store.results import Results
from paletti_sim.store.seal import sealed
from paletti_sim.store.survey import Fault, survey

SET_ASIDE_FOLDER = "set-aside"
_LOCK_FILE = ".lock"
_TEMPORARY = ".writing-"
_ADVICE = "Choose another folder with --out."


class Claim:
    """A results folder that this process alone writes to. Its games/ holds just `parts`.

    `moved` says what was wrong with each file that had to go into the folder `set_aside`.
    """

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder = folder
        self._held = _held_run(folder, manifest)
        self.ask_for(manifest)
        for leftover in folder.glob(f"{_TEMPORARY}[0-9]*"):
            leftover.unlink()
        found = survey(folder, self.manifest)
        self.parts: Stored = found.kept
        self.moved: list[Fault] = [fault for fault in found.faults if fault.kind != "missing"]
        places = (folder / SET_ASIDE_FOLDER / str(number) for number in count(1))
        self.set_aside = next(place for place in places if not os.path.lexists(place))
        if self.moved:
            self._set_aside_all_but_the_parts()

    def ask_for(self, manifest: Manifest) -> None:
        """Takes up a manifest of the same run, and records it unless it asks for fewer games."""
        held = self._held
        if held is not None:
            _check_same_run(self.folder, held, manifest)
            manifest = manifest.model_copy(update={"keys": held.keys})
        if held is None or (held.games <= manifest.games and held != manifest):
            _write_atomically(self.folder, self.folder / MANIFEST_FILE, manifest.to_bytes())
            self._held = manifest
        self.manifest = manifest

    def write(self, part: Part, rows: Rows) -> None:
        path = part.path(self.folder, self.manifest)
        _write_atomically(self.folder, path, sealed(encode(part.scenario, rows), path.name))
        self.parts[part.scenario].append(part)

    def results(self) -> Results:
        in_order = {name: sorted(parts) for name, parts in self.parts.items()}
        return Results.of_parts(self.folder, self.manifest, in_order)

    def _set_aside_all_but_the_parts(self) -> None:
        """Nothing is deleted or overwritten: any of it may be the user's."""
        kept = {part.file_name(self.manifest) for own in self.parts.values() for part in own}
        self.set_aside.mkdir(parents=True)
        for path in visible_files(self.folder / GAMES_FOLDER):
            if path.name not in kept:
                shutil.move(path, self.set_aside / path.name)


@contextmanager
def claim_folder(folder: Path, manifest: Manifest) -> Iterator[Claim]:
    """Makes `folder` this run's, and repairs it. One with anything else is refused untouched."""
    with ExitStack() as stack:
        try:
            if _held_run(folder, manifest) is None:
                manifest.to_bytes()  # Refuses one that could not be read back.
            (folder / GAMES_FOLDER).mkdir(parents=True, exist_ok=True)
            # A finished run may be read-only. The system lifts the lock when its holder dies.
            if os.access(folder, os.W_OK):
                stack.enter_context(FileLock(folder / _LOCK_FILE, timeout=0))
            claim = Claim(folder, manifest)
        except Timeout:
            raise BadInputError(
                f"{folder} is in use: another process is playing games into it. Wait for that "
                "to finish, or choose another folder with --out."
            ) from None
        except OSError as error:
            if is_out_of_room(error):
                raise
            message = f"{folder} cannot be written ({error.strerror}). {_ADVICE}"
            raise BadInputError(message) from error
        yield claim


def _held_run(folder: Path, manifest: Manifest) -> Manifest | None:
    """The manifest of the same run, if the folder has one; None if it holds nothing yet."""
    # Before the folder is listed: a run that is just starting writes its manifest before a game.
    has_games = bool(visible_files(folder / GAMES_FOLDER))
    entries = [path.name for path in visible_files(folder)]
    if MANIFEST_FILE in entries:
        held = Manifest.read(folder)
        _check_same_run(folder, held, manifest)
        return held
    if others := [name for name in entries if name != GAMES_FOLDER or has_games]:
        raise BadInputError(
            f"{folder} is not a results folder and is not empty (it has {others[0]}). {_ADVICE}"
        )
    return None


def _check_same_run(folder: Path, held: Manifest, wanted: Manifest) -> None:
    if difference := held.difference_from(wanted):
        raise BadInputError(f"{folder} holds a different run: {difference}. {_ADVICE}")


def _write_atomically(folder: Path, path: Path, content: bytes) -> None:
    # On the same disk, so that renaming is atomic, but out of sight of whoever reads games/.
    temporary = folder / f"{_TEMPORARY}{os.getpid()}"
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        temporary.unlink(missing_ok=True)
