"""A scenario or study file together with the files that its `include` names."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import INCLUDE, flatten
from paletti_sim.scenario.reading import SLASHES, read_toml, user_path
from paletti_sim.scenario.text import fold, printable
from paletti_sim.scenario.weights import is_id

MAX_DEPTH = 8
# Counts every mention, since files that include each other twice over would multiply.
MAX_FILES = 100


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
