"""The ledger: what a search learnt from games that were not worth keeping.

An entry is a small JSON file, with a checksum of its name and content.
"""

import json
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paletti_sim.store.disk import write_atomically
from paletti_sim.store.identity import digest
from paletti_sim.store.survey import Fault

LEDGER_FOLDER = "ledger"
MAX_ENTRY_BYTES = 16_000_000
_SUFFIX = ".json"
_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")


@dataclass(frozen=True)
class Ledger:
    """A results folder's checkpoints. A name may have one sub-folder: `search/step-3`."""

    folder: Path

    def read(self, name: str) -> dict[str, Any] | None:
        """Read an entry; None if it is missing or damaged."""
        path = self.folder / _file(name)
        try:
            if not path.is_file() or path.stat().st_size > MAX_ENTRY_BYTES:
                return None
            entry = json.loads(path.read_bytes())
            content = entry["content"]
            is_sound = isinstance(content, dict) and entry["checksum"] == digest([name, content])
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return None
        return content if is_sound else None

    def names(self) -> list[str]:
        """List all entries, sound or not. Files that no entry could be are left alone."""
        root = self.folder / LEDGER_FOLDER
        paths = [*root.glob(f"*{_SUFFIX}"), *root.glob(f"*/*{_SUFFIX}")]
        names = (path.relative_to(root).as_posix().removesuffix(_SUFFIX) for path in paths)
        return sorted(filter(_NAME.fullmatch, names))

    def faults(self) -> list[Fault]:
        return [_damage(name) for name in self.names() if self.read(name) is None]


@dataclass(frozen=True)
class OwnLedger(Ledger):
    """The ledger of a folder that this process has claimed."""

    set_aside: Callable[[Fault], None]

    def write(self, name: str, document: Mapping[str, Any]) -> None:
        """Replaces a sound entry, and sets a damaged one aside. One that is the same is left be."""
        content = json.loads(json.dumps(dict(document), allow_nan=False))
        path, held = self.folder / _file(name), self.read(name)
        if held == content:
            return
        text = json.dumps({"checksum": digest([name, content]), "content": content}) + "\n"
        if len(text) > MAX_ENTRY_BYTES:
            raise ValueError(f"The entry '{name}' is larger than {MAX_ENTRY_BYTES:,} bytes.")
        if held is None and os.path.lexists(path):
            self.set_aside(_damage(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder, path, text.encode())


def _file(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"'{name}' cannot name an entry of a ledger.")
    return f"{LEDGER_FOLDER}/{name}{_SUFFIX}"


def _damage(name: str) -> Fault:
    return Fault(_file(name), "damaged", "is damaged (a step of a search)")
