"""The changes that the search may make, how large each is, and the table that they give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from pydantic import ValidationError

from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Choice, Section
from paletti_sim.scenario.handicaps import NO_HANDICAP, Handicap
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.idle import ONLY_WITH
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.rules import FirstHolderTopples, Lifting, Rules, WinRule
from paletti_sim.scenario.text import fold
from paletti_sim.scenario.validation import validate
from paletti_sim.scorecard.tables import ADULT, HINDRANCES

HANDICAP_KEYS = tuple(Handicap.model_fields)
KEYS = (*Rules.model_fields, *PIECE_SET, *HANDICAP_KEYS)
_HELPS = tuple(key for key in HANDICAP_KEYS if key not in HINDRANCES)
_GROUPS = {
    "rules": tuple(Rules.model_fields),
    "pieces": PIECE_SET,
    "handicaps": HANDICAP_KEYS,
    f"handicaps.{CHILD}": _HELPS,
    f"handicaps.{ADULT}": HINDRANCES,
}
_OF_THE_MARKER = {"marker_from", "marker_ties", "first_holder_topples", "wins_ties"}
_IDLE_UNDER = {
    WinRule.MARKER: set[str](),
    WinRule.MOST_POINTS: _OF_THE_MARKER,
    WinRule.LAST_BUILDER: _OF_THE_MARKER | {"points", "seat_bonus", "bonus", "pillar_bonus"},
}
_VALUES: dict[str, Sequence[Any]] = {
    "upper_supports": (3, 2),
    "points": ([3, 2, 1], [1, 1, 1], [2, 2, 1], [2, 1, 1], [4, 2, 1], [1, 2, 3]),
    "pillars": ([1, 1, 3], [1, 1, 2], [1, 1, 1], [1, 2, 2], [0, 2, 3], [2, 1, 2]),
    "floors": (5, 4, 3),
    "bonus": (0, 1, 2, 3, 4, 5, 6, 8, 10, 14, 20),
    "pillar_bonus": (0, 1, 2, 3),
}
_SEAT_BONUSES = (1, 2, 3)
# These make another game of it, and count for more than an ordinary change.
_SWEEPING = ("win_rule", "challenges", "two_player", *PIECE_SET)
_HALF_AGAIN, _EACH_POINT = 1.5, 0.05
# For each count that has a change which others lack.
_EACH_CLAUSE = 0.3
# Their sentences are twice as long as others.
_WORDY = (("first_holder_topples", "runner-up"), ("failed_challenge", "forfeit-and-floor"))
# For a bonus that counts in one way on a floor, and in another in the total for the game.
_TWO_WAYS = 1.0


class Change(NamedTuple):
    key: str
    value: Any  # as JSON holds it

    @property
    def size(self) -> float:
        points = {"bonus": [self.value], "pillar_bonus": [self.value], "seat_bonus": self.value}
        plain = _HALF_AGAIN if self.key in _SWEEPING else 1.0
        return plain + _EACH_POINT * float(sum(points.get(self.key, [])))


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


def size_of_wording(edits: Edits, given: Mapping[int, Scenario]) -> float:
    """Give what is added to the size of these changes for being hard to say."""
    wordy = {change for own in edits.values() for change in own if change in _WORDY}
    twofold = {
        key
        for players, own in edits.items()
        for key in _counted_in_two_ways(given[players], own)
        if key not in _counted_in_two_ways(given[players], ())
    }
    return (_HALF_AGAIN - 1) * len(wordy) + _TWO_WAYS * len(twofold)


def _counted_in_two_ways(table: Scenario, changes: Changes) -> list[str]:
    values, rules = dict(changes), table.rules
    tie_break = values.get("first_holder_topples", rules.first_holder_topples.word)
    way = values.get("win_rule", rules.win_rule.word)
    if (way, tie_break) != (WinRule.MARKER.word, FirstHolderTopples.RUNNER_UP.word):
        return []
    bonuses = {
        "bonus": values.get("bonus", any(table.handicaps[s.handicap].bonus for s in table.seats)),
        "seat_bonus": any(values.get("seat_bonus", rules.seat_bonus)[: table.players]),
    }
    return [key for key, is_given in bonuses.items() if is_given]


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
    other = next((seat for seat in table.seats if seat != helped), helped)
    own = dict(table.rules) | dict(table.pieces) | dict(table.handicaps[helped.handicap])
    own |= table.handicaps[other.handicap].model_dump(include=set(HINDRANCES))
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
    """Make the changes: help for those who sit as `helped`, and hindrances for all the others.

    None if any is in vain.
    """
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
        for is_helped, keys in ((True, _HELPS), (False, HINDRANCES)):
            if own := {key: values[key] for key in keys if key in values}:
                places = [n for n, seat in enumerate(table.seats) if (seat == helped) is is_helped]
                name = "help" if is_helped else ADULT if helped.hands == CHILD else "hindrance"
                parts |= _handicapped(parts["seats"], parts["handicaps"], places, own, name)
        found = Scenario.model_validate(parts)
    except (BadInputError, ValidationError):
        return None
    return None if any(idle_under(key, found.rules) for key in values) else found


def idle_under(key: str, rules: Rules) -> str:
    """Name the rule that leaves a key nothing to do, if any does."""
    if key == "no_lifting" and rules.lifting is Lifting.NONE:
        return f"lifting = {rules.lifting.word}"
    return f"win_rule = {rules.win_rule.word}" * (key in _IDLE_UNDER[rules.win_rule])


def _handicapped(
    seats: Sequence[Seat],
    handicaps: dict[str, Handicap],
    places: Sequence[int],
    values: dict[str, Any],
    new_name: str,
) -> dict[str, Any]:
    """Change the handicaps at these places. Each keeps its name, unless others have it too."""
    seats = list(seats)
    for old in dict.fromkeys([seats[place].handicap for place in places]):
        own = [place for place in places if seats[place].handicap == old]
        taken = {NO_HANDICAP, *(seat.handicap for n, seat in enumerate(seats) if n not in own)}
        name = new_name if old in taken else old
        while name in taken:
            name = f"more-{name}"
        handicap = validate(Handicap, dict(handicaps[old]) | values, ("handicaps",))
        handicaps = handicaps | {name: handicap}
        for place in own:
            seats[place] = seats[place].model_copy(update={"handicap": name})
    return {"seats": tuple(seats), "handicaps": handicaps}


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
    owner = word.rpartition(".")[0]
    if owner.startswith("handicaps.") and key not in _GROUPS.get(owner, [key]):
        raise BadInputError(
            f"The search does not try {word}. For {owner} it tries {', '.join(_GROUPS[owner])}."
        )
    return [key]


def _seat_bonuses(players: int) -> Iterator[list[int]]:
    """Give one point to any seats, or more to one."""
    for count in range(players):
        for seats in combinations(range(players), count):
            for points in _SEAT_BONUSES if count == 1 else _SEAT_BONUSES[:1]:
                yield [points * (seat in seats) for seat in range(players)]
