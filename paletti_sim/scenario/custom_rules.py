"""A designer's own rule, as data: an event, some conditions and an effect."""

import operator
import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, Self

from pydantic import field_validator, model_validator

from paletti_sim.scenario.errors import suggest
from paletti_sim.scenario.fields import Choice, Section, setting

CUSTOM_RULES = "custom_rules"
MAX_RULES, MAX_CONDITIONS, MAX_AMOUNT = 16, 8, 20
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge,
    "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_CONDITION = re.compile(rf"(not )?(\w+)(?: ?({'|'.join(COMPARISONS)}) ?([+-]?\d{{1,6}}))?")


class When(Choice):
    """In the order in which they can happen in one turn."""

    BUILD = 0
    PROPOSAL = 1
    OBJECTION = 2
    ABORT = 3
    FLOOR = 4
    IDLE_TURN = 5


class Then(Choice):
    FORBID = 0
    POINTS = 1
    LASTING_POINTS = 2
    TAKE_MARKER = 3
    LOSE_MARKER = 4
    SKIP_TURN = 5
    EXTRA_TURN = 6
    LOSE = 7
    WIN = 8


class Fact(Choice):
    PLAYERS = 0
    SEAT = 1
    TURN = 2
    TOP_FLOOR = 3
    SCORE = 4
    HOLDER_SCORE = 5
    HOLDS_MARKER = 6
    IS_PREVIOUS_HOLDER = 7
    PILLARS_LEFT = 8
    HAS_HANDICAP = 9
    PILLARS_ON_TOP = 10
    BUILDS = 11
    ABORTS = 12
    IDLE_TURNS = 13
    POINTS = 14
    FROM_FLOOR = 15
    IS_OWN_PILLAR = 16
    SAME_FLOOR_AS_LAST = 17
    IS_OBJECTING = 18

    @cached_property
    def word(self) -> str:
        return self.name.lower()


WITH_AN_AMOUNT = (Then.POINTS, Then.LASTING_POINTS)
_OF_A_PILLAR = (Fact.POINTS, Fact.FROM_FLOOR, Fact.IS_OWN_PILLAR, Fact.SAME_FLOOR_AS_LAST)
# The only events that have these facts, and these effects.
_FACT_NEEDS = dict.fromkeys(_OF_A_PILLAR, (When.BUILD, When.ABORT)) | {
    Fact.IS_OBJECTING: (When.ABORT,)
}
_EFFECT_NEEDS = {
    Then.FORBID: (When.BUILD, When.PROPOSAL, When.OBJECTION),
    Then.EXTRA_TURN: (When.BUILD, When.FLOOR),
}


class Condition(NamedTuple):
    """A bare fact is one that is not 0, and `not FACT` one that is."""

    fact: Fact
    comparison: str
    number: int

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := _CONDITION.fullmatch(text)) or (found[1] and found[3]):
            raise ValueError(
                f"'{text[:60]}' is no condition. Write FACT, not FACT, or FACT OP NUMBER with a "
                f"whole number and one of {' '.join(COMPARISONS)}"
            )
        if found[2] not in Fact.words():
            raise ValueError(f"unknown fact '{found[2][:60]}'. {suggest(found[2], Fact.words())}")
        bare = "==" if found[1] else "!="
        return cls(Fact.parse(found[2]), found[3] or bare, int(found[4] or 0))

    def holds_at(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)


class CustomRule(Section):
    when: When = setting(When.ABORT, "What its subject has just done")
    only_if: tuple[str, ...] = setting((), "Conditions that must all hold")
    then: Then = setting(Then.LOSE, "What follows")
    amount: int = setting(0, "The points to add", limits=(-MAX_AMOUNT, MAX_AMOUNT), unit="points")
    text: str = setting("", "Its sentence in the rulebook. Without one, a sentence is made")
    active: bool = setting(True, "Whether it is played")

    @field_validator("only_if")
    @classmethod
    def _conditions_can_be_read(cls, texts: tuple[str, ...]) -> tuple[str, ...]:
        if len(texts) > MAX_CONDITIONS:
            raise ValueError(f"a rule may have {MAX_CONDITIONS} conditions, not {len(texts)}")
        list(map(Condition.parse, texts))
        return texts

    @model_validator(mode="after")
    def _parts_belong_together(self) -> Self:
        needs = [(c.fact.word, _FACT_NEEDS.get(c.fact)) for c in self.conditions]
        for word, events in (*needs, (self.then.word, _EFFECT_NEEDS.get(self.then))):
            if events and self.when not in events:
                known = " or ".join(each.word for each in events)
                raise ValueError(f"'{word}' needs when = {known}, not {self.when.word}")
        if self.amount and self.then not in WITH_AN_AMOUNT:
            raise ValueError(f"'{self.then.word}' takes no amount")
        return self

    @property
    def conditions(self) -> list[Condition]:
        return list(map(Condition.parse, self.only_if))

    @property
    def substance(self) -> object:
        """All that decides its games."""
        return self.when, frozenset(self.conditions), self.then, self.amount
