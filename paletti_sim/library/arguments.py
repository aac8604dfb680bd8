"""Checks on what a caller passes. NumPy's numbers and arrays count as Python's own."""

import os
import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.reading import user_path

# Both far beyond any setting. They stop a list that holds itself, and a vast range.
_MAX_DEPTH = 8
_MAX_ITEMS = 10_000


def refusal(name: str, wanted: str, value: object) -> BadInputError:
    return BadInputError(f"{name} must be {wanted}, not {reprlib.repr(value)}.")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    number = _native(value)
    if type(number) is not int or not low <= number <= high:
        raise refusal(name, f"a whole number from {low} to {high:,}", value)
    return number


def number(name: str, value: object, low: float, high: float) -> float:
    given = _native(value)
    if isinstance(given, bool) or not isinstance(given, int | float) or not low <= given <= high:
        raise refusal(name, f"a number from {low} to {high}", value)
    return float(given)


def mapping(name: str, value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise refusal(name, "a mapping, with keys such as 'upper_supports'", value)
    return plain_table(value)


def items(name: str, value: object) -> list[object]:
    """Take a list, a single value, or text with commas between the values."""
    given = _plain(name, value, 0)
    if isinstance(given, str):
        return [word.strip() for word in given.split(",")]
    return given if isinstance(given, list) else [given]


def percentage(name: str, value: object) -> float:
    number = _native(value)
    if isinstance(number, bool) or not isinstance(number, int | float) or not 0 < number < 100:
        raise refusal(name, "a percentage above 0 and below 100", value)
    return float(number)


def switch(name: str, value: object) -> bool:
    flag = _native(value)
    if not isinstance(flag, bool):
        raise refusal(name, "True or False", value)
    return flag


def optional_text(name: str, value: object) -> str | None:
    if value is not None and not isinstance(value, str):
        raise refusal(name, "text", value)
    return value


def path(name: str, value: object, wanted: str) -> Path:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or not text or "\0" in text:
        raise refusal(name, wanted, value)
    return user_path(text)


def plain_table(table: Mapping[Any, object], depth: int = 0) -> dict[str, Any]:
    """A copy made only of what a scenario file could hold, which later edits cannot reach."""
    for key in table:
        if not isinstance(key, str):
            raise refusal("A key", "text", key)
    return {key: _plain(key, value, depth + 1) for key, value in table.items()}


def _plain(key: str, given: object, depth: int) -> object:
    value = _native(given)
    if value is None or isinstance(value, str | int | float):
        return value
    if depth > _MAX_DEPTH:
        raise BadInputError(f"'{key}' holds a value that is too deep.")
    if isinstance(value, Mapping):
        return plain_table(value, depth)
    if not isinstance(value, list | tuple | range):
        raise refusal(f"'{key}'", "a number, text, a list or a mapping", given)
    if value[_MAX_ITEMS:]:
        raise BadInputError(f"'{key}' holds more than {_MAX_ITEMS:,} values.")
    return [_plain(key, item, depth + 1) for item in value]


def _native(value: object) -> object:
    is_array = hasattr(value, "tolist") and not isinstance(value, type)
    array: Any = value
    return array.tolist() if is_array else value
