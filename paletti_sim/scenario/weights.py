"""Files of learned weights. They are plain numbers, and nothing in them is ever run.

A file is a line that marks it, a line of JSON, a net of 32-bit floats for each number of players
that it names, and a SHA-256 checksum of all that. A built scenario holds only the start of the
checksum, under which this process keeps the weights that it has read.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.net_shape import (
    ACTOR,
    CRITIC,
    FEATURES_VERSION,
    NET_SIZE,
    SEEN,
    SEEN_BY_VERSION,
    WIDTH,
)
from paletti_sim.scenario.reading import read_bytes

Net = NDArray[np.float32]
SUFFIX = ".weights"
SHIPPED = ("learned", "learned-2", "learned-3")
MAX_WEIGHTS_BYTES = 2_000_000
# Far beyond any that training reaches, and small enough that no sum in a net can overflow.
LARGEST_WEIGHT = 1_000
# More than training moves a weight whose input is always 0.
_DRIFT = 1e-6
_MARK = b"paletti weights\n"
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_ID = re.compile(r"sha256-[0-9a-f]{16}")
_FLOAT = np.dtype("<f4")


@dataclass(frozen=True, eq=False)
class Weights:
    content: bytes
    nets: dict[int, Net]  # by the number of players

    @property
    def id(self) -> str:
        return f"sha256-{self.content[-_CHECKSUM_BYTES:].hex()[:16]}"


_known: dict[str, Weights] = {}
_folders: dict[Path, None] = {}


def pack(nets: Mapping[int, Net]) -> Weights:
    """Make the weights of these nets, and keep them for this process's scenarios."""
    # Nets that never met a later handicap keep their earlier form, and so their id.
    has_met = any(np.abs(net[~_stored_by(2)]).max() > _DRIFT for net in nets.values())
    version = FEATURES_VERSION if has_met else 2
    header = json.dumps({"features": version, "players": sorted(nets)}).encode()
    numbers = (nets[n][_stored_by(version)].astype(_FLOAT).tobytes() for n in sorted(nets))
    body = b"".join([_MARK, header, b"\n", *numbers])
    return unpack(body + hashlib.sha256(body).digest(), "The trained net")


def unpack(content: bytes, name: str) -> Weights:
    """Check a file's content, and keep it for this process's scenarios. Errors call it `name`."""
    if not content.startswith(_MARK):
        raise BadInputError(f"{name} is not a file of weights. 'paletti train' writes one.")
    body, checksum = content[:-_CHECKSUM_BYTES], content[-_CHECKSUM_BYTES:]
    if hashlib.sha256(body).digest() != checksum:
        raise BadInputError(f"{name} is damaged: it was cut short or altered. Copy it again.")
    line, _, numbers = body.removeprefix(_MARK).partition(b"\n")
    try:
        header = _Header.model_validate_json(line)
    except ValidationError:
        raise BadInputError(f"{name} is damaged: its header cannot be read.") from None
    if header.features not in SEEN_BY_VERSION:
        raise BadInputError(
            f"{name} is for version {header.features} of a net's inputs, and this version of "
            f"paletti reads up to version {FEATURES_VERSION}. Upgrade paletti-sim."
        )
    is_stored = _stored_by(header.features)
    if len(numbers) != len(header.players) * is_stored.sum() * _FLOAT.itemsize:
        raise BadInputError(f"{name} does not have the size of this version's nets.")
    nets = np.zeros((len(header.players), NET_SIZE), np.float32)
    nets[:, is_stored] = np.frombuffer(numbers, _FLOAT).reshape(len(nets), -1)
    if not (np.abs(nets) <= LARGEST_WEIGHT).all():
        raise BadInputError(
            f"{name} has a weight that is no number, or is beyond ±{LARGEST_WEIGHT:,}."
        )
    weights = Weights(content, dict(zip(header.players, nets, strict=True)))
    return _known.setdefault(weights.id, weights)


def read_weights(path: Path) -> Weights:
    return unpack(read_bytes(path, SUFFIX, MAX_WEIGHTS_BYTES), str(path))


def shipped_file(name: str) -> Path:
    return Path(__file__).parent / "shipped" / f"{name}{SUFFIX}"


@cache
def shipped(name: str) -> Weights:
    return read_weights(shipped_file(name))


def look_in(folder: Path) -> None:
    """Let `weights_of` find the copies that a results folder keeps."""
    _folders[folder.absolute()] = None


def is_id(written: str) -> bool:
    return bool(_ID.fullmatch(written))


def weights_of(weights_id: str) -> Weights:
    """Find the weights of a built scenario: already read, shipped, or in an opened folder."""
    for name in SHIPPED if weights_id not in _known else ():
        shipped(name)
    for folder in reversed(_folders) if is_id(weights_id) else ():
        if weights_id not in _known and (path := folder / f"{weights_id}{SUFFIX}").exists():
            read_weights(path)
    if weights_id not in _known:
        raise BadInputError(f"The file of the weights {weights_id[:100]} is not at hand.")
    return _known[weights_id]


def _stored_by(version: int) -> NDArray[np.bool_]:
    """Mark the weights that a file of this version holds."""
    is_stored = np.ones(NET_SIZE, bool)
    for trunk in (ACTOR, CRITIC):
        rows = trunk + WIDTH  # After the biases.
        is_stored[rows + SEEN_BY_VERSION[version] * WIDTH : rows + SEEN * WIDTH] = False
    return is_stored


class _Header(Section):
    features: int
    players: tuple[Literal[2, 3, 4], ...] = Field(min_length=1)
