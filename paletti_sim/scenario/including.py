"""A scenario or study file together with the files that its `include` names."""

from pathlib import Path
from typing import Any

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import Key, flatten, overridden, tabled_names
from paletti_sim.scenario.reading import read_toml, user_path
from paletti_sim.scenario.text import fold
from paletti_sim.scenario.weights import is_id

INCLUDE = "include"
MAX_DEPTH = 8
# Counts every reading, since files that include each other twice over would multiply.
MAX_FILES = 100


def read_settings(path: Path) -> dict[str, Any]:
    """Read a file and its includes as one. It beats them, and a later one beats an earlier."""
    return _read((path,), [])


def _read(chain: tuple[Path, ...], read_so_far: list[Path]) -> dict[str, Any]:
    """The last file of `chain`, which the ones before it led to."""
    document = _open(chain)
    _check_chain(chain, len(read_so_far))
    document = dict(_anchored(document, chain[-1].parent))
    values: dict[Key, Any] = {}
    tabled: set[Key] = set()
    for name in _take_includes(document, chain[-1]):
        file = chain[-1].parent / user_path(name)
        read_so_far.append(file)
        included = _read((*chain, file), read_so_far)
        if any(fold(key) == "question" for key in included):
            raise BadInputError(f"{chain[-1]} includes {file}, a study. Include only settings.")
        try:
            values = overridden(values, flatten(included))
        except BadInputError as error:
            raise BadInputError(f"In {file}: {error}") from None
        tabled |= tabled_names(included)

    own = _own_values(document)
    values = overridden(values, own)
    document |= {".".join(key): value for key, value in values.items() if key not in own}
    for section, name in sorted(tabled - tabled_names(document)):
        # The bare table says that the name is meant, and is no misspelling.
        tables = document.setdefault(section, {})
        if isinstance(tables, dict):
            tables.setdefault(name, {})
    return document


def _anchored(value: Any, folder: Path, key: str = "") -> Any:
    """Make the path of every file of weights start at the folder of the file that names it."""
    if isinstance(value, dict):
        return {name: _anchored(each, folder, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_anchored(each, folder, key) for each in value]
    is_path = fold(key.rpartition(".")[2]) == "weights" and isinstance(value, str)
    return (
        str(folder / user_path(value))
        if is_path and fold(value) not in ("", "none") and not is_id(value)
        else value
    )


def _open(chain: tuple[Path, ...]) -> dict[str, Any]:
    try:
        return read_toml(chain[-1])
    except BadInputError as error:
        if len(chain) == 1:
            raise
        raise BadInputError(f"In the include of {chain[-2]}: {error}") from None


def _take_includes(document: dict[str, Any], path: Path) -> list[str]:
    names: list[str] = []
    for key in [key for key in document if fold(key) == INCLUDE]:
        value = document.pop(key)
        names += value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) and name.strip() and "\0" not in name for name in names):
        raise BadInputError(
            f'In {path}: include takes a file name in quotes, such as "policy.toml", '
            "or a list of them."
        )
    if _misplaces_include(document):
        raise BadInputError(f"In {path}: put 'include' at the top, before any [table].")
    return names


def _misplaces_include(document: dict[str, Any]) -> bool:
    """A line added at the end of a file lands in its last table."""
    tables = [document]
    while tables:
        for key, value in tables.pop().items():
            if fold(key) == INCLUDE and not isinstance(value, dict):
                return True
            inner = value if isinstance(value, list) else [value]
            tables += [each for each in inner if isinstance(each, dict)]
    return False


def _check_chain(chain: tuple[Path, ...], files: int) -> None:
    *above, file = chain
    route = " -> ".join(map(str, chain))
    if any(file.samefile(other) for other in above):
        raise BadInputError(f"include goes in a circle: {route}.")
    if len(above) > MAX_DEPTH:
        raise BadInputError(f"include goes more than {MAX_DEPTH} files deep: {route}.")
    if files > MAX_FILES:
        raise BadInputError(f"{chain[0]} includes more than {MAX_FILES} files in all.")


def _own_values(document: dict[str, Any]) -> dict[Key, Any]:
    """What is no setting is left to the reader: a study's own key, or else a mistake."""
    values: dict[Key, Any] = {}
    for written, value in document.items():
        try:
            values |= flatten({written: value})
        except BadInputError:
            continue
    return values
