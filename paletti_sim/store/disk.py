"""Writing whole files or none, and telling a full disk from other failures."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

TEMPORARY = ".writing-"
_SCRATCH = ".paletti-"

_unfinished: set[Path] = set()


@contextmanager
def open_atomically(temporary: Path, path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once it is whole. Both are on one disk."""
    try:
        with _removed_after(temporary):
            with temporary.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def write_atomically(folder: Path, path: Path, content: bytes) -> None:
    """Write into a claimed folder, whose next claim removes what a kill leaves."""
    # Out of sight of whoever reads games/.
    with open_atomically(folder / f"{TEMPORARY}{os.getpid()}", path) as file:
        file.write(content)


@contextmanager
def scratch_path(folder: Path) -> Iterator[Path]:
    """Yield a name for a temporary file or folder, in a folder that other processes may use too.

    A lock beside it shows that it is in use. The system frees the lock of a killed process, and
    the next call removes what that left.
    """
    from filelock import FileLock  # Imported late, as `paletti --help` loads this module.

    for lock in folder.glob(f"{_SCRATCH}{'[0-9a-f]' * 32}.lock"):
        with suppress(OSError), FileLock(lock, timeout=0, fallback_to_soft=False):
            _remove(lock.with_suffix(""))
            _remove(lock)
    lock = folder / f"{_SCRATCH}{uuid4().hex}.lock"
    with _removed_after(lock), ExitStack() as held:
        with suppress(OSError):  # On a disk without locks, no other process removes it either.
            held.enter_context(FileLock(lock, fallback_to_soft=False))
        with _removed_after(lock.with_suffix("")):
            yield lock.with_suffix("")


def discard_unfinished() -> None:
    """For a process that is about to end without unwinding."""
    for temporary in sorted(_unfinished.copy()):  # A lock comes after what it guards.
        _remove(temporary)


@contextmanager
def _removed_after(temporary: Path) -> Iterator[None]:
    _unfinished.add(temporary)
    try:
        yield
    finally:
        _remove(temporary)
        _unfinished.discard(temporary)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def is_out_of_room(error: OSError) -> bool:
    """Whether the disk is full, or a quota or a limit on file size is reached."""
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
