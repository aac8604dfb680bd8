"""Writing whole files or none, and telling a full disk from other failures."""

import errno
import os
from pathlib import Path

TEMPORARY = ".writing-"


def write_atomically(folder: Path, path: Path, content: bytes) -> None:
    # On the same disk, so that renaming is atomic, but out of sight of whoever reads games/.
    temporary = folder / f"{TEMPORARY}{os.getpid()}"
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


def is_out_of_room(error: OSError) -> bool:
    """Whether the disk is full, or a quota or a limit on file size is reached."""
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
