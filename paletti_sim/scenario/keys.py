"""Keys: from every way of writing one to its full path, such as `("rules", "lifting")`."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from paletti_sim.scenario.calibration import CALIBRATION
from paletti_sim.scenario.effort import Effort
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import NO_HANDICAP, Handicap
from paletti_sim.scenario.hands import Hands
from paletti_sim.scenario.model import DEFAULT_HANDS, DEFAULT_POLICY
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.plugin import PLUGIN, Plugin
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import Rules
from paletti_sim.scenario.text import check_name, fold
from paletti_sim.scenario.timing import Timing

Key = tuple[str, ...]

PRESET: Key = ("rules", "preset")
BASED_ON = "based_on"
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


def flatten(layer: Mapping[str, Any]) -> dict[Key, Any]:
    """Every value of a layer under its full key."""
    values: dict[Key, Any] = {}
    for written, value in _leaves(layer, ()):
        is_plugin = written == (PLUGIN,) and isinstance(value, Plugin)
        key = written if is_plugin or written == (CALIBRATION,) else _resolve(written)
        if key in values:
            raise BadInputError(f"'{'.'.join(key)}' is given twice.")
        values[key] = value
    return values


def full_key(written: str) -> Key:
    return _resolve(_split(written, ()))


def short_key(key: Key) -> str:
    """Spell a key as briefly as `--set` takes it among the rules, and otherwise in full."""
    return "rules" if key == PRESET else ".".join(key).removeprefix("rules.")


def merge_layers(
    layers: Iterable[Mapping[str, Any]], leaving_out: Iterable[Key] = ()
) -> dict[str, Any]:
    """Make one layer that has the effect of several, of which later ones win."""
    merged: dict[str, Any] = {}
    left_out = set(leaving_out)
    for layer in layers:
        merged |= {".".join(k): value for k, value in flatten(layer).items() if k not in left_out}
        for section, name in sorted(tabled_names(layer)):
            merged.setdefault(section, {})[name] = {}
    return merged


def tabled_names(layer: Mapping[str, Any]) -> set[Key]:
    """The hands and policies that have a table of their own, such as `[hands.granny]`."""
    return {
        (fold(section), fold(name))
        for section, tables in layer.items()
        if fold(section) in NAMED_SECTIONS and isinstance(tables, Mapping)
        for name, table in tables.items()
        if isinstance(table, Mapping)
    }


def _leaves(table: Mapping[str, Any], above: Key) -> Iterator[tuple[Key, Any]]:
    for written, value in table.items():
        # A fit's table is one value, so that a later fit replaces it whole.
        if not isinstance(value, Mapping) or (not above and fold(written) == CALIBRATION):
            yield _split(written, above), value
            continue
        is_name = len(above) == 1 and above[0] in NAMED_SECTIONS
        path = (*above, *([fold(written)] if is_name else fold(written).split(".", 1)))
        if len(path) == 2 and path[0] in NAMED_SECTIONS:
            _check_own_name(path)
        elif len(path) > 1 or path[0] not in SECTIONS | NAMED_SECTIONS:
            advice = suggest(path[-1], [*SECTIONS, *NAMED_SECTIONS, CALIBRATION])
            raise BadInputError(f"Unknown table [{'.'.join(path)}]. {advice}")
        yield from _leaves(value, path)


def _split(written: str, above: Key) -> Key:
    path = (*above, *(fold(part) for part in written.split(".")))
    if path[0] in NAMED_SECTIONS and len(path) > 3:
        return (path[0], ".".join(path[1:-1]), path[-1])  # A name may have dots in it.
    return path


def _resolve(path: Key) -> Key:
    section, last = path[0], path[-1]
    if len(path) == 1 and last in _SHORT_KEYS:
        return _SHORT_KEYS[last]
    if len(path) == 2 and _SHORT_KEYS.get(last) == path:
        return path
    if len(path) == 3 and section in NAMED_SECTIONS:
        _check_own_name(path)
        valid = [BASED_ON, *NAMED_SECTIONS[section].model_fields]
        if last not in valid:
            raise BadInputError(f"Unknown key '{'.'.join(path)}'. {suggest(last, valid)}")
        return path
    raise BadInputError(f"Unknown key '{'.'.join(path)}'. {_advise(path)}")


def _check_own_name(path: Key) -> None:
    section, name = path[:2]
    check_name(name, "a kind of hands" if section == "hands" else f"a {SEAT_FIELDS[section]}")
    if ":" in name or "," in name:
        raise BadInputError(f"The name '{name}' has a colon or a comma, which separate seats.")


def _advise(path: Key) -> str:
    """What was probably meant by a key that does not exist."""
    last = path[-1]
    if path[0] == CALIBRATION:
        return f"[{CALIBRATION}] is written by 'paletti calibrate', and cannot be set or varied."
    if last in TABLE_KEYS and len(path) > 1:
        return f"Put '{last}' at the top, before any [table]."
    if last in (*SEAT_FIELDS, *SEAT_FIELDS.values()):
        return "Give policies, hands and handicaps in 'seats', as POLICY:HANDS:HANDICAP."
    if last in ("games", "seed", "margin"):
        return f"That is not part of a scenario: give it as the option --{last}."
    if last == PLUGIN:
        return "Code is run only from a file that is named by the option --plugin."
    owner = path[1] if len(path) == 3 else None
    spellings = {
        name: f"{section}.{owner or DEFAULT_NAMES[section].replace(NO_HANDICAP, 'NAME')}.{name}"
        for section, kind in NAMED_SECTIONS.items()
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
