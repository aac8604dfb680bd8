"""What a caller asks for: the settings to start from, and how many games to play where."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from paletti_sim.library import arguments
from paletti_sim.library.arguments import FileWithPlugin, Options
from paletti_sim.library.scenarios import FrozenLayers, Scenario, parts_of, refuse_a_study
from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.errors import BadInputError, suggest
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
from paletti_sim.scenario.layers import overridden, read_layers
from paletti_sim.scenario.plugin import PLUGIN
from paletti_sim.scenario.runs import AUTO
from paletti_sim.scenario.text import show_value
from paletti_sim.scenario.weights import SHIPPED

Source = Scenario | str | PathLike[str] | FileWithPlugin | None
_NAMED = ("players", "rules", "seats", "rotate")
# Options that are not spelt as their keywords are, and those that are given once for each value.
_FLAGS = {"margin_percent": "margin", "start": "from", "goals": "goal"}
_REPEATED = ("goals", "ignore", "vary")


@dataclass(frozen=True)
class Request:
    """A source and its options, checked. None is what the caller left open.

    `from_file` has the layers of `file`, which is read once, and `overrides` go over them. `words`
    give both on a command line.
    """

    file: Path | None
    from_file: FrozenLayers
    overrides: FrozenLayers
    words: tuple[str, ...]
    plugin: Path | None
    games: int | None = None
    precision: float | None = None
    seed: int | None = None
    margin_percent: float | None = None
    threads: int | None = None
    scheduler: str | None = None
    out: Path | None = None
    progress: bool = True
    weighted: bool | None = None
    is_auto: bool = False  # whether `games` was given as "auto"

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
    if options.get("games") is not None and options.get("precision") is not None:
        raise BadInputError("--games and --precision both say when to stop. Keep one.")
    checked = arguments.check_all(options, Options.__annotations__)
    given = {name: value for name, value in checked.items() if value is not None}
    if given.get("games") == AUTO:
        given |= {"games": None, "is_auto": True}
    if "out" in given:
        given["out"] = arguments.path("out", given["out"], "the path of a folder")
    named = arguments.plain_table({name: given.pop(name) for name in _NAMED if name in given})
    assigned = arguments.mapping("set", given.pop("set", {}))
    if twice := [name for name in named if full_key(name) in flatten(assigned)]:
        raise BadInputError(f"--{twice[0]} and --set both give '{twice[0]}'. Keep one.")
    plugin = source.plugin if isinstance(source, FileWithPlugin) else None
    file, from_file, earlier = _parts(source.file if isinstance(source, FileWithPlugin) else source)
    overrides = (*earlier, assigned, named | _loaded(plugin))
    words = _words(file, named, [*earlier, assigned], plugin)
    return Request(file, from_file, overrides, words, plugin, **given)


def option_words(**keywords: Any) -> list[str]:
    """Spell keywords as options, for the command that a folder records. Unset ones are left out."""
    words = []
    for name, value in keywords.items():
        flag = "--" + _FLAGS.get(name, name).replace("_", "-")
        if isinstance(value, bool):
            words += [flag] * value
        elif name in _REPEATED:
            words += [word for each in value for word in (flag, each)]
        elif value not in (None, []):
            words += [flag, ",".join(value) if isinstance(value, list) else show_value(value)]
    return words


def shell_path(path: Path) -> str:
    """A path that cannot be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def _parts(source: object) -> tuple[Path | None, FrozenLayers, FrozenLayers]:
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
        switch = ["--rotate" if value else "--no-rotate"]
        words += switch if name == "rotate" else [f"--{name}", show_value(value)]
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
