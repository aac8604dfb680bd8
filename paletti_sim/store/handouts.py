"""Files that a run leaves in its folder for the user, who may go on to change them."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from paletti_sim.store.disk import write_atomically
from paletti_sim.store.identity import digest
from paletti_sim.store.ledger import OwnLedger


def write_handout(ledger: OwnLedger, entry: str, wanted: Path, text: Callable[[str], str]) -> Path:
    """Replaces only a file that this run wrote itself; otherwise it takes the next free name.

    The ledger's `entry` remembers what was written. `text` is given the name that the file gets.
    """
    written = (ledger.read(entry) or {}).get("digests", [])
    for number in count(1):
        path = wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}")
        content = text(path.name).encode()
        held = path.read_bytes() if path.is_file() else None
        if held == content:
            break
        if not path.exists() or (held is not None and digest(held.hex()) in written):
            ledger.write(entry, {"digests": [*written, digest(content.hex())]})
            write_atomically(path.parent, path, content)
            break
    return path
