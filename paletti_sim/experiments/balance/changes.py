"""The changes that the search may make, how large each is, and the table that they give."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from pydantic import ValidationError

from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Choice, Section
from paletti_sim.scenario.handicaps import NO_HANDICAP, Handicap
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.rules import Rules, WinRule
from paletti_sim.scenario.text import fold
from paletti_sim.scenario.validation import validate

HANDICAP_KEYS = tuple(Handicap.model_fields)
KEYS = (*Rules.model_fields, *PIECE_SET, *HANDICAP_KEYS)
_GROUPS = {"rules": tuple(Rules.model_fields), "pieces": PIECE_SET, "handicaps": HANDICAP_KEYS}
_ONLY_WITH = {"neutral": 3, "neutral_interrupt": 3, "two_player": 2}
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


class Change(NamedTuple):
    key: str
    value: Any  # as JSON holds it

    @property
    def size(self) -> float:
        points = {"bonus": [self.value], "seat_bonus": self.value}.get(self.key, [])
        return (_HALF_AGAIN if self.key in _SWEEPING else 1.0) + _EACH_POINT * float(sum(points))


def keys_among(written: Iterable[str] | None, table: Scenario) -> list[str]:
    """Settle which keys may change. A group such as `rules` stands for all of its own."""
    if written is None:
        idle = ("seat_bonus",) if table.is_mixed else HANDICAP_KEYS
        return [key for key in KEYS if key not in idle and _is_read(key, table)]
    keys = list(dict.fromkeys(key for each in written for key in _named(fold(each))))
    if not table.is_mixed and set(keys) & set(HANDICAP_KEYS):
        raise BadInputError(
            "A handicap is for unlike players, and all these are alike. Give --seats, as in "
            f"tactician:child{',tactician' * (table.players - 1)}."
        )
    if not any(_is_read(key, table) for key in keys):
        raise BadInputError(f"--among names no key that {table.players} players play by.")
    return [key for key in keys if _is_read(key, table)]


def single_changes(table: Scenario, keys: Iterable[str], helped: Seat) -> Iterator[Change]:
    own = dict(table.rules) | dict(table.pieces) | dict(table.handicaps[helped.handicap])
    for key in keys:
        now = own[key]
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


def _is_read(key: str, table: Scenario) -> bool:
    return _ONLY_WITH.get(key, table.players) == table.players


def _named(word: str) -> Sequence[str]:
    if word in _GROUPS:
        return _GROUPS[word]
    key = full_key(word)[-1] if word.count(".") > word.startswith("handicaps.") else word
    key = key.removeprefix("handicaps.")
    if key not in KEYS:
        raise BadInputError(
            f"--among takes rules, house rules and handicaps, and '{word[:80]}' is none. "
            f"{suggest(key, [*KEYS, *_GROUPS])}"
        )
    return [key]


def _seat_bonuses(players: int) -> Iterator[list[int]]:
    """Give one point to any seats, or more to one."""
    for count in range(players):
        for seats in combinations(range(players), count):
            for points in _SEAT_BONUSES if count == 1 else _SEAT_BONUSES[:1]:
                yield [points * (seat in seats) for seat in range(players)]
