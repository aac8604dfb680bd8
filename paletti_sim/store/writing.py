"""Writing a results folder, so that it is valid at every moment and never mixes two runs."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import look_in
from paletti_sim.store.columns import Rows
from paletti_sim.store.disk import TEMPORARY, is_out_of_room, write_atomically
from paletti_sim.store.kept_weights import WEIGHTS_FOLDER, keep_weights
from paletti_sim.store.ledger import OwnLedger
from paletti_sim.store.manifest import MANIFEST_FILE, Batch, Manifest
from paletti_sim.store.parquet import encode
from paletti_sim.store.parts import (
    GAMES_FOLDER,
    PartFile,
    Stored,
    count_stored,
    gaps,
    visible_files,
)
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.survey import Fault, checked_manifest, survey

SET_ASIDE_FOLDER = "set-aside"
_LOCK_FILE = ".lock"
_LEFT_BY_SYSTEMS = (
    *("desktop.ini", "thumbs.db", "ehthumbs.db", "$recycle.bin", "system volume information"),
    *("icon\r", "__macosx", "lost+found", "@eadir"),
)
_ADVICE = "Choose another folder with --out."


def taken_up(held: Manifest, wanted: Manifest) -> Manifest:
    """Return `wanted` with the keys, the columns and the follow-ups that the folder has."""
    follow_ups = tuple(dict.fromkeys((*held.follow_ups, *wanted.follow_ups)))
    return wanted.model_copy(
        update={
            "keys": held.keys | {n: key for n, key in wanted.keys.items() if n not in held.keys},
            "scenarios": wanted.planned
            | {name: held.scenarios.get(name) or wanted.scenarios[name] for name in follow_ups},
            "apart": {name: held.apart[name] for name in held.follow_ups} | wanted.apart,
            "follow_ups": follow_ups,
            "ceilings": {n: c for n, c in held.ceilings.items() if n in held.follow_ups}
            | wanted.ceilings,
            "columns": held.columns,
            "marks_ledger": held.marks_ledger,
        }
    )


def record_as_last(folder: Path, answered: Manifest) -> None:
    """Note in a claimed folder what a command answered, so that `report` answers the same."""
    record = Manifest.read(folder)
    last = None if answered.asked == record.asked else answered.asked
    if last != record.last_asked:
        content = record.model_copy(update={"last_asked": last}).to_bytes()
        write_atomically(folder, folder / MANIFEST_FILE, content)


def to_record(held: Manifest, wanted: Manifest, stored: Stored) -> Manifest:
    """Decide which counts of games the manifest on disk is to have.

    Asking for less lowers none. Asking for more of some games and fewer of others keeps on
    record those already played, but no longer asks for the rest: the new command would not play
    them.
    """
    had = {name: held.batch_of(name).games for name in held.scenarios}
    changes = [wanted.batch_of(name).games - had.get(name, 0) for name in wanted.scenarios]
    if min(changes) >= 0:
        return wanted
    # A run that stops early goes through all its looks again whenever it is resumed.
    if wanted.ceilings and max(changes) > 0:
        return wanted.with_counts({n: max(had.get(n, 0), b.games) for n, b in wanted.apart.items()})
    if wanted.ceilings:
        return held
    # With several batches, a folder's own command can ask for less than is on record, and must
    # still complete it. A precision, though, starts low every time.
    is_on_its_way = wanted.precision_points is not None and wanted.games < held.games
    is_own_command = bool(held.apart) and wanted.command == held.command and not is_on_its_way
    if max(changes) <= 0 and not is_own_command:
        return held

    def kept(name: str) -> int:
        first_gap = next(gaps(stored.get(name, ()), had.get(name, 0)), None)
        played = had.get(name, 0) if first_gap is None else first_gap.start
        return max(wanted.batch_of(name).games, played)

    # Scenarios that are played together stay together, so that they can still be compared.
    counts: dict[object, int] = {}
    for name in wanted.scenarios:
        cohort = (name in wanted.apart, wanted.batch_of(name))
        counts[cohort] = min(counts.get(cohort, kept(name)), kept(name))
    apart = {name: replace(own, games=counts[True, own]) for name, own in wanted.apart.items()}
    games = counts.get((False, wanted.batch), wanted.games)
    return wanted.model_copy(update={"games": games, "apart": apart})


class ClaimedFolder:
    """A results folder that this process alone writes to. Its games/ holds just `parts`.

    `tell` hears of each file that had to be set aside.
    """

    def __init__(self, folder: Path, manifest: Manifest, tell: Callable[[str], None]) -> None:
        self.folder, self._tell = folder, tell
        self._latest: PartFile | None = None
        self._held, altered = _held_run(folder, manifest)
        own = taken_up(self._held, manifest) if self._held else manifest
        self.ledger = OwnLedger(folder, own, lambda fault: self._set_aside([fault]))
        if altered:
            place = self._new_place()
            shutil.copyfile(folder / MANIFEST_FILE, place / MANIFEST_FILE)
            tell(f"{altered[0]} It was written again, and a copy is in {place}")
            write_atomically(folder, folder / MANIFEST_FILE, own.to_bytes())
            self._held = own
        found = survey(folder, own)
        self.parts: Stored = found.kept
        self.ask_for(manifest)
        for leftover in folder.glob(f"{TEMPORARY}[0-9]*"):
            leftover.unlink()
        if misplaced := [fault for fault in found.faults if fault.kind != "missing"]:
            self._set_aside(misplaced)
        if damaged := self.ledger.faults():
            self._set_aside(damaged)

    def ask_for(self, manifest: Manifest) -> None:
        """Takes up a manifest of the same run, and records whatever it adds."""
        held, record = self._held, manifest
        if held is not None:
            _check_same_run(self.folder, held.difference_from(manifest))
            manifest = taken_up(held, manifest)
            record = to_record(held, manifest, self.parts)
        if record != held:
            write_atomically(self.folder, self.folder / MANIFEST_FILE, record.to_bytes())
        self._held, self.manifest = record, manifest
        keep_weights(self.folder, manifest.scenarios.values())
        self.parts = {name: self.parts.get(name, []) for name in manifest.scenarios}

    def follow_up(self, scenarios: Mapping[str, Scenario], batch: Batch, ceiling: int = 0) -> None:
        _check_same_run(self.folder, self.manifest.clash_with(scenarios, batch.seed))
        self.ask_for(self.manifest.with_follow_ups(scenarios, batch, ceiling))

    def write(self, part: PartFile, rows: Rows) -> None:
        path = part.path(self.folder, self.manifest)
        content = encode(part.scenario, rows[list(self.manifest.columns)], path.name)
        self._latest = part
        write_atomically(self.folder, path, content)
        self.parts[part.scenario].append(part)

    def games_saved(self) -> int:
        """Count what a stop would leave. The latest part may be on disk before it is in `parts`."""
        manifest, latest = self.manifest, self._latest
        parts = {name: list(self.parts.get(name, ())) for name in manifest.scenarios}
        if latest and latest.path(self.folder, manifest).exists():
            parts[latest.scenario].append(latest)
        return count_stored(parts, manifest)

    def stored_games(self) -> StoredGames:
        in_order = {name: sorted(parts) for name, parts in self.parts.items()}
        return StoredGames.of_parts(self.folder, self.manifest, in_order)

    def _set_aside(self, faults: list[Fault]) -> None:
        """Move faulty files out of the way. None is deleted: any may be the user's."""
        place = self._new_place()
        for fault in faults:
            target = place / fault.path.removeprefix(f"{GAMES_FOLDER}/")
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(self.folder / fault.path, target)
            self._tell(f"{fault} It was moved to {place}")

    def _new_place(self) -> Path:
        places = (self.folder / SET_ASIDE_FOLDER / str(number) for number in count(1))
        place = next(place for place in places if not os.path.lexists(place))
        place.mkdir(parents=True)
        return place


