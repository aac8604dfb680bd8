"""Custom rules as they are written, and whether their conditions hold."""

import operator
import re
from dataclasses import dataclass

from tests.referee.room import has_any_room, has_open_room

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
SCORING = ("points", "lasting-points")


@dataclass(frozen=True)
class Rule:
    name: str
    bit: int
    when: str
    conditions: list[tuple]
    then: str
    amount: int

    def verdicts(self, facts):
        """{True} or {False}, or both where it turns on a spot that a player may have missed."""
        unsure = any(fact == "pillars_left" for fact, _, _ in self.conditions)
        readings = [{"pillars_left": n} for n in facts["pillars_left"]()] if unsure else [{}]
        return {self._holds(facts | reading) for reading in readings}

    def _holds(self, facts):
        return all(compare(facts[fact], number) for fact, compare, number in self.conditions)


def active_rules(written):
    """In the order of their names."""
    return [
        Rule(name, bit, rule["when"], [*map(parse, rule["only_if"])], rule["then"], rule["amount"])
        for bit, (name, rule) in enumerate(sorted(written.items()))
        if rule["active"]
    ]


def parse(condition):
    if match := re.fullmatch(r"(not )?(\w+)", condition):
        return match[2], operator.eq if match[1] else operator.ne, 0
    fact, sign, number = condition.split()
    return fact, COMPARISONS[sign], int(number)


def movable(tower, seat, has_room):
    return [p for p in tower.owned_by(seat) if tower.is_takeable(p) and has_room(tower, p)]


def facts_of(reading, seat, when, pillar=None, purpose=None):
    """As they stand before the action, which only the three counts include."""
    tower, holders = reading.tower, reading.holders

    def pillars_left():
        least, most = (len(movable(tower, seat, room)) for room in (has_open_room, has_any_room))
        return range(least, most + 1)

    facts = {
        "players": reading.players,
        "seat": seat,
        "turn": reading.turn,
        "top_floor": tower.top,
        "score": reading.score(seat),
        "holder_score": reading.score(holders[-1]) if holders else 0,
        "holds_marker": holders[-1:] == [seat],
        "is_previous_holder": holders[-2:-1] == [seat],
        "pillars_left": pillars_left,
        "has_handicap": any(tower.handicaps[seat - 1].values()),
        "pillars_on_top": len(tower.on_level(tower.top)),
        "builds": reading.floor_builds[seat] + (when == "build"),
        "aborts": reading.aborts[seat] + (when == "abort"),
        "idle_turns": reading.idle_turns[seat] + (when == "idle-turn"),
    }
    if pillar is None:
        return facts
    return facts | {
        "points": pillar.points,
        "from_floor": pillar.level,
        "is_own_pillar": pillar.owner == seat,
        "same_floor_as_last": reading.last_built_from.get(seat) == pillar.level,
        "is_objecting": purpose == "challenge",
    }
