"""How a setting is declared. Validation, listings and the compiled layout all derive from it."""

from enum import IntEnum
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import CoreSchema, core_schema

from paletti_sim.scenario.errors import suggest

Origin = Literal["measured", "derived", "guessed", "fitted"]
Range = tuple[float, float]
# What a report calls a setting: a noun, or a phrase for each of its values. By default, its key.
Words = str | dict[str, str]


class Section(BaseModel):
    """A table of settings, in which an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Choice(IntEnum):
    """One of a few values: a word such as `when-laid` to users, a number to compiled code."""

    @cached_property
    def word(self) -> str:
        return self.name.lower().replace("_", "-")

    @classmethod
    def words(cls) -> list[str]:
        return [member.word for member in cls]

    @classmethod
    def parse(cls, value: object) -> Self:
        for member in cls:
            if value is member or str(value).strip().lower() == member.word:
                return member
        raise ValueError(f"unknown value '{value}'. {suggest(str(value), cls.words())}")

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: object) -> CoreSchema:
        as_word = core_schema.plain_serializer_function_ser_schema(lambda member: member.word)
        return core_schema.no_info_plain_validator_function(cls.parse, serialization=as_word)


def setting(
    default: object, meaning: str, *, limits: Range | None = None, unit: str = "", words: Words = ""
) -> Any:
    """A rule or a policy weight. `limits` are the smallest and largest values accepted."""
    return _field(default, meaning, limits, {"unit": unit, "words": words})


def assumption(
    default: float,
    meaning: str,
    *,
    unit: str,
    limits: Range,
    plausible: Range,
    origin: Origin = "guessed",
    words: str = "",
) -> Any:
    """A fact about the real game that is not known exactly: it may be anywhere in `plausible`."""
    facts = {"unit": unit, "plausible": list(plausible), "origin": origin, "words": words}
    return _field(float(default), meaning, limits, facts)


def _field(default: object, meaning: str, limits: Range | None, facts: dict[str, Any]) -> Any:
    checks: dict[str, Any] = {}
    if limits is not None:
        checks |= {"ge": limits[0], "le": limits[1]}
    if type(default) in (bool, int, float):
        # Otherwise `true` would pass for a number, and 1 for a switch.
        checks["strict"] = True
    return Field(default, description=meaning, json_schema_extra=facts, **checks)