@contextmanager
def claim_folder(
    folder: Path, manifest: Manifest, tell: Callable[[str], None] = lambda _message: None
) -> Iterator[ClaimedFolder]:
    """Makes `folder` this run's, and repairs it. One with anything else is refused untouched."""
    with ExitStack() as stack:
        try:
            if _held_run(folder, manifest)[0] is None:
                manifest.to_bytes()  # Refuses one that could not be read back.
            (folder / GAMES_FOLDER).mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):  # A finished run may be read-only.
                _lock(folder, stack, tell)
            claim = ClaimedFolder(folder, manifest, tell)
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


def _lock(folder: Path, stack: ExitStack, tell: Callable[[str], None]) -> None:
    """Take a lock that the system lifts when its holder dies, or none: any other goes stale."""
    # ENOTSUP and EOPNOTSUPP are one number on Linux, and two on macOS.
    no_locks = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)
    try:
        stack.enter_context(FileLock(folder / _LOCK_FILE, timeout=0, fallback_to_soft=False))
    except OSError as error:
        if error.errno not in no_locks:
            raise
        tell(f"This disk has no locks, so see that no other run plays into {folder} meanwhile.")


def _held_run(folder: Path, manifest: Manifest) -> tuple[Manifest | None, list[Fault]]:
    """The manifest of the same run, if the folder has one; None if it holds nothing yet."""
    # Before the folder is listed: a run that is just starting writes its manifest before a game.
    has_games = bool(visible_files(folder / GAMES_FOLDER))
    entries = [p.name for p in visible_files(folder) if p.name.lower() not in _LEFT_BY_SYSTEMS]
    if MANIFEST_FILE in entries:
        look_in(folder / WEIGHTS_FOLDER)
        held, altered = checked_manifest(folder)
        _check_same_run(folder, held.difference_from(manifest))
        return held, altered
    if others := [name for name in entries if name != GAMES_FOLDER or has_games]:
        raise BadInputError(
            f"{folder} is not a results folder and is not empty (it has {others[0]}). {_ADVICE}"
        )
    return None, []


def _check_same_run(folder: Path, difference: str | None) -> None:
    if difference:
        raise BadInputError(f"{folder} holds a different run: {difference}. {_ADVICE}")
