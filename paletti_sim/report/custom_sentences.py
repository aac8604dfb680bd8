"""A custom rule as a sentence for the rulebook, from the parts in `sentences/custom.toml`."""

from collections.abc import Sequence

from paletti_sim.questions.finding import Statement
from paletti_sim.report.templating import ORDINALS, say
from paletti_sim.report.wording import counted, listed
from paletti_sim.scenario.custom_rules import (
    WITH_AN_AMOUNT,
    Condition,
    CustomRule,
    Fact,
    Then,
    When,
)
from paletti_sim.scenario.rules import Floor

# Each comparison, of a quantity and of a turn.
_COMPARISONS = {
    "==": ("exactly", "in"),
    "!=": ("anything but", "not in"),
    "<=": ("at most", "not past"),
    ">=": ("at least", "in or past"),
    "<": ("less than", "not yet in"),
    ">": ("more than", "past"),
}
_FLOORS = {floor.value: floor.word for floor in Floor}
# Facts with so few values that those which pass are named.
_CHOICES = {
    Fact.PLAYERS: {2: "two", 3: "three", 4: "four"},
    Fact.SEAT: dict(enumerate(ORDINALS, 1)),
    Fact.TOP_FLOOR: _FLOORS,
    Fact.FROM_FLOOR: {0: "the base"} | _FLOORS,
}
# Facts that count something. All others are true or false.
_NOUNS = {
    **dict.fromkeys((Fact.SCORE, Fact.HOLDER_SCORE, Fact.POINTS), "point"),
    **dict.fromkeys((Fact.PILLARS_LEFT, Fact.PILLARS_ON_TOP, Fact.ABORTS), "pillar"),
    Fact.BUILDS: "build",
    Fact.IDLE_TURNS: "turn",
    Fact.TURN: "turn",
}
# The count that includes the deed itself.
_OWN_COUNT = {When.BUILD: Fact.BUILDS, When.ABORT: Fact.ABORTS, When.IDLE_TURN: Fact.IDLE_TURNS}
_OF_THE_PILLAR = (Fact.POINTS, Fact.FROM_FLOOR, Fact.IS_OWN_PILLAR, Fact.SAME_FLOOR_AS_LAST)
# Facts that no deed changes, so that it need not be said when they are read.
_SETTLED = (Fact.PLAYERS, Fact.SEAT, Fact.TURN, Fact.HAS_HANDICAP, Fact.IS_OBJECTING)


def rule_sentence(rule: CustomRule) -> str:
    """Give the rule's own text, or else word it."""
    if rule.text.strip():
        return rule.text
    count, before, of_deed = _OWN_COUNT.get(rule.when), list[str](), list[str]()
    settled = (*_SETTLED, *[Fact.TOP_FLOOR] * (rule.when is not When.FLOOR))
    frame = "frame"
    for condition in dict.fromkeys(rule.conditions):
        clause = _clause(condition, is_own_count=condition.fact is count)
        if clause is False:
            return say(Statement("custom.never"))
        if isinstance(clause, Statement):
            is_of_deed = condition.fact in (count, *_OF_THE_PILLAR)
            (of_deed if is_of_deed else before).append(say.phrase(clause))
            if not is_of_deed and condition.fact not in settled:
                frame = "in_order"
    shape = ("both" if of_deed else "before") if before else "of_deed" if of_deed else "plain"
    kind = "penalty" if rule.then in WITH_AN_AMOUNT and rule.amount < 0 else "effect"
    points = counted(abs(rule.amount), "point")
    deed = "floor" if rule.when is When.FLOOR else "other"
    scores_without_building = rule.then in WITH_AN_AMOUNT and rule.when is not When.BUILD
    return say(
        Statement(
            f"custom.{'forbid' if rule.then is Then.FORBID else frame}.{shape}",
            deed=Statement(f"custom.deed.{rule.when.name.lower()}"),
            before=listed(before),
            of_deed=listed(of_deed),
            effect=Statement(f"custom.{kind}.{rule.then.name.lower()}", points=points),
        ),
        *[Statement(f"custom.afterwards.{deed}")] * scores_without_building,
    )


def either(items: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _clause(condition: Condition, *, is_own_count: bool) -> Statement | bool:
    """Word a condition, unless it always holds or never does."""
    fact = condition.fact
    if fact in _NOUNS:
        kind = "makes" if is_own_count else "fact"
        return Statement(f"custom.{kind}.{fact.word}", value=_quantity(condition))
    names = _CHOICES.get(fact, {0: "denied", 1: "fact"})
    passing = [name for value, name in names.items() if condition.holds_at(value)]
    if len(passing) in (0, len(names)):
        return bool(passing)
    if fact in _CHOICES:
        return Statement(f"custom.fact.{fact.word}", value=either(passing))
    return Statement(f"custom.{passing[0]}.{fact.word}")


def _quantity(condition: Condition) -> str:
    fact, comparison, number = condition
    noun, (how, when) = _NOUNS[fact], _COMPARISONS[comparison]
    if fact is Fact.TURN:
        return f"{when} turn {number}"
    if (comparison, number) == ("==", 0):
        return f"no {noun}s"
    if noun != "point" and (comparison, number) == ("!=", 0):  # Only points can be negative.
        return f"at least 1 {noun}"
    how = "fewer than" if comparison == "<" and noun != "point" else how
    return f"{how} {counted(number, noun)}"
