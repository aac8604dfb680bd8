"""Layers: reading them from files, and the one order in which they beat each other.

A *layer* is one file, or one set of options. It is shaped like a scenario file, may use the short
and dotted keys of `--set`, and its values may still be text.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import INCLUDE, WITH_PLAYERS, Key, flatten
from paletti_sim.scenario.measured import ALL_WOOD, Measurement, with_readings
from paletti_sim.scenario.reading import SLASHES, read_toml, user_path
from paletti_sim.scenario.text import fold, printable, show_value
from paletti_sim.scenario.weights import is_id

Layers = Sequence[Mapping[str, Any]]
Values = Mapping[Key, Any]

MAX_DEPTH = 8
# Counts every mention, since files that include each other twice over would multiply.
MAX_FILES = 100


def settings_at(layers: Layers, players: object) -> dict[Key, Any]:
    """Resolve each layer whole for this number of players, and let it beat those before it."""
    values: dict[Key, Any] = {}
    own = (WITH_PLAYERS, show_value(players).strip())
    for layer in map(flatten, layers):
        general = {key: value for key, value in layer.items() if key[0] != WITH_PLAYERS}
        clause = {key[2:]: value for key, value in layer.items() if key[:2] == own}
        values = with_readings(overridden(overridden(values, general), clause), general, clause)
    return values


def stated(layers: Layers) -> dict[Key, Any]:
    """Give the last word on each key as it is written, with clauses and readings left apart."""
    return {key: value for layer in layers for key, value in flatten(layer).items()}


def clause_counts(layers: Layers) -> list[str]:
    return sorted({key[1] for key in stated(layers) if key[0] == WITH_PLAYERS})


def assumptions_set(values: Values) -> set[str]:
    """Name the resolved assumptions that the user set. Those that were measured are not set."""
    return {
        ".".join(key)
        for key, value in values.items()
        if key[0] in ("pieces", "effort", "timing", "hands") and not isinstance(value, Measurement)
    }


def overridden(values: Values, later: Values) -> dict[Key, Any]:
    """Let later settings beat earlier ones, and drop whatever would contradict them."""
    stale = set[Key]()
    for key, value in later.items():
        if key[0] == CUSTOM_RULES:
            stale.update((*key[:2], part) for part in _outdated_parts(key, value, values, later))
    if ALL_WOOD in later:
        weighed = (key for key in values if key[-1].endswith(f"_{ALL_WOOD[-1]}"))
        stale.update(key for key in weighed if isinstance(values[key], Measurement))
    return {key: value for key, value in values.items() if key not in stale} | dict(later)


def _outdated_parts(key: Key, value: object, values: Values, later: Values) -> list[str]:
    """List the parts of an earlier custom rule that cannot outlive this change to it."""
    old, new = _gist(values.get(key)), _gist(value)
    part = key[-1]
    if part == "when" and key in values and (old != new or (*key[:2], "then") in later):
        return ["only_if", "then", "amount", "text", "active"]
    if part in ("active", "text") or old == new:
        return []
    return ["text", "amount"] if part == "then" and not new.endswith("points") else ["text"]


def _gist(value: object) -> str:
    """Spell a value so that `"Idle turn"` and `idle-turn` are alike."""
    return re.sub(r"""[][\s"'_]|-(?!\d)""", "", fold(show_value(value)))


def read_layers(path: Path) -> list[dict[str, Any]]:
    """Give a layer for each file: those that it includes, in their order, and then its own."""
    layers = list(islice(_layers((path,), {}), MAX_FILES + 2))
    if len(layers) > MAX_FILES + 1:
        raise BadInputError(f"{path} includes more than {MAX_FILES} files in all.")
    return layers


def is_study(document: dict[str, Any]) -> bool:
    return any(fold(key) == "question" for key in document)


def _layers(chain: tuple[Path, ...], read: dict[Path, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The layers of the last file of `chain`, which the ones before it led to."""
    *above, file = chain
    place, route = Path(os.path.realpath(file)), " -> ".join(map(str, chain))
    if any(place == Path(os.path.realpath(other)) for other in above):
        raise BadInputError(f"include goes in a circle: {route}.")
    if len(above) > MAX_DEPTH:
        raise BadInputError(f"include goes more than {MAX_DEPTH} files deep: {route}.")
    if place not in read:  # A pipe can be read only once.
        try:
            read[place] = read_toml(file)
        except BadInputError as error:
            source = f"In the include of {above[-1]}: " if above else ""
            raise BadInputError(f"{source}{error}") from None
    document = anchored(read[place], file.parent)
    for name in _take_includes(document, file):
        yield from _layers((*chain, file.parent / _named_file(name)), read)
    if above and is_study(document):
        raise BadInputError(f"{above[-1]} includes {file}, a study. Include only settings.")
    try:
        flatten(document if above else {})  # The first file may have a study's own keys.
    except BadInputError as error:
        raise BadInputError(f"In {file}: {error}") from None
    yield document


def _named_file(name: str) -> Path:
    if printable(name) != name:  # In "rules\tweaks.toml", TOML reads a tab.
        raise BadInputError(f"'{printable(name)}' is no file's name: {SLASHES}.")
    return user_path(name)


def anchored(value: Any, folder: Path, key: str = "") -> Any:
    """Make the path of every file of weights start at the folder of the file that names it."""
    if isinstance(value, dict):
        return {name: anchored(each, folder, name) for name, each in value.items()}
    if isinstance(value, list):
        return [anchored(each, folder, key) for each in value]
    is_path = fold(key.rpartition(".")[2]) == "weights" and isinstance(value, str)
    if is_path and fold(value) not in ("", "none") and not is_id(value):
        return str(folder / _named_file(value))
    return value


def _take_includes(document: dict[str, Any], path: Path) -> list[str]:
    names: list[str] = []
    for key in [key for key in document if fold(key) == INCLUDE]:
        value = document.pop(key)
        names += value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise BadInputError(
            f'In {path}: include takes a file name in quotes, such as "policy.toml", '
            "or a list of them."
        )
    return names
