"""What a caller asks for: the settings to start from, and how many games to play where."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypedDict

from paletti_sim.library import arguments
from paletti_sim.library.scenarios import Layers, Scenario, parts_of, refuse_a_study
from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.counts import MAX_GAMES
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.including import read_layers
from paletti_sim.scenario.instruments import MEASURED, MEASURES
from paletti_sim.scenario.keys import (
    BASED_ON,
    DEFAULT_NAMES,
    RECORDS,
    WITH_PLAYERS,
    Key,
    flatten,
    full_key,
    short_key,
    tabled_names,
)
from paletti_sim.scenario.layers import overridden
from paletti_sim.scenario.plugin import PLUGIN
from paletti_sim.scenario.runs import AUTO, MAX_SEED, MAX_THREADS, PRECISION_LIMITS
from paletti_sim.scenario.text import fold, show_value
from paletti_sim.scenario.weights import SHIPPED


class Options(TypedDict, total=False):
    """The keywords that the playing functions share. Each is the command's option of that name."""

    players: int | str | None
    rules: str | None
    seats: str | Sequence[str] | None
    rotate: bool | None
    set: Mapping[str, object] | None
    games: int | Literal["auto"] | None
    precision: float | None
    weighted: bool | None
    seed: int | None
    margin_percent: float | None
    threads: int | None
    scheduler: str | None
    out: str | PathLike[str] | None
    progress: bool


@dataclass(frozen=True)
class FileWithPlugin:
    """The source that the commands pass, since only they may name code to run."""

    file: Path | None
    plugin: Path | None


Source = Scenario | str | PathLike[str] | FileWithPlugin | None
_NAMED = ("players", "rules", "seats", "rotate")


@dataclass(frozen=True)
class Request:
    """A source and its options, checked. None is what the caller left open.

    `from_file` has the layers of `file`, which is read once, and `overrides` go over them. `words`
    give both on a command line.
    """

    file: Path | None
    from_file: Layers
    overrides: Layers
    words: tuple[str, ...]
    plugin: Path | None
    games: int | None
    precision: float | None
    seed: int | None
    margin_percent: float | None
    threads: int | None
    scheduler: str | None
    out: Path | None
    progress: bool
    weighted: bool | None
    is_auto: bool = False  # whether `games` was given as "auto"
    is_temporary: bool = False  # whether `out` is deleted afterwards

    def layers(self) -> list[dict[str, Any]]:
        """Give the scenario file's settings, and then the options'."""
        refuse_a_study(self.file, self.from_file)
        return [*self.from_file, *self.overrides]


def request_of(source: Source, options: Options, without: Collection[str] = ()) -> Request:
    """Check a call's arguments. `without` names the shared options that its function lacks."""
    known = [name for name in Options.__annotations__ if name not in without]
    if unknown := [name for name in options if name not in known]:
        advice = f"{suggest(unknown[0], known)} A setting goes in set={{...}}, or in a Scenario."
        raise BadInputError(f"There is no option '{unknown[0]}' here. {advice}")

    def checked(name: str, check: Callable[..., Any], *limits: object) -> Any:
        value = options.get(name)
        return None if value is None else check(name, value, *limits)

    if options.get("games") is not None and options.get("precision") is not None:
        raise BadInputError("--games and --precision both say when to stop. Keep one.")
    is_auto = isinstance(games := options.get("games"), str) and fold(games) == AUTO
    figures = {
        "games": None if is_auto else checked("games", arguments.whole_number, 1, MAX_GAMES),
        "is_auto": is_auto,
        "precision": checked("precision", arguments.number, *PRECISION_LIMITS),
        "weighted": checked("weighted", arguments.switch),
        "seed": checked("seed", arguments.whole_number, 0, MAX_SEED),
        "margin_percent": checked("margin_percent", arguments.percentage),
        "threads": checked("threads", arguments.whole_number, 1, MAX_THREADS),
        "scheduler": checked("scheduler", arguments.optional_text),
        "out": checked("out", arguments.path, "the path of a folder"),
    }
    progress = arguments.switch("progress", options.get("progress", True))
    named = arguments.plain_table({n: v for n in _NAMED if (v := options.get(n)) is not None})
    assigned = checked("set", arguments.mapping) or {}
    if twice := [name for name in named if full_key(name) in flatten(assigned)]:
        raise BadInputError(f"--{twice[0]} and --set both give '{twice[0]}'. Keep one.")
    plugin = source.plugin if isinstance(source, FileWithPlugin) else None
    file, from_file, earlier = _parts(source.file if isinstance(source, FileWithPlugin) else source)
    overrides = (*earlier, assigned, named | _loaded(plugin))
    words = _words(file, named, [*earlier, assigned], plugin)
    return Request(file, from_file, overrides, words, plugin, progress=progress, **figures)


def shell_path(path: Path) -> str:
    """A path that cannot be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def _parts(source: object) -> tuple[Path | None, Layers, Layers]:
    if isinstance(source, Scenario):
        return parts_of(source)
    if source is None:
        return None, (), ()
    file = arguments.path("The source", source, "a file or a Scenario")
    return file, tuple(read_layers(file)), ()


def _loaded(plugin: Path | None) -> dict[str, Any]:
    if plugin is None:
        return {}
    from paletti_sim.plugins.loading import load_file

    return {PLUGIN: load_file(plugin)}


def _words(
    file: Path | None,
    named: Mapping[str, Any],
    layers: Sequence[Mapping[str, Any]],
    plugin: Path | None,
) -> tuple[str, ...]:
    words = [] if file is None else [shell_path(file)]
    for name, value in named.items():
        is_switch = name == "rotate"
        words += (
            ["--rotate" if value else "--no-rotate"]
            if is_switch
            else [f"--{name}", show_value(value)]
        )
    values: dict[Key, Any] = {}
    for layer in map(flatten, layers):
        values = overridden({k: v for k, v in values.items() if not _is_hidden(k, layer)}, layer)
    for section, name in sorted(set[Key]().union(*map(tabled_names, layers))):
        # A table of its own is enough to define a name in a file, but not on a command line.
        if name not in BUILT_IN[section] and not (section == "policies" and name in SHIPPED):
            values.setdefault((section, name, BASED_ON), DEFAULT_NAMES[section])
    for key, value in values.items():
        if key[-1] not in RECORDS and not _is_hidden(key, flatten(named), or_same=True):
            # Readings without spaces between them would be taken for decimal commas.
            text = show_value(value).replace(",", ", " if MEASURED in key else ",")
            words += ["--set", f"{short_key(key)}={text}"]
    return (*words, *([] if plugin is None else ["--plugin", shell_path(plugin)]))


def _is_hidden(key: Key, later: Collection[Key], *, or_same: bool = False) -> bool:
    """Whether a later layer beats this key, which among one set of options it would not."""
    if key[0] == WITH_PLAYERS:
        return _is_hidden(key[2:], later, or_same=True)
    pairs = ({(MEASURED, name), full_key(each.setting)} for name, each in MEASURES.items())
    rivals = next((pair - {key} for pair in pairs if key in pair), set())
    return not rivals.isdisjoint(later) or (or_same and key in later)
