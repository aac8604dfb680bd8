"""The `[calibration]` table of a file: checked, and kept only for the values that it fitted."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from paletti_sim.scenario.calibration import CALIBRATION, Calibration
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.keys import NAMED_SECTIONS, SECTIONS, Key, full_key
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import fold, show_value
from paletti_sim.scenario.validation import limits_of

_ACCEPTED = {
    "games": "a whole number above 0",
    "simulated": "true or false",
    "reproduced": "true or false",
    "intervals": 'a table of lines such as "hands.casual.jolt" = [0.03, 0.04]',
    "values": 'a table of lines such as "hands.casual.jolt" = 0.035',
    "uninformed": 'a list of fitted keys, such as ["hands.casual.jolt"]',
}


def with_calibration(scenario: Scenario, table: object) -> Scenario:
    """A value that was changed after the fit is the user's own, and leaves the note."""
    note = _parse(table)
    kept = fitted_keys(scenario.model_copy(update={CALIBRATION: note}))
    if not kept:
        return scenario
    still_fitted = {
        "intervals": {key: note.intervals[key] for key in kept},
        "values": {key: note.values[key] for key in kept},
        "uninformed": tuple(key for key in kept if key in note.uninformed),
    }
    return scenario.model_copy(update={CALIBRATION: note.model_copy(update=still_fitted)})


def fitted_keys(scenario: Scenario) -> list[str]:
    """List the keys that still have their fitted values."""
    note = scenario.calibration
    return [key for key in note.intervals if note.fits(key, _value(scenario, key))] if note else []


def _parse(table: object) -> Calibration:
    if not isinstance(table, Mapping):
        raise BadInputError(
            f"{CALIBRATION} is a table that 'paletti calibrate' writes. To use a fit, give its "
            'file as the scenario, or name it in include = "FILE".'
        )
    fields = {fold(name): value for name, value in table.items()}
    for name in fields:
        if name not in _ACCEPTED:
            advice = f"{suggest(name, _ACCEPTED)} Put settings above [{CALIBRATION}]."
            raise BadInputError(f"Unknown key '{CALIBRATION}.{name}'. {advice}")
    for name in ("intervals", "values"):
        if isinstance(fields.get(name), Mapping):
            fields[name] = dict(_entries(fields[name], name))
    if isinstance(keys := fields.get("uninformed"), list) and all(type(k) is str for k in keys):
        fields["uninformed"] = tuple(_fittable(key, f"{CALIBRATION}.uninformed") for key in keys)
    try:
        note = Calibration.model_validate(fields, strict=True)
    except ValidationError as error:
        name, *inner = map(str, error.errors()[0]["loc"])
        if name not in fields:
            raise BadInputError(f"[{CALIBRATION}] needs '{name}': {_ACCEPTED[name]}.") from None
        given = fields[name]
        if inner and isinstance(given, Mapping):
            given = f"{inner[0]} = {show_value(given[inner[0]])}"
        raise BadInputError(
            f"{CALIBRATION}.{name} must be {_ACCEPTED[name]}, not '{show_value(given)[:80]}'."
        ) from None
    _check_intervals(note)
    return note


def _entries(table: Mapping[str, Any], name: str, above: str = "") -> Iterator[tuple[str, Any]]:
    """Under full keys, whether those were written in quotes or as nested tables."""
    for written, value in table.items():
        if isinstance(value, Mapping):
            yield from _entries(value, name, f"{above}{written}.")
            continue
        key = _fittable(above + written, f"[{CALIBRATION}.{name}]")
        yield key, tuple(value) if isinstance(value, list) else value


def _fittable(written: str, place: str) -> str:
    try:
        key = full_key(written)
    except BadInputError as error:
        raise BadInputError(f"In {place}: {error}") from None
    if _assumption(key) is None:
        raise BadInputError(
            f"In {place}: '{'.'.join(key)}' is not an assumption that can be fitted. "
            f"Put settings above [{CALIBRATION}]."
        )
    return ".".join(key)


def _assumption(key: Key) -> FieldInfo | None:
    kind = (SECTIONS | NAMED_SECTIONS).get(key[0])
    field = kind.model_fields.get(key[-1]) if kind else None
    facts = field.json_schema_extra if field else None
    return field if isinstance(facts, dict) and "plausible" in facts else None


def _check_intervals(note: Calibration) -> None:
    if odd := note.intervals.keys() ^ note.values.keys():
        raise BadInputError(
            f"'{min(odd)}' must be in both [{CALIBRATION}.intervals] and [{CALIBRATION}.values]. "
            f"Put settings of your own above [{CALIBRATION}]."
        )
    if stray := set(note.uninformed) - note.intervals.keys():
        raise BadInputError(
            f"'{min(stray)}' is in {CALIBRATION}.uninformed, but not in [{CALIBRATION}.values]."
        )
    for key, (low, high) in note.intervals.items():
        field = _assumption(full_key(key))
        least, most = (limits_of(field) if field else None) or (low, high)
        if not least <= low <= high <= most:
            raise BadInputError(
                f"{CALIBRATION}.intervals: {key} must be [LOW, HIGH], the lower first, from "
                f"{show_value(least)} to {show_value(most)}, not '{show_value((low, high))}'."
            )


def _value(scenario: Scenario, key: str) -> object:
    """Look up a key's value, which is None for hands that the scenario does not have."""
    section, *owner, name = full_key(key)
    holder = getattr(scenario, section)
    return getattr(holder.get(owner[0]) if owner else holder, name, None)
