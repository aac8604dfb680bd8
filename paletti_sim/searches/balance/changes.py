"""The changes that the search may make, how large each is, and the table that they give."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from pydantic import ValidationError

from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Choice, Section
from paletti_sim.scenario.handicaps import NO_HANDICAP, Handicap
from paletti_sim.scenario.idle import ONLY_WITH
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.rules import Rules, WinRule
from paletti_sim.scenario.text import fold
from paletti_sim.scenario.validation import validate

HANDICAP_KEYS = tuple(Handicap.model_fields)
KEYS = (*Rules.model_fields, *PIECE_SET, *HANDICAP_KEYS)
_GROUPS = {"rules": tuple(Rules.model_fields), "pieces": PIECE_SET, "handicaps": HANDICAP_KEYS}
_OF_THE_MARKER = {"marker_from", "marker_ties", "first_holder_topples", "wins_ties"}
_IDLE_UNDER = {
    WinRule.MARKER: set[str](),
    WinRule.MOST_POINTS: _OF_THE_MARKER,
    WinRule.LAST_BUILDER: _OF_THE_MARKER | {"points", "seat_bonus", "bonus"},
}
_VALUES: dict[str, Sequence[Any]] = {
    "upper_supports": (3, 2),
    "points": ([3, 2, 1], [1, 1, 1], [2, 2, 1], [2, 1, 1], [4, 2, 1], [1, 2, 3]),
    "pillars": ([1, 1, 3], [1, 1, 2], [1, 1, 1], [1, 2, 2], [0, 2, 3], [2, 1, 2]),
    "floors": (5, 4, 3),
    "bonus": (0, 1, 2, 3, 4, 5, 6, 8, 10, 14, 20),
}
_SEAT_BONUSES = (1, 2, 3)
# These make another game of it, and count for more than an ordinary change.
_SWEEPING = ("win_rule", "challenges", "two_player", *PIECE_SET)
_HALF_AGAIN, _EACH_POINT = 1.5, 0.05
# For each count that has a change which others lack.
_EACH_CLAUSE = 0.3


class Change(NamedTuple):
    key: str
    value: Any  # as JSON holds it

    @property
    def size(self) -> float:
        points = {"bonus": [self.value], "seat_bonus": self.value}.get(self.key, [])
        return (_HALF_AGAIN if self.key in _SWEEPING else 1.0) + _EACH_POINT * float(sum(points))


Changes = tuple[Change, ...]
# The changes in force at each number of players.
Edits = dict[int, Changes]


def size_of(counts: Sequence[Iterable[Change]]) -> float:
    """Add up the changes at several counts of players. One that all of them have counts once."""
    found: dict[tuple[str, str], list[Change]] = {}
    for change in (change for own in counts for change in own):
        value = str(change.value).rstrip("0, ]") if change.key == "seat_bonus" else change.value
        found.setdefault((change.key, str(value)), []).append(change)
    return sum(
        own[0].size + _EACH_CLAUSE * len(own) * (len(own) < len(counts) and key not in ONLY_WITH)
        for (key, _), own in found.items()
    )


def keys_among(written: Iterable[str] | None, *tables: Scenario) -> list[str]:
    """Settle which keys may change. A group such as `rules` stands for all of its own."""
    table, rules = tables[0], (each for own in tables for each in own.custom_rules.items())
    waiting = [*dict.fromkeys(switch_of(n) for n, rule in rules if not rule.active)]
    if written is None:
        return [key for key in KEYS if any(is_read(key, each) for each in tables)] + waiting
    keys = list(dict.fromkeys(key for each in written for key in _named(fold(each), waiting)))
    if not table.is_mixed and set(keys) & set(HANDICAP_KEYS):
        raise BadInputError(
            "A handicap is for unlike players, and all these are alike. Give --seats, as in "
            f"tactician:child{',tactician' * (table.players - 1)}."
        )
    if not (read := [key for key in keys if any(is_read(key, each) for each in tables)]):
        raise BadInputError(f"--among names no key that {table.players} players play by.")
    return read


def single_changes(table: Scenario, keys: Iterable[str], helped: Seat) -> Iterator[Change]:
    own = dict(table.rules) | dict(table.pieces) | dict(table.handicaps[helped.handicap])
    for key in (each for each in keys if is_read(each, table)):
        now = own.get(key, False)  # A custom rule is off until it is tried.
        values = _VALUES.get(key, (True, False))
        if isinstance(now, Choice):
            values, now = now.words(), now.word
        elif key == "seat_bonus":
            now, values = now[: table.players], list(_seat_bonuses(table.players))
        now = list(now) if isinstance(now, tuple) else now
        yield from (Change(key, value) for value in values if value != now)


def changed(table: Scenario, changes: Iterable[Change], helped: Seat) -> Scenario | None:
    """Make the changes, with handicaps for those who sit as `helped`. None if any is in vain."""
    values, parts = dict(changes), dict(table)

    def section(kind: Section, at: str) -> Section:
        own = {key: values[key] for key in _GROUPS[at] if key in values}
        return validate(type(kind), dict(kind) | own, (at,))

    try:
        parts |= {at: section(parts[at], at) for at in ("rules", "pieces")}
        parts[CUSTOM_RULES] = {
            name: rule.model_copy(update={"active": values.get(switch_of(name), rule.active)})
            for name, rule in table.custom_rules.items()
        }
        if values.keys() & set(HANDICAP_KEYS):
            name = handicap_name(table, helped)
            handicap = section(table.handicaps[helped.handicap], "handicaps")
            aided = helped.model_copy(update={"handicap": name})
            parts["handicaps"] = table.handicaps | {name: handicap}
            parts["seats"] = tuple(aided if seat == helped else seat for seat in table.seats)
        found = Scenario.model_validate(parts)
    except (BadInputError, ValidationError):
        return None
    return None if values.keys() & _IDLE_UNDER[found.rules.win_rule] else found


def handicap_name(table: Scenario, helped: Seat) -> str:
    """Keep the name of the helped players' handicap, unless others have it too."""
    others = {NO_HANDICAP, *(seat.handicap for seat in table.seats if seat != helped)}
    name = helped.handicap if helped.handicap not in others else "help"
    while name in others:
        name = f"more-{name}"
    return name


