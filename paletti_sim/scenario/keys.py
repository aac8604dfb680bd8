"""Keys: from every way of writing one to its full path, such as `("rules", "lifting")`."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from paletti_sim.scenario.calibration import CALIBRATION
from paletti_sim.scenario.custom_rules import CUSTOM_RULES, CustomRule
from paletti_sim.scenario.effort import Effort
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import NO_HANDICAP, Handicap
from paletti_sim.scenario.hands import Hands
from paletti_sim.scenario.instruments import MEASURED, MEASURES, ORIGINS
from paletti_sim.scenario.model import DEFAULT_HANDS, DEFAULT_POLICY
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.plugin import PLUGIN, Plugin
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import Rules
from paletti_sim.scenario.text import check_name, fold
from paletti_sim.scenario.timing import Timing

Key = tuple[str, ...]

PRESET: Key = ("rules", "preset")
BASED_ON, INCLUDE = "based_on", "include"
# The keys under `with_players.N` apply only at that count.
WITH_PLAYERS, PLAYER_COUNTS = "with_players", (2, 3, 4)
TABLE_KEYS = ("players", "seats", "rotate")
SECTIONS: dict[str, type[Section]] = {
    "rules": Rules,
    "pieces": Pieces,
    "effort": Effort,
    "timing": Timing,
}
# These hold one table for each name, built in or the user's own.
NAMED_SECTIONS: dict[str, type[Section]] = {
    "hands": Hands,
    "policies": Policy,
    "handicaps": Handicap,
    CUSTOM_RULES: CustomRule,
}
DEFAULT_NAMES = {"hands": DEFAULT_HANDS, "policies": DEFAULT_POLICY, "handicaps": NO_HANDICAP}
# The field of a seat that names an entry of each.
SEAT_FIELDS = {"hands": "hands", "policies": "policy", "handicaps": "handicap"}

_SHORT_KEYS: dict[str, Key] = {
    **{name: (name,) for name in TABLE_KEYS},
    "rules": PRESET,
    "preset": PRESET,
    **{name: (section, name) for section, kind in SECTIONS.items() for name in kind.model_fields},
}
# Tables that we write. Each is one value, so that a later one replaces it whole.
RECORDS = (CALIBRATION, ORIGINS)


def flatten(layer: Mapping[str, Any]) -> dict[Key, Any]:
    """Every value of a layer under its full key."""
    values: dict[Key, Any] = {}
    for written, value in _leaves(layer, ()):
        is_plugin = written == (PLUGIN,) and isinstance(value, Plugin)
        key = written if is_plugin or _is_record(written) else _resolve(written)
        if key in values:
            raise BadInputError(f"'{'.'.join(key)}' is given twice.")
        values[key] = value
    return values


def full_key(written: str) -> Key:
    return _resolve(_split(written, ()))


def short_key(key: Key) -> str:
    """Spell a key as briefly as `--set` takes it among the rules, and otherwise in full."""
    return "rules" if key == PRESET else ".".join(key).removeprefix("rules.")


def tabled_names(layer: Mapping[str, Any]) -> set[Key]:
    """The hands and policies that have a table of their own, such as `[hands.granny]`."""
    tables = [
        (fold(section), fold(name), table)
        for section, own in layer.items()
        if isinstance(own, Mapping)
        for name, table in own.items()
        if isinstance(table, Mapping)
    ]
    in_clauses = (tabled_names(table) for section, _, table in tables if section == WITH_PLAYERS)
    # A custom rule needs no seat to show that it is meant.
    return {(section, name) for section, name, _ in tables if section in SEAT_FIELDS}.union(
        *in_clauses
    )


def _is_record(key: Key) -> bool:
    return key[-1] in RECORDS and len(key) == (3 if key[0] == WITH_PLAYERS else 1)


def _leaves(table: Mapping[str, Any], above: Key) -> Iterator[tuple[Key, Any]]:
    for written, value in table.items():
        if not isinstance(value, Mapping) or (not above and fold(written) in RECORDS):
            yield _split(written, above), value
            continue
        if (clause := _split(written, above))[0] == WITH_PLAYERS:
            inner = _leaves(value, clause[2:]) if clause[1:] else None
            yield from ((clause[:2] + k, v) for k, v in inner) if inner else _leaves(value, clause)
            continue
        is_name = len(above) == 1 and above[0] in NAMED_SECTIONS
        path = (*above, *([fold(written)] if is_name else fold(written).split(".", 1)))
        if len(path) == 2 and path[0] in NAMED_SECTIONS:
            _check_own_name(path)
            if path[0] == CUSTOM_RULES and not value:
                yield (*path, "active"), True  # So that it is refused, and not passed over.
        elif len(path) > 1 or path[0] not in (*SECTIONS, *NAMED_SECTIONS, MEASURED):
            advice = suggest(
                path[-1], [*SECTIONS, *NAMED_SECTIONS, WITH_PLAYERS, MEASURED, CALIBRATION]
            )
            raise BadInputError(f"Unknown table [{'.'.join(path)}]. {advice}")
        yield from _leaves(value, path)


def _split(written: str, above: Key) -> Key:
    path = (*above, *(fold(part) for part in written.split(".")))
    if path[0] in NAMED_SECTIONS and len(path) > 3:
        return (path[0], ".".join(path[1:-1]), path[-1])  # A name may have dots in it.
    return path


def _resolve(path: Key) -> Key:
    section, last = path[0], path[-1]
    if section == WITH_PLAYERS:
        return _resolve_clause(path)
    if len(path) == 2 and section == MEASURED and last in MEASURES:
        return path
    if len(path) == 1 and last in _SHORT_KEYS:
        return _SHORT_KEYS[last]
    if len(path) == 2 and _SHORT_KEYS.get(last) == path:
        return path
    if len(path) == 3 and section in NAMED_SECTIONS:
        _check_own_name(path)
        valid = [BASED_ON, *NAMED_SECTIONS[section].model_fields]
        if last == INCLUDE:  # A line that is added at the end of a file lands in its last table.
            raise BadInputError(_advise(path))
        if last not in valid and section != CUSTOM_RULES:  # whose own message has an example
            raise BadInputError(f"Unknown key '{'.'.join(path)}'. {suggest(last, valid)}")
        return path
    raise BadInputError(f"Unknown key '{'.'.join(path)}'. {_advise(path)}")


def _resolve_clause(path: Key) -> Key:
    if len(path) < 3 or path[1] not in map(str, PLAYER_COUNTS):
        raise BadInputError(
            f"'{'.'.join(path)[:80]}' is no clause. Write [{WITH_PLAYERS}.2], 3 or 4, with "
            f"settings under it, or a key such as {WITH_PLAYERS}.2.marker_from."
        )
    key = _resolve(_split(".".join(path[2:]), ()))
    if key[0] in ("players", WITH_PLAYERS):
        raise BadInputError(
            f"[{WITH_PLAYERS}.{path[1]}] cannot hold '{key[0]}'. Put it at the top."
        )
    return (*path[:2], *key)


def _check_own_name(path: Key) -> None:
    section, name = path[:2]
    check_name(
        name, "a kind of hands" if section == "hands" else f"a {SEAT_FIELDS.get(section, 'rule')}"
    )
    if ":" in name or "," in name:
        raise BadInputError(f"The name '{name}' has a colon or a comma, which separate seats.")


def _advise(path: Key) -> str:
    """What was probably meant by a key that does not exist."""
    last = path[-1]
    if path[0] in RECORDS:
        return f"[{path[0]}] is a record that paletti writes, and cannot be set or varied."
    if last == INCLUDE or (last in TABLE_KEYS and len(path) > 1):
        return f"Put '{last}' at the top of a file, before any [table]."
    if last in (*SEAT_FIELDS, *SEAT_FIELDS.values()):
        return "Give policies, hands and handicaps in 'seats', as POLICY:HANDS:HANDICAP."
    if last in ("games", "seed", "margin"):
        return f"That is not part of a scenario: give it as the option --{last}."
    if last == PLUGIN:
        return "Code is run only from a file that is named by the option --plugin."
    if path[0] == MEASURED:
        return (
            f"Put settings above [{MEASURED}]." if last in _SHORT_KEYS else suggest(last, MEASURES)
        )
    if last in MEASURES and last not in _SHORT_KEYS:
        return f"That is a reading: put it under [{MEASURED}]."
    if path[0] == CUSTOM_RULES:
        return f"Give the rule a name, as in [{CUSTOM_RULES}.two-strikes]."
    owner = path[1] if len(path) == 3 else None
    spellings = {
        name: f"{section}.{owner or usual.replace(NO_HANDICAP, 'NAME')}.{name}"
        for section, kind in NAMED_SECTIONS.items()
        for usual in [DEFAULT_NAMES.get(section, NO_HANDICAP)]
        for name in kind.model_fields
    }
    spellings |= {
        name: name if len(path) == 1 else ".".join(key) for name, key in _SHORT_KEYS.items()
    }
    # `pulls` would count something, and `pull_s` is a time.
    spellings = {n: key for n, key in spellings.items() if last != f"{n.removesuffix('_s')}s"}
    nearest = get_close_matches(last, spellings, n=1, cutoff=0.7) or [
        name for name in spellings if len(last) > 2 and last in name
    ]
    if nearest:
        return f"Did you mean '{spellings[nearest[0]]}'?"
    return "'paletti settings' lists every key."
