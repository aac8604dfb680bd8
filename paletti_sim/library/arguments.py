"""What a caller may pass. NumPy's numbers and arrays count as Python's own.

A type that is annotated with a `Field` is checked by pydantic. The field's `description` says what
it accepts, in words that finish "NAME must be ...".
"""

import os
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from pathlib import Path
from typing import Annotated, Any, Literal, ParamSpec, TypedDict, TypeVar, get_args, get_type_hints

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.reading import user_path
from paletti_sim.scenario.runs import MAX_GAMES, MAX_SEED, MAX_THREADS, PRECISION_LIMITS
from paletti_sim.scenario.text import fold

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

# Both far beyond any setting. They stop a list that holds itself, and a vast range.
_MAX_DEPTH = 8
_MAX_ITEMS = 10_000
_FINEST, _COARSEST = PRECISION_LIMITS
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@cache
def whole(low: int, high: int) -> Any:
    return Field(ge=low, le=high, description=f"a whole number from {low} to {high:,}")


Switch = Annotated[bool, Field(description="True or False")]
Text = Annotated[str, Field(description="text")]
Seed = Annotated[int, whole(0, MAX_SEED)]
Threads = Annotated[int, whole(1, MAX_THREADS)]
Games = Annotated[int, whole(1, MAX_GAMES)]
GamesOrAuto = Annotated[
    Games | Literal["auto"],
    BeforeValidator(lambda given: fold(given) if isinstance(given, str) else given),
    Field(description=f"a whole number from 1 to {MAX_GAMES:,}, or 'auto'"),
]
Margin = Annotated[float, Field(gt=0, lt=100, description="a percentage above 0 and below 100")]
Precision = Annotated[
    float,
    Field(ge=_FINEST, le=_COARSEST),
    Field(description=f"from {_FINEST} to {_COARSEST} percentage points, such as 0.5"),
]


@dataclass(frozen=True)
class FileWithPlugin:
    """The source that the commands pass, since only they may name code to run."""

    file: Path | None
    plugin: Path | None


class Options(TypedDict, total=False):
    """The keywords that the playing functions share. Each is the command's option of that name."""

    players: int | str | None
    rules: str | None
    seats: str | Sequence[str] | None
    rotate: bool | None
    set: Mapping[str, object] | None
    games: GamesOrAuto | None
    precision: Precision | None
    weighted: Switch | None
    seed: Seed | None
    margin_percent: Margin | None
    threads: Threads | None
    scheduler: Text | None
    out: str | os.PathLike[str] | None
    progress: Switch


# The shared options that a function lacks, and so its command.
NOT_FOR = {
    "check": ("seats", "rotate", "precision", "margin_percent"),
    "balance": ("rotate", "precision"),
    "calibrate": ("players", "rotate", "precision", "margin_percent"),
    "tournament": ("seats", "rotate"),
    "tune": ("rotate", "precision"),
    "train": ("rotate", "precision", "margin_percent", "scheduler"),
}


def checked(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Check a function's keywords. Unlike `validate_call`, this costs nothing at import."""
    hints = cache(lambda: get_type_hints(function, include_extras=True))

    @wraps(function)
    def call(*given: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        keywords.update(check_all(keywords, hints()))
        return function(*given, **keywords)

    return call


def check_all(values: Mapping[str, object], hints: Mapping[str, object]) -> dict[str, Any]:
    return {name: check(name, value, hints.get(name)) for name, value in values.items()}


def check(name: str, value: object, hint: object) -> Any:
    """Give a value in its type, or refuse it. A type without a description takes anything."""
    wanted = _description(hint)
    if wanted is None or (value is None and type(None) in get_args(hint)):
        return value
    try:
        return _adapter(hint).validate_python(_native(value), strict=True)
    except ValidationError:
        raise refusal(name, wanted, value) from None


def _description(hint: object) -> str | None:
    """Find the outermost description in a type."""
    inner = filter(None, map(_description, reversed(get_args(hint))))
    return getattr(hint, "description", None) or next(inner, None)


def refusal(name: str, wanted: str, value: object) -> BadInputError:
    return BadInputError(f"{name} must be {wanted}, not {reprlib.repr(value)}.")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    return int(check(name, value, Annotated[int, whole(low, high)]))


def path(name: str, value: object, wanted: str) -> Path:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or not text or "\0" in text:
        raise refusal(name, wanted, value)
    return user_path(text)


def mapping(name: str, value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise refusal(name, "a mapping, with keys such as 'upper_supports'", value)
    return plain_table(value)


def words(name: str, value: object) -> list[str]:
    """Take a list, a single value, text with commas between the values, or None."""
    given = [] if value is None else _plain(name, value, 0)
    listed = given.split(",") if isinstance(given, str) else given
    return [str(each).strip() for each in (listed if isinstance(listed, list) else [listed])]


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
