"""Memory layouts, derived from annotated classes so that each field is declared once."""

from enum import IntEnum
from operator import itemgetter
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import BaseModel

from paletti_sim.engine.outcome import OUTCOME, Outcome
from paletti_sim.scenario.features import FEATURES, Features

# A number that is only ever used beside lanes.
Single = Annotated[float, np.float32]

Records = np.ndarray[Any, Any]

VECTOR_BYTES, CACHE_LINE_BYTES = 32, 64

NUMBERS: dict[type, np.dtype[Any]] = {
    kind: np.dtype(kind) for kind in (bool, int, float, np.uint64, np.int32, np.float32)
}


def layout_of(kind: Any) -> np.dtype[Any]:
    """The aligned dtype of a record class.

    `Annotated[list[T], n]` is n of T, stored in place. A NumPy type after n narrows them.
    """
    if kind == Single:
        return NUMBERS[np.float32]
    if get_origin(kind) is Annotated:
        inner, count, *narrower = get_args(kind)
        return np.dtype((layout_of(narrower[0] if narrower else get_args(inner)[0]), (count,)))
    if get_origin(kind) is tuple:
        return np.dtype((np.int64, (len(get_args(kind)),)))
    if kind is Outcome:
        return _with_attributes(OUTCOME)
    if kind is Features:
        return _with_attributes(FEATURES)
    if issubclass(kind, IntEnum):
        return np.dtype(np.int64)
    if kind in NUMBERS:
        return NUMBERS[kind]
    if issubclass(kind, BaseModel):
        hints = {name: field.annotation for name, field in kind.model_fields.items()}
        hints = {name: hint for name, hint in hints.items() if hint is not str}
    else:
        hints = get_type_hints(kind, include_extras=True)
    return _with_attributes(_packed({name: layout_of(hint) for name, hint in hints.items()}))


def allocate(layout: np.dtype[Any], count: int) -> np.ndarray[Any, Any]:
    """Zeroed records that start on a cache line, so that a row of weights spans no extra one."""
    memory = np.zeros(count * layout.itemsize + CACHE_LINE_BYTES, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE_BYTES
    return memory[start : start + count * layout.itemsize].view(layout)


def fill(record: Any, section: BaseModel) -> None:
    """Copy a section of settings into the record that has its layout."""
    for name, value in vars(section).items():
        if not isinstance(value, str):
            record[name] = value


def _packed(fields: dict[str, np.dtype[Any]]) -> np.dtype[Any]:
    offsets, end = [], 0
    for field in fields.values():
        offsets.append(end + -end % _boundary(field))
        end = offsets[-1] + field.itemsize
    size = end + -end % max(map(_boundary, fields.values()))
    return np.dtype(
        {"names": [*fields], "formats": [*fields.values()], "offsets": offsets, "itemsize": size},
        align=True,
    )


def _boundary(field: np.dtype[Any]) -> int:
    if field.base.names:
        return max(_boundary(field.base[name]) for name in field.base.names)
    is_column = field.shape != () and field.base.itemsize == 4
    is_wide = field.itemsize % CACHE_LINE_BYTES == 0
    return field.alignment if not is_column else CACHE_LINE_BYTES if is_wide else VECTOR_BYTES


def _with_attributes(fields: np.dtype[Any]) -> np.dtype[Any]:
    """Lets Python read fields as attributes, several times faster than `np.record` does."""
    attributes = {name: _attribute(name) for name in fields.names or ()}
    return np.dtype((type("Record", (np.void,), attributes), fields))


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))
