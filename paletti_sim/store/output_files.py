"""Files that a run leaves in its folder for the user, who may go on to change them."""

from collections.abc import Callable, Iterator
from itertools import count, takewhile
from pathlib import Path

from paletti_sim.store.disk import write_atomically
from paletti_sim.store.identity import digest
from paletti_sim.store.ledger import Ledger, OwnLedger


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
