"""Writing whole files or none, and telling a full disk from other failures."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

TEMPORARY = ".writing-"

_unfinished: set[Path] = set()


@contextmanager
def open_atomically(folder: Path, path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once it is whole."""
    # On the same disk, so that renaming is atomic, but out of sight of whoever reads games/.
    temporary = folder / f"{TEMPORARY}{os.getpid()}"
    _unfinished.add(temporary)
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        temporary.unlink(missing_ok=True)
        _unfinished.discard(temporary)


def write_atomically(folder: Path, path: Path, content: bytes) -> None:
    with open_atomically(folder, path) as file:
        file.write(content)


def discard_unfinished() -> None:
    """For a process that is about to end without unwinding."""
    for temporary in _unfinished.copy():
        temporary.unlink(missing_ok=True)


def is_out_of_room(error: OSError) -> bool:
    """Whether the disk is full, or a quota or a limit on file size is reached."""
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
