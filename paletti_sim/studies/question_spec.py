"""A question of a study file: its keys, and the cases that they name.

A field's `description` says what it accepts, in words that finish "KEY must be ...".
"""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.matches import MAX_GAMES_IN_MATCH, STARTERS, Format
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.keys import flatten, short_key
from paletti_sim.scenario.text import check_name, fold, show_value
from paletti_sim.scenario.variants import parse_values
from paletti_sim.scenario.world_recipe import DEFAULT_WORLDS, MAX_WORLDS
from paletti_sim.studies.study_scenarios import Settings, check_count

Axes = dict[str, list[Any]]
Labelled = list[tuple[str, Settings]]

_LISTED = BeforeValidator(lambda given: given if isinstance(given, list) else [given])
Texts = Annotated[list[Annotated[str, BeforeValidator(show_value)]], _LISTED]
_Lengths = Annotated[list[Annotated[int, Field(ge=1, le=MAX_GAMES_IN_MATCH)]], _LISTED]


class QuestionSpec(Section):
    """One [[question]]. A key that its kind does not take has its default."""

    title: str = Field(description="text in quotes")
    kind: str = Field(description="text in quotes")
    settings: dict[str, Any] = Field({}, alias="set", description="a table")
    for_each: dict[str, Any] = Field({}, description="a table")
    vary: dict[str, Any] = Field({}, description="a table")
    named: dict[str, Settings] = Field(
        {}, alias="variants", description="a table of settings for each name"
    )
    separate_draft: bool = Field(False, description="true or false")
    points: int = Field(
        DEFAULT_WORLDS, ge=1, le=MAX_WORLDS, description=f"a whole number from 1 to {MAX_WORLDS:,}"
    )
    learned: bool = Field(False, description="true or false")
    games_in_match: _Lengths = Field(
        [], min_length=1, description=f"a whole number from 1 to {MAX_GAMES_IN_MATCH}, or several"
    )
    starter: Texts = Field([STARTERS[0]], min_length=1, description=" or ".join(STARTERS))

    @property
    def formats(self) -> list[Format]:
        """Cross the lengths of a match with its starters."""
        lengths: Sequence[int | None] = list(dict.fromkeys(self.games_in_match)) or [None]
        return [Format(n, each) for n in lengths for each in STARTERS if each in self.starter]

    @property
    def contexts(self) -> Labelled:
        return _crossed(self.for_each)

    @property
    def variants(self) -> Labelled:
        return list(self.named.items()) or _crossed(self.vary)

    @property
    def cases(self) -> list[Sequence[Settings]]:
        """Give the layers of each scenario that it names."""
        contexts, variants = self.contexts, self.variants
        check_count(len(contexts) * len(variants))
        return [(self.settings, outer, inner) for _, outer in contexts for _, inner in variants]

    def of(self, groups: Iterable[Group], **details: Any) -> Question:
        return Question(kind=self.kind, title=self.title, groups=tuple(groups), details=details)

    @field_validator("title")
    @classmethod
    def _title(cls, title: str) -> str:
        check_name(title, "the question")
        return title.strip()

    @field_validator("for_each", "vary")
    @classmethod
    def _axes(cls, table: Settings) -> Axes:
        """Each key's values: a list, or text as `--vary` takes it, such as a sweep."""
        axes: Axes = {}
        for key, values in flatten(table).items():
            name = short_key(key)
            if not isinstance(values, list | str) or not values:
                raise BadInputError(f"'{name}' needs a list of values, such as [2, 3, 4].")
            axes[name] = parse_values(values) if isinstance(values, str) else values
        return axes

    @field_validator("named")
    @classmethod
    def _names(cls, variants: Settings) -> Settings:
        for label in variants:
            check_name(label, "a variant")
        return variants

    @field_validator("starter")
    @classmethod
    def _starters(cls, words: list[str]) -> list[str]:
        return [one_of(STARTERS, "starter", word) for word in words]


def one_of(words: Sequence[str], what: str, written: str) -> str:
    if fold(written) not in words:
        raise BadInputError(f"Unknown {what} '{written[:60]}'. {suggest(written, words)}")
    return fold(written)


def _crossed(axes: Axes) -> Labelled:
    """Every combination of values with its label. No axes make one combination, of nothing."""
    check_count(math.prod(map(len, axes.values())))
    combinations = [dict(zip(axes, row, strict=True)) for row in itertools.product(*axes.values())]
    return [(label_of(one), one) for one in combinations]


def label_of(settings: Settings, but: str = "") -> str:
    return ", ".join(_label(key, value) for key, value in settings.items() if key != but)


def _label(key: str, value: object) -> str:
    word = show_value(value)
    return f"{word} {key}" if key in ("players", "rules") else f"{key}={word}"
