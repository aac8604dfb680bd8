"""A custom rule as a sentence for the rulebook."""

from collections.abc import Sequence

from paletti_sim.report.wording import counted, listed
from paletti_sim.scenario.custom_rules import Condition, CustomRule, Fact, Then, When
from paletti_sim.scenario.rules import Floor

_DEEDS = {
    When.BUILD: "build",
    When.PROPOSAL: "claim to be stuck",
    When.OBJECTION: "object to a claim",
    When.ABORT: "give up on a pillar",
    When.FLOOR: "lay a floor",
    When.IDLE_TURN: "end an idle turn (no pillar stood on top, no floor laid)",
}
_EFFECTS = {
    Then.POINTS: "you {gain} {points}",
    Then.LASTING_POINTS: "you {gain} {points}, and start every later floor that much {higher}",
    Then.TAKE_MARKER: "you take the marker, provided that it is in play",
    Then.LOSE_MARKER: "you hand the marker, if you hold it, back to any previous holder",
    Then.SKIP_TURN: "you miss your next turn",
    Then.EXTRA_TURN: "you take another turn",
    Then.LOSE: "you lose, and the game ends as if you had toppled the tower",
    Then.WIN: "you win at once",
}
_COMPARISONS = {
    "==": "exactly", "!=": "anything but", "<=": "at most", ">=": "at least",
    "<": "less than", ">": "more than",
}  # fmt: skip
# Facts that are true or false, denied and affirmed.
_SWITCHES = {
    Fact.HOLDS_MARKER: ("you do not hold the marker", "you hold the marker"),
    Fact.IS_PREVIOUS_HOLDER: ("you are not the previous holder", "you are the previous holder"),
    Fact.HAS_HANDICAP: ("you have no handicap", "you have a handicap"),
    Fact.IS_OWN_PILLAR: ("the pillar is not yours", "the pillar is yours"),
    Fact.SAME_FLOOR_AS_LAST: (
        "the pillar is not from the same level as your last build",
        "the pillar is from the same level as your last build",
    ),
    Fact.IS_OBJECTING: ("you are not the objector", "you are the objector"),
}
_FLOORS = {floor.value: floor.word for floor in Floor}
# Facts with so few values that those which pass are named.
_CHOICES = {
    Fact.PLAYERS: ("there are {} players", {2: "two", 3: "three", 4: "four"}),
    Fact.SEAT: ("you play {}", {1: "first", 2: "second", 3: "third", 4: "fourth"}),
    Fact.TOP_FLOOR: ("the top floor is {}", _FLOORS),
    Fact.FROM_FLOOR: ("the pillar is from {}", {0: "the base"} | _FLOORS),
}
_QUANTITIES = {
    Fact.SCORE: ("you have {}", "point"),
    Fact.HOLDER_SCORE: ("the marker's holder has {} (0 if there is none)", "point"),
    Fact.PILLARS_LEFT: ("you have {} left to move", "pillar"),
    Fact.PILLARS_ON_TOP: ("the top floor has {} on it", "pillar"),
    Fact.POINTS: ("the pillar is worth {}", "point"),
    Fact.BUILDS: ("you have made {} on this floor", "build"),
    Fact.ABORTS: ("you have given up on {} in this game", "pillar"),
    Fact.IDLE_TURNS: ("you have had {} in a row", "idle turn"),
}
_TURNS = {
    "==": "in", "!=": "not in", "<=": "not past", ">=": "in or past",
    "<": "not yet in", ">": "past",
}  # fmt: skip
# The count that includes the deed itself.
_COUNTS = {
    When.BUILD: (Fact.BUILDS, "that makes {} of yours on this floor"),
    When.ABORT: (Fact.ABORTS, "that makes {} that you have given up on in this game"),
    When.IDLE_TURN: (Fact.IDLE_TURNS, "that makes {} of yours in a row"),
}
_OF_THE_PILLAR = (Fact.POINTS, Fact.FROM_FLOOR, Fact.IS_OWN_PILLAR, Fact.SAME_FLOOR_AS_LAST)


def rule_sentence(rule: CustomRule) -> str:
    """Give the rule's own text, or else word it.

    What held before the deed follows "while", and what is true of the deed itself comes after.
    """
    if rule.text.strip():
        return rule.text
    count, counting = _COUNTS.get(rule.when, (None, ""))
    before, of_deed, is_possible = list[str](), list[str](), True
    for condition in dict.fromkeys(rule.conditions):
        clause = _clause(condition, counting if condition.fact is count else "")
        is_possible &= clause is not None
        if clause:
            (of_deed if condition.fact in (count, *_OF_THE_PILLAR) else before).append(clause)
    if not is_possible:
        return "This rule never applies, as one of its conditions cannot hold."
    deed = _DEEDS[rule.when] + f" while {listed(before)}" * bool(before)
    if rule.then is Then.FORBID:
        proviso = f"{',' * bool(before)} if {listed(of_deed)}" * bool(of_deed)
        return f"You may not {deed}{proviso}."
    gain, higher = ("lose", "lower") if rule.amount < 0 else ("gain", "higher")
    points = counted(abs(rule.amount), "point")
    effect = _EFFECTS[rule.then].format(gain=gain, higher=higher, points=points)
    return f"If you {deed}{f', and {listed(of_deed)}' * bool(of_deed)}, {effect}."


def either(items: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _clause(condition: Condition, counting: str) -> str | None:
    """Word a condition. It is empty if it always holds, and None if it never does."""
    fact, comparison, number = condition
    if fact is Fact.TURN:
        return f"the game is {_TURNS[comparison]} turn {number} (counting everybody's turns)"
    if fact in _QUANTITIES:
        frame, noun = _QUANTITIES[fact]
        if (comparison, number) == ("!=", 0) and noun != "point":
            comparison, number = ">=", 1
        how = "fewer than" if comparison == "<" and noun != "point" else _COMPARISONS[comparison]
        quantity = f"{how} {counted(number, noun)}"
        return (counting or frame).format(quantity.replace("exactly 0 ", "no "))
    frame, names = _CHOICES.get(fact) or ("{}", dict(enumerate(_SWITCHES[fact])))
    passing = [name for value, name in names.items() if condition.holds_at(value)]
    if len(passing) == len(names):
        return ""
    return frame.format(either(passing)) if passing else None
