"""The manifest: everything needed to play a folder's games again."""

import hashlib
import json
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from paletti_sim import __version__
from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
_LIBRARIES = ("numba", "numpy", "pandas", "pyarrow", "scipy")


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    format_version: int
    model_version: int
    seed: int = Field(ge=0, lt=2**63)
    games: int = Field(ge=1, description="Game indices played in each scenario")
    margin_percent: float = Field(gt=0, description="A seat's margin, in percent of a fair share")
    command: str
    versions: dict[str, str]
    plan: dict[str, Any] = Field(description="What is asked of these games; opaque to the store")
    # Stored, not derived: a later version with more settings would derive other keys.
    keys: dict[str, str] = Field(description="What each scenario's part files are named by")
    scenarios: dict[str, Scenario] = Field(min_length=1)

    @classmethod
    def new(
        cls,
        *,
        scenarios: Mapping[str, Scenario],
        seed: int,
        games: int,
        margin_percent: float,
        plan: Mapping[str, Any],
        command: str,
    ) -> Self:
        """The manifest of a run by this version of the program."""
        versions = {"paletti-sim": __version__, "python": platform.python_version()}
        try:
            return cls(
                format_version=FORMAT_VERSION,
                model_version=MODEL_VERSION,
                seed=seed,
                games=games,
                margin_percent=margin_percent,
                command=command,
                versions=versions | {library: version(library) for library in _LIBRARIES},
                plan=dict(plan),
                keys={name: _key(name, scenario, seed) for name, scenario in scenarios.items()},
                scenarios=dict(scenarios),
            )
        except ValidationError as error:
            raise BadInputError(f"This run cannot be played ({_first_fault(error)}).") from error

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / MANIFEST_FILE
        try:
            document = json.loads(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError) as error:
            message = f"{folder} is not a results folder: it has no {MANIFEST_FILE}."
            raise BadInputError(message) from error
        except (OSError, ValueError) as error:
            raise BadInputError(f"{path} cannot be read ({error}).") from error
        if not isinstance(document, dict) or "format_version" not in document:
            raise BadInputError(f"{path} was not written by paletti.")
        if document["format_version"] != FORMAT_VERSION:
            raise BadInputError(
                f"{folder} has format_version {document['format_version']}, and this version of "
                f"paletti reads {FORMAT_VERSION}. Upgrade paletti-sim to open it."
            )
        try:
            manifest = cls.model_validate(document)
        except ValidationError as error:
            raise BadInputError(f"{path} cannot be used ({_first_fault(error)}).") from error
        if manifest.keys.keys() != manifest.scenarios.keys():
            raise BadInputError(f"{path} cannot be used (its keys and scenarios do not match).")
        return manifest

    def to_bytes(self) -> bytes:
        return (self.model_dump_json(indent=2) + "\n").encode()


def digest(content: object) -> str:
    """Twelve hexadecimal digits that identify JSON-ready content."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def _key(name: str, scenario: Scenario, seed: int) -> str:
    return digest([MODEL_VERSION, seed, name, scenario.model_dump(mode="json")])


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