def is_read(key: str, table: Scenario) -> bool:
    if key.startswith(CUSTOM_RULES):
        return any(
            key == switch_of(n) and not rule.active for n, rule in table.custom_rules.items()
        )
    return ONLY_WITH.get(key, table.players) == table.players


def switch_of(rule: str) -> str:
    return f"{CUSTOM_RULES}.{rule}.active"


def _named(word: str, waiting: Sequence[str]) -> Sequence[str]:
    if word.startswith(CUSTOM_RULES):
        if not (named := [key for key in waiting if f"{key}.".startswith(f"{word}.")]):
            raise BadInputError(f"--among {word[:80]} needs a custom rule with active = false.")
        return named
    if word in _GROUPS:
        return _GROUPS[word]
    key = full_key(word)[-1] if word.count(".") > word.startswith("handicaps.") else word
    key = key.removeprefix("handicaps.")
    if key not in KEYS:
        raise BadInputError(
            f"--among takes rules, house rules and handicaps, and '{word[:80]}' is none. "
            f"{suggest(key, [*KEYS, *_GROUPS, CUSTOM_RULES])}"
        )
    return [key]


def _seat_bonuses(players: int) -> Iterator[list[int]]:
    """Give one point to any seats, or more to one."""
    for count in range(players):
        for seats in combinations(range(players), count):
            for points in _SEAT_BONUSES if count == 1 else _SEAT_BONUSES[:1]:
                yield [points * (seat in seats) for seat in range(players)]
