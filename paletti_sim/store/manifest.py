"""The manifest: everything needed to play a folder's games again."""

import json
import platform
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import to_json

from paletti_sim import __version__
from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import MAX_GAMES, MAX_SEED
from paletti_sim.store.columns import FIRST_COLUMNS, are_weighted, played_columns
from paletti_sim.store.identity import digest, early_faults, is_same, key_of

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
MAX_MANIFEST_BYTES = 64_000_000
CHECKSUMS = "checksums"
KEY_PATTERN = "[0-9a-f]{12}"
_Key = Annotated[str, Field(pattern=f"^{KEY_PATTERN}$")]
_LIBRARIES = ("numba", "numpy", "pandas", "pyarrow", "scipy")


@dataclass(frozen=True)
class Batch:
    """The first `games` game indices of a seed. Scenarios with one batch pair game by game."""

    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    games: Annotated[int, Field(ge=1, le=MAX_GAMES)]


class Asked(BaseModel):
    """What a command wants of a folder's games. Each field is the manifest's of that name."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    games: int = Field(ge=1, le=MAX_GAMES)
    apart: dict[str, Batch]
    ceilings: dict[str, int] = {}
    margin_percent: float = Field(gt=0)
    player_margin_percent: float | None = Field(gt=0)
    precision_points: float | None = Field(gt=0)
    command: str
    plan: dict[str, Any]


class Manifest(BaseModel):
    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, protected_namespaces=(), defer_build=True
    )

    format_version: int
    model_version: int
    seed: int = Field(ge=0, le=MAX_SEED)
    games: int = Field(ge=1, le=MAX_GAMES, description="Game indices played in each scenario")
    margin_percent: float = Field(gt=0, description="A seat's margin, in percent of a fair share")
    player_margin_percent: float | None = Field(None, gt=0, description="That of unlike players")
    precision_points: float | None = Field(None, gt=0, description="Asked for in place of games")
    command: str
    versions: dict[str, str]
    plan: dict[str, Any] = Field(description="What is asked of these games; opaque to the store")
    recipe: dict[str, Any] = Field({}, description="Whatever else decides the run")
    apart: dict[str, Batch] = Field({}, description="Scenarios with a seed or count of their own")
    follow_ups: tuple[str, ...] = Field((), description="Those of them that a later stage added")
    ceilings: dict[str, int] = Field({}, description="The most indices of those that stop early")
    columns: tuple[str, ...] = Field(FIRST_COLUMNS, description="Those that every part file has")
    marks_ledger: bool = Field(False, description="Whether every ledger entry names its run")
    last_asked: Asked | None = Field(None, description="If it was for less than is on record")
    # A folder keeps the keys that it began with. They never decide whether a run is the same.
    keys: dict[str, _Key] = Field(description="What each scenario's part files are named by")
    scenarios: dict[str, Scenario] = Field(min_length=1)

    @classmethod
    def new(
        cls,
        *,
        scenarios: Mapping[str, Scenario],
        seed: int,
        own_games: Mapping[str, int] | None = None,
        recipe: Mapping[str, Any] | None = None,
        weighted: bool = False,
        **fields: Any,
    ) -> Self:
        """The manifest of a run by this version of the program. `fields` are taken as given."""
        versions = {"paletti-sim": __version__, "python": platform.python_version()}
        return cls._checked(
            {
                **fields,
                "format_version": FORMAT_VERSION,
                "model_version": MODEL_VERSION,
                "seed": seed,
                "versions": versions | {library: version(library) for library in _LIBRARIES},
                # As it will be read back, with lists for tuples.
                "recipe": json.loads(json.dumps(dict(recipe or {}), allow_nan=False)),
                "apart": {name: asdict(Batch(seed, n)) for name, n in (own_games or {}).items()},
                "columns": played_columns(weighted=weighted),
                "marks_ledger": True,
                "keys": {name: key_of(name, each, seed) for name, each in scenarios.items()},
                "scenarios": dict(scenarios),
            }
        )

    @classmethod
    def _checked(cls, fields: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise BadInputError(f"This run cannot be played ({_first_fault(error)}).") from error

    @model_validator(mode="after")
    def _names_match(self) -> Self:
        keys = self.keys
        if keys.keys() != self.scenarios.keys() or len(set(keys.values())) < len(keys):
            raise ValueError("its keys and scenarios do not match")
        if (
            not {*self.follow_ups, *self.ceilings} <= self.apart.keys() <= keys.keys()
            or not self.planned
        ):
            raise ValueError("its batches, follow-ups and scenarios do not match")
        chances = set(played_columns(weighted=self.is_weighted)) - set(played_columns())
        if not {*FIRST_COLUMNS, *chances} <= set(self.columns):
            raise ValueError("it lacks columns that every folder has")
        return self

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Read a folder's manifest. `checked_manifest` also asks whether it is as written."""
        return cls.with_document(folder)[0]

    @classmethod
    def with_document(cls, folder: Path) -> tuple[Self, dict[str, Any]]:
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
        early = {
            name: each.model_copy(update=dict.fromkeys(faults, True))
            for name, each in manifest.scenarios.items()
            if (faults := set(early_faults(each)) - each.model_fields_set)
        }
        return manifest.model_copy(update={"scenarios": manifest.scenarios | early}), document

    @property
    def identity(self) -> str:
        """A hash of what makes this run the run that it is, however far it has got."""
        keys = [self.keys[name] for name in self.planned]
        recipe, weighted = [self.recipe] if self.recipe else [], ["weighted"] * self.is_weighted
        return digest([self.format_version, *keys, *recipe, *weighted])

    @property
    def asked(self) -> Asked:
        return Asked(**{name: getattr(self, name) for name in Asked.model_fields})

    def as_last_asked(self) -> Self:
        """The same run as its last command saw it, which is what its report is about."""
        return self.model_copy(update=dict(self.last_asked or {}))

    @property
    def batch(self) -> Batch:
        """The main one: that of every scenario that is not `apart`."""
        return Batch(self.seed, self.games)

    def batch_of(self, name: str) -> Batch:
        return self.apart.get(name) or self.batch

    @property
    def main(self) -> list[str]:
        return [name for name in self.scenarios if name not in self.apart]

    @property
    def planned(self) -> dict[str, Scenario]:
        """The scenarios that the run began with."""
        return {name: each for name, each in self.scenarios.items() if name not in self.follow_ups}

    @property
    def total_games(self) -> int:
        """The number of games in all scenarios and rotations."""
        return sum(self.batch_of(name).games * s.rotations for name, s in self.scenarios.items())

    @property
    def is_weighted(self) -> bool:
        return are_weighted(self.columns)

    @property
    def has_early_nets(self) -> bool:
        """Whether version 0.2's nets, which could hold floors back, played its games or trials."""
        is_early = self.versions.get("paletti-sim") == "0.2.0"
        plays_nets = bool(self.recipe.get("learned")) or "is_adapted" in self.recipe
        marked = (each.nets_may_hold_floors for each in self.scenarios.values())
        return (is_early and plays_nets) or any(marked)

    @property
    def has_early_losers(self) -> bool:
        """Whether version 0.3 played it, at a table where a loser by a rule could still win."""
        return any(each.losers_may_win for each in self.scenarios.values())

    @property
    def has_early_points(self) -> bool:
        """Whether an earlier version played it, with points on another scale than the printed."""
        return any(each.points_are_unscaled for each in self.scenarios.values())

    @property
    def missing_columns(self) -> list[str]:
        """The columns that this version plays, and that are newer than the folder."""
        return [name for name in played_columns() if name not in self.columns]

    def with_counts(self, counts: Mapping[str, int]) -> Self:
        """The same run, in which these scenarios have that many game indices each."""
        apart = {name: Batch(self.batch_of(name).seed, games) for name, games in counts.items()}
        return self.model_copy(update={"apart": self.apart | apart})

    def with_follow_ups(
        self, scenarios: Mapping[str, Scenario], batch: Batch, ceiling: int = 0
    ) -> Self:
        """The same run with the scenarios of a later stage. Any that it has get this batch."""
        new = {name: each for name, each in scenarios.items() if name not in self.scenarios}
        if planned := scenarios.keys() & self.planned.keys():
            raise BadInputError(f"This run has two scenarios named '{min(planned)}'.")
        return self._checked(
            vars(self)
            | {
                "keys": self.keys | {n: key_of(n, each, batch.seed) for n, each in new.items()},
                "scenarios": self.scenarios | new,
                "apart": self.apart | dict.fromkeys(scenarios, asdict(batch)),
                "follow_ups": (*self.follow_ups, *new),
                "ceilings": self.ceilings | dict.fromkeys(scenarios if ceiling else (), ceiling),
            }
        )

    @property
    def _worlds(self) -> int:
        return max((each.world_count for each in self.planned.values() if each.worlds), default=0)

    def difference_from(self, wanted: "Manifest") -> str | None:
        """Why these games are not those of `wanted`. How many there are makes no difference, nor
        does a follow-up that only one of the two has.
        """
        if self.model_version != wanted.model_version:
            return f"its model_version is {self.model_version}, not {wanted.model_version}"
        if self.has_early_nets and not wanted.has_early_nets:
            return "its learned players are version 0.2's, which could hold floors back"
        if self.has_early_losers:
            return "its games are version 0.3's, in which a player who lost by a rule could win"
        if self.has_early_points:
            return "its players are an earlier version's, who did not allow for the scale of points"
        is_same_command = self.command.split()[:2] == wanted.command.split()[:2]
        methods = [each.recipe.get("method") for each in (self, wanted)]
        if all(methods) and methods[0] != methods[1] and is_same_command:
            return "another version began it, which searched by another method"
        if unknown := set(self.columns) - set(played_columns(weighted=True)):
            return f"it has the column '{min(unknown)}', which only a later version plays"
        if self.is_weighted != wanted.is_weighted:
            return f"it was begun with --{'' if self.is_weighted else 'no-'}weighted"
        if self.seed != wanted.seed:
            return f"its seed is {self.seed}, not {wanted.seed}"
        if (held := self._worlds) != (asked := wanted._worlds):
            played = f"in {held} worlds" if held else "without worlds"
            return f"it was played {played}, and this run has {asked or 'none'}"
        if list(self.planned) != list(wanted.planned):
            return "it has other scenarios"
        for name, scenario in wanted.scenarios.items():
            if difference := self.clash_with({name: scenario}, wanted.batch_of(name).seed):
                return difference
        for key in self.recipe | wanted.recipe:
            if (
                key not in self.recipe.keys() & wanted.recipe
                or self.recipe[key] != wanted.recipe[key]
            ):
                return f"its recipe has another '{key}'"
        return None

    def clash_with(self, scenarios: Mapping[str, Scenario], seed: int) -> str | None:
        """Why one of these is not the scenario that has its name here."""
        for name in filter(self.scenarios.__contains__, scenarios):
            if self.scenarios[name].plugin != scenarios[name].plugin:
                return "it was played with another plugin"
            if self.scenarios[name].calibration != scenarios[name].calibration:
                return "it rests on another fit to logged games"
            if not is_same(self.scenarios[name], scenarios[name]):
                return f"its scenario '{name}' has other settings"
            if self.batch_of(name).seed != seed:
                return f"its scenario '{name}' has another seed"
        return None

    def to_bytes(self) -> bytes:
        document = json.loads(self.model_dump_json())
        document[CHECKSUMS] = checksums_of(document)
        content = to_json(document, indent=2) + b"\n"
        if len(content) > MAX_MANIFEST_BYTES:
            raise BadInputError(
                f"The scenarios of this run would make a {MANIFEST_FILE} of more than "
                f"{MAX_MANIFEST_BYTES:,} bytes. Split it into smaller runs."
            )
        return content


