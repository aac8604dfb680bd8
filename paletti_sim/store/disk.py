"""Telling a full disk from other failures."""

import errno


def is_out_of_room(error: OSError) -> bool:
    """Whether the disk is full, or a quota or a limit on file size is reached."""
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
