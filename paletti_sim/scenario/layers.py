"""The one order in which files, clauses, readings and options beat each other.

A *layer* is one file, or one set of options. It is shaped like a scenario file, may use the short
and dotted keys of `--set`, and its values may still be text.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.keys import WITH_PLAYERS, Key, flatten
from paletti_sim.scenario.measured import ALL_WOOD, Measurement, with_readings
from paletti_sim.scenario.text import fold, show_value

Layers = Sequence[Mapping[str, Any]]
Values = Mapping[Key, Any]


def settings_at(layers: Layers, players: object) -> dict[Key, Any]:
    """Resolve each layer whole for this number of players, and let it beat those before it."""
    values: dict[Key, Any] = {}
    own = (WITH_PLAYERS, show_value(players).strip())
    for layer in map(flatten, layers):
        general = {key: value for key, value in layer.items() if key[0] != WITH_PLAYERS}
        clause = {key[2:]: value for key, value in layer.items() if key[:2] == own}
        values = with_readings(overridden(overridden(values, general), clause), general, clause)
    return values


def stated(layers: Layers) -> dict[Key, Any]:
    """Give the last word on each key as it is written, with clauses and readings left apart."""
    return {key: value for layer in layers for key, value in flatten(layer).items()}


def clause_counts(layers: Layers) -> list[str]:
    return sorted({key[1] for key in stated(layers) if key[0] == WITH_PLAYERS})


def assumptions_set(values: Values) -> set[str]:
    """Name the resolved assumptions that the user set. Those that were measured are not set."""
    return {
        ".".join(key)
        for key, value in values.items()
        if key[0] in ("pieces", "effort", "timing", "hands") and not isinstance(value, Measurement)
    }


def overridden(values: Values, later: Values) -> dict[Key, Any]:
    """Let later settings beat earlier ones, and drop whatever would contradict them."""
    stale = set[Key]()
    for key, value in later.items():
        if key[0] == CUSTOM_RULES:
            stale.update((*key[:2], part) for part in _outdated_parts(key, value, values, later))
    if ALL_WOOD in later:
        weighed = (key for key in values if key[-1].endswith(f"_{ALL_WOOD[-1]}"))
        stale.update(key for key in weighed if isinstance(values[key], Measurement))
    return {key: value for key, value in values.items() if key not in stale} | dict(later)


def _outdated_parts(key: Key, value: object, values: Values, later: Values) -> list[str]:
    """List the parts of an earlier custom rule that cannot outlive this change to it."""
    old, new = _gist(values.get(key)), _gist(value)
    part = key[-1]
    if part == "when" and key in values and (old != new or (*key[:2], "then") in later):
        return ["only_if", "then", "amount", "text", "active"]
    if part in ("active", "text") or old == new:
        return []
    return ["text", "amount"] if part == "then" and not new.endswith("points") else ["text"]


def _gist(value: object) -> str:
    """Spell a value so that `"Idle turn"` and `idle-turn` are alike."""
    return re.sub(r"""[][\s"'_]|-(?!\d)""", "", fold(show_value(value)))
