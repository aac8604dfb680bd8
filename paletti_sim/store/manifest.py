"""The manifest: everything needed to play a folder's games again."""

import hashlib
import json
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from paletti_sim import __version__
from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.counts import MAX_GAMES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.model import Scenario

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
MAX_MANIFEST_BYTES = 64_000_000
KEY_PATTERN = "[0-9a-f]{12}"
_Key = Annotated[str, Field(pattern=f"^{KEY_PATTERN}$")]
_BUILT_IN: dict[str, Mapping[str, object]] = {"hands": HANDS, "policies": POLICIES}
_LIBRARIES = ("numba", "numpy", "pandas", "pyarrow", "scipy")


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    format_version: int
    model_version: int
    seed: int = Field(ge=0, lt=2**63)
    games: int = Field(ge=1, le=MAX_GAMES, description="Game indices played in each scenario")
    margin_percent: float = Field(gt=0, description="A seat's margin, in percent of a fair share")
    precision_points: float | None = Field(None, gt=0, description="Asked for in place of games")
    command: str
    versions: dict[str, str]
    plan: dict[str, Any] = Field(description="What is asked of these games; opaque to the store")
    # A folder keeps the keys that it began with. They never decide whether a run is the same.
    keys: dict[str, _Key] = Field(description="What each scenario's part files are named by")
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
        precision_points: float | None = None,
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
                precision_points=precision_points,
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
            document = json.loads(_content(path))
        except (FileNotFoundError, NotADirectoryError) as error:
            message = f"{folder} is not a results folder: it has no {MANIFEST_FILE}."
            raise BadInputError(message) from error
        except RecursionError:
            raise BadInputError(f"{path} cannot be read (it is nested too deeply).") from None
        except (OSError, ValueError) as error:
            raise BadInputError(f"{path} cannot be read ({error}).") from error
        if not isinstance(document, dict) or "format_version" not in document:
            raise BadInputError(f"{path} was not written by paletti.")
        if document["format_version"] != FORMAT_VERSION:
            raise BadInputError(
                f"{folder} has format_version {document['format_version']!r:.20}, and this "
                f"version of paletti reads {FORMAT_VERSION}. Upgrade paletti-sim to open it."
            )
        try:
            manifest = cls.model_validate(document)
        except ValidationError as error:
            raise BadInputError(f"{path} cannot be used ({_first_fault(error)}).") from error
        keys = manifest.keys
        if keys.keys() != manifest.scenarios.keys() or len(set(keys.values())) < len(keys):
            raise BadInputError(f"{path} cannot be used (its keys and scenarios do not match).")
        return manifest

    @property
    def total_games(self) -> int:
        """In all scenarios and rotations."""
        return self.games * sum(scenario.rotations for scenario in self.scenarios.values())

    def difference_from(self, wanted: "Manifest") -> str | None:
        """Why these games are not those of `wanted`. How many there are makes no difference."""
        if self.model_version != wanted.model_version:
            return f"its model_version is {self.model_version}, not {wanted.model_version}"
        if self.seed != wanted.seed:
            return f"its seed is {self.seed}, not {wanted.seed}"
        if list(self.scenarios) != list(wanted.scenarios):
            return "it has other scenarios"
        for name, scenario in self.scenarios.items():
            if not _is_same(scenario, wanted.scenarios[name]):
                return f"its scenario '{name}' has other settings"
        return None

    def to_bytes(self) -> bytes:
        content = (self.model_dump_json(indent=2) + "\n").encode()
        if len(content) > MAX_MANIFEST_BYTES:
            raise BadInputError(
                f"The scenarios of this run would make a {MANIFEST_FILE} of more than "
                f"{MAX_MANIFEST_BYTES:,} bytes. Split it into smaller runs."
            )
        return content


def digest(content: object) -> str:
    """Twelve hexadecimal digits that identify JSON-ready content."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def _key(name: str, scenario: Scenario, seed: int) -> str:
    """From what differs from the defaults, so that new settings move no default folder."""
    unchanged = {
        field: {own for own, value in getattr(scenario, field).items() if value == usual.get(own)}
        for field, usual in _BUILT_IN.items()
    }
    changes = scenario.model_dump(mode="json", exclude_defaults=True, exclude=unchanged)
    return digest([MODEL_VERSION, seed, name, changes])


def _is_same(one: Scenario, other: Scenario) -> bool:
    """A setting that is newer than a folder was read with its default. Hands or a policy that
    only one side defines can have no seat, and may be newer too.
    """
    for field in Scenario.model_fields:
        ours, theirs = getattr(one, field), getattr(other, field)
        if field in _BUILT_IN:
            ours, theirs = theirs | ours, ours | theirs  # Each borrows what it lacks.
        if ours != theirs:
            return False
    return True


def _content(path: Path) -> bytes:
    if path.stat().st_size > MAX_MANIFEST_BYTES:
        raise ValueError(f"it is larger than {MAX_MANIFEST_BYTES:,} bytes")
    if not path.is_file():
        raise ValueError("it is not a file")
    return path.read_bytes()


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc'])):.200}: {fault['msg']:.300}"
