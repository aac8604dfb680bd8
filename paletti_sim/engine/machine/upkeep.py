"""Keeping the folders of machine code few, and harmless when they are damaged."""

import hashlib
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

# Several installs or kinds of machine may be in use at once.
_MOST_OTHERS = 5
_LONGEST_UNUSED_SECONDS = 30 * 24 * 3600


def prune_beside(folder: Path) -> None:
    """Mark a folder as in use, and remove those of its kind that no longer seem to be."""
    with suppress(OSError):  # Another process may be pruning too.
        folder.mkdir(exist_ok=True)
        folder.touch()
        others = folder.parent.glob(f"{folder.name.partition('-')[0]}-{'[0-9a-f]' * 16}")
        used = sorted(((o.stat().st_mtime, o) for o in others if o != folder), reverse=True)
        for rank, (last_used, other) in enumerate(used):
            if rank >= _MOST_OTHERS or time.time() - last_used > _LONGEST_UNUSED_SECONDS:
                shutil.rmtree(other, ignore_errors=True)


def stamp_by_content(cache: Any, source: Path) -> None:
    """Older numba goes by a file's time, so a new install of the same code would compile again."""
    cache._cache_file._source_stamp = hashlib.sha256(source.read_bytes()).digest()


def forgive_damage(cache: Any) -> None:
    """Have numba compile again what it cannot load, and go on if it cannot save."""
    load, save = cache.load_overload, cache.save_overload

    def load_or_forget(*arguments: object) -> object:
        try:
            return load(*arguments)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                cache.flush()
            return None

    def save_if_possible(*arguments: object) -> None:
        with suppress(Exception):
            save(*arguments)

    cache.load_overload, cache.save_overload = load_or_forget, save_if_possible