def checksums_of(document: Mapping[str, Any]) -> dict[str, str]:
    """Hash each field and each scenario apart, so that a change can be named."""
    fields = {key: value for key, value in document.items() if key not in ("scenarios", CHECKSUMS)}
    fields |= {f"scenarios.{name}": each for name, each in document["scenarios"].items()}
    return {key: digest(value) for key, value in fields.items()} | {
        "order": digest([*document["scenarios"]])
    }


def _content(path: Path) -> bytes:
    if path.stat().st_size > MAX_MANIFEST_BYTES:
        raise ValueError(f"it is larger than {MAX_MANIFEST_BYTES:,} bytes")
    if not path.is_file():
        raise ValueError("it is not a file")
    return path.read_bytes()


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place, message = ".".join(map(str, fault["loc"])), fault["msg"]
    return f"{place:.200}: {message:.300}" if place else message.removeprefix("Value error, ")


def default_folder(manifest: Manifest, questions: object = None) -> Path:
    """Name a run's folder, as `results/4p-seed1-model1-3fa2c07be914`, from its games.

    `questions` tell apart the studies that ask different things of the same games.
    """
    counts = sorted({scenario.players for scenario in manifest.planned.values()})
    players = "".join(map(str, counts))
    key = digest([manifest.identity, questions]) if questions else manifest.identity
    return Path("results", f"{players}p-seed{manifest.seed}-model{manifest.model_version}-{key}")
