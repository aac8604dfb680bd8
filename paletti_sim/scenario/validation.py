"""Checks values against their declarations, and says in one sentence what is wrong."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Range, Section
from paletti_sim.scenario.keys import Key
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.text import fold, parse_value, show_value, split_list, unquote

Checked = TypeVar("Checked", bound=Section)

_SWITCH_WORDS = {"yes": True, "on": True, "no": False, "off": False}


def validate(kind: type[Checked], values: Mapping[str, Any], at: Key) -> Checked:
    """A section from values that may still be text. `at` is its place, for messages."""
    typed = {name: _typed(value, kind.model_fields[name]) for name, value in values.items()}
    try:
        return kind.model_validate(typed)
    except ValidationError as error:
        message = _describe(error.errors()[0], kind, typed, at)
        raise BadInputError(message if message.endswith((".", "?")) else f"{message}.") from None


def limits_of(field: FieldInfo) -> Range | None:
    """The smallest and largest values accepted: for a list of numbers, those of each one."""
    if isinstance(field.default, tuple):
        field = FieldInfo.from_annotation(get_args(field.annotation)[0])
    lows = [check.ge for check in field.metadata if hasattr(check, "ge")]
    highs = [check.le for check in field.metadata if hasattr(check, "le")]
    return (lows[0], highs[0]) if lows and highs else None


def _accepted(field: FieldInfo) -> str:
    """What a setting that is not a choice of words accepts."""
    if field.annotation is bool:
        return "true or false"
    if field.annotation is str:
        return "a name"
    limits = limits_of(field)
    if limits is None:
        return "a list of corners, such as [[-60,-40],[60,-40],[0,50]]"
    span = f"from {show_value(limits[0])} to {show_value(limits[1])}"
    if isinstance(field.default, tuple):
        return f"{len(field.default)} whole numbers {span}, such as {show_value(field.default)}"
    return f"a whole number {span}" if field.annotation is int else f"a number {span}"


def _typed(value: object, field: FieldInfo) -> object:
    if field.annotation is str:
        word = unquote(fold(value)) if isinstance(value, str) else value
        if word in ("none", None):
            return ""
        is_path = field is Policy.model_fields["weights"]  # whose letter case counts
        return unquote(value.strip()) if is_path and isinstance(value, str) else word
    if isinstance(value, str):
        text = fold(value)
        is_bare_list = isinstance(field.default, tuple) and len(split_list(text)) > 1
        value = parse_value(f"[{text}]" if is_bare_list else text)
    if field.annotation is bool and isinstance(value, str):
        return _SWITCH_WORDS.get(value, value)
    if field.annotation is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if field.default is None and value == "none":
        return None
    return value


def _describe(error: ErrorDetails, kind: type[Section], values: Mapping[str, Any], at: Key) -> str:
    if not error["loc"]:
        sentence = str(error["ctx"]["error"])
        first_word = sentence.partition(" ")[0]
        return sentence[0].upper() + sentence[1:] if first_word.isalpha() else sentence
    name = str(error["loc"][0])
    key = ".".join((*at, name))
    if error["type"] == "value_error":
        return f"{key}: {error['ctx']['error']}"
    given = show_value(values[name])[:60]
    return f"{key} must be {_accepted(kind.model_fields[name])}, not '{given}'."
