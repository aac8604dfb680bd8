"""Memory layouts, derived from annotated classes so that each field is declared once."""

from enum import IntEnum
from operator import itemgetter
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import BaseModel

from paletti_sim.engine.outcome import OUTCOME, Outcome

NUMBERS: dict[type, np.dtype[Any]] = {
    kind: np.dtype(kind) for kind in (bool, int, float, np.uint64)
}


def layout_of(kind: Any) -> np.dtype[Any]:
    """The aligned dtype of a record class. `Annotated[list[T], n]` is n of T, stored in place."""
    if get_origin(kind) is Annotated:
        inner, count = get_args(kind)
        return np.dtype((layout_of(get_args(inner)[0]), (count,)))
    if get_origin(kind) is tuple:
        return np.dtype((np.int64, (len(get_args(kind)),)))
    if kind is Outcome:
        return _with_attributes(OUTCOME)
    if issubclass(kind, IntEnum):
        return np.dtype(np.int64)
    if kind in NUMBERS:
        return NUMBERS[kind]
    if issubclass(kind, BaseModel):
        hints = {name: field.annotation for name, field in kind.model_fields.items()}
    else:
        hints = get_type_hints(kind, include_extras=True)
    fields = np.dtype([(name, layout_of(hint)) for name, hint in hints.items()], align=True)
    return _with_attributes(fields)


def fill(record: Any, section: BaseModel) -> None:
    """Copy a section of settings into the record that has its layout."""
    for name, value in section:
        record[name] = value


def _with_attributes(fields: np.dtype[Any]) -> np.dtype[Any]:
    """Lets Python read fields as attributes, several times faster than `np.record` does."""
    attributes = {name: _attribute(name) for name in fields.names or ()}
    return np.dtype((type("Record", (np.void,), attributes), fields))


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))
