"""The ledger: what a search learnt from games that were not worth keeping.

An entry is a small JSON file, with a checksum of its name and content, and the mark of its run.
Entries also remember the files that a run left for the user, who may go on to change them.
"""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from paletti_sim.store.disk import write_atomically
from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.survey import Fault

LEDGER_FOLDER = "ledger"
MAX_ENTRY_BYTES = 16_000_000
_SUFFIX = ".json"
_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")


@dataclass(frozen=True)
class Ledger:
    """A results folder's checkpoints. A name may have one sub-folder: `search/step-3`."""

    folder: Path
    manifest: Manifest

    def read(self, name: str) -> dict[str, Any] | None:
        """Read an entry; None if it is missing, damaged or another run's."""
        found = self._look_up(name)
        return None if isinstance(found, Fault) else found

    def _look_up(self, name: str) -> dict[str, Any] | Fault:
        path, own = self.folder / _file(name), self.manifest.identity
        damage = Fault(_file(name), "damaged", "is damaged (a step of a search)")
        try:
            if not path.is_file() or path.stat().st_size > MAX_ENTRY_BYTES:
                return damage
            entry = json.loads(path.read_bytes())
            content = entry["content"]
            if not isinstance(content, dict) or entry["checksum"] != digest([name, content]):
                return damage
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return damage
        if entry.get("run", None if self.manifest.marks_ledger else own) != own:
            return Fault(_file(name), "foreign", "is a step of another run's search")
        return content

    def names(self) -> list[str]:
        """List all entries, sound or not. Files that no entry could be are left alone."""
        root = self.folder / LEDGER_FOLDER
        paths = [*root.glob(f"*{_SUFFIX}"), *root.glob(f"*/*{_SUFFIX}")]
        names = (path.relative_to(root).as_posix().removesuffix(_SUFFIX) for path in paths)
        return sorted(filter(_NAME.fullmatch, names))

    def faults(self) -> list[Fault]:
        return [found for found in map(self._look_up, self.names()) if isinstance(found, Fault)]


@dataclass(frozen=True)
class OwnLedger(Ledger):
    """The ledger of a folder that this process has claimed."""

    set_aside: Callable[[Fault], None]

    def write(self, name: str, document: Mapping[str, Any]) -> None:
        """Replaces a sound entry, and sets a damaged one aside. One that is the same is left be."""
        content = json.loads(json.dumps(dict(document), allow_nan=False))
        path, held = self.folder / _file(name), self._look_up(name)
        if held == content:
            return
        checksum, run = digest([name, content]), self.manifest.identity
        text = json.dumps({"checksum": checksum, "run": run, "content": content}) + "\n"
        if len(text) > MAX_ENTRY_BYTES:
            raise ValueError(f"The entry '{name}' is larger than {MAX_ENTRY_BYTES:,} bytes.")
        if isinstance(held, Fault) and os.path.lexists(path):
            self.set_aside(held)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder, path, text.encode())


def _file(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"'{name}' cannot name an entry of a ledger.")
    return f"{LEDGER_FOLDER}/{name}{_SUFFIX}"


def write_output_file(ledger: OwnLedger, entry: str, name: str, text: Callable[[str], str]) -> Path:
    """Write a file under `name`, or under the next free name if the user has changed that one.

    The ledger's `entry` remembers what was written. `text` is given the name that the file gets.
    """
    written = _digests(ledger, entry)
    for path in _numbered(ledger.folder / name):
        content = text(path.name).encode()
        held = path.read_bytes() if path.is_file() else None
        if held == content and written[-1:] == [digest(content.hex())]:
            break
        is_ours = held is not None and (held == content or digest(held.hex()) in written)
        if is_ours or not path.exists():
            ledger.write(entry, {"digests": [*written, digest(content.hex())]})
            write_atomically(path.parent, path, content)
            break
    return path


def find_output_file(ledger: Ledger, entry: str, name: str) -> Path | None:
    """Find the file that was written last. If the user has changed it, take the newest name."""
    paths = list(takewhile(Path.is_file, _numbered(ledger.folder / name)))
    return find_unchanged_file(ledger, entry, name) or (paths[-1] if paths else None)


def find_unchanged_file(ledger: Ledger, entry: str, name: str) -> Path | None:
    paths = takewhile(Path.is_file, _numbered(ledger.folder / name))
    last = _digests(ledger, entry)[-1:]
    return next((path for path in paths if digest(path.read_bytes().hex()) in last), None)


def _digests(ledger: Ledger, entry: str) -> list[str]:
    return list((ledger.read(entry) or {}).get("digests", []))


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))
