"""Settings in the words of the game, from their declarations."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Words
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.keys import NAMED_SECTIONS, PRESET, SECTIONS, WITH_PLAYERS, Key, full_key
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario, Seat
from paletti_sim.scenario.text import parse_value

BETWEEN_SETTINGS = re.compile(r", (?=[^,=]+=)")
_UNITS = {"_mm": " mm", "_s": " s", "_kg_m3": " kg/m3"}
# A longer list of seats is called "line-up 1", and spelt out once.
_LONGEST_SEATS = 28


def name_of(written: str) -> str:
    """Name a setting, as `child shakiness` for `hands.child.jolt`."""
    key = full_key(written)
    words, bare = _declared(key), key[-1].removesuffix(_suffix(key)).replace("_", " ")
    name = words if words and isinstance(words, str) else bare
    if key[0] == WITH_PLAYERS:
        return f"{name_of('.'.join(key[2:]))} with {key[1]} players"
    if key[0] == CUSTOM_RULES:
        return f"{key[1]}: {name}"
    if key[0] == "timing":
        return f"{name} time"
    if key[0] in ("policies", "handicaps"):
        return f"{key[1]}'s {name}"
    return f"{name} ({key[1]} hands)" if key[0] == "hands" else name


def axis_of(written: str) -> str:
    """Name a setting with its unit, as `blue radius, in mm`."""
    unit = _UNITS.get(_suffix(full_key(written)))
    return name_of(written) + (f", in{unit}" if unit else "")


def phrase_of(written: str, value: str) -> str:
    """Word a setting at one value, as `no lifting` for `lifting` and `none`."""
    key = full_key(written)
    if key[0] == WITH_PLAYERS:
        return f"{phrase_of('.'.join(key[2:]), value)} with {key[1]} players"
    if key[::2] == (CUSTOM_RULES, "active"):
        return f"{key[1]} {'on' if parse_value(value) in (True, 'yes', 'on') else 'off'}"
    words = _declared(key)
    if isinstance(words, dict) and value.lower() in words:
        return words[value.lower()]
    if key == PRESET:
        return f"{value.replace('french', 'French')} rules"
    value = re.sub(r"^\[(.*)\]$", r"\1", value).replace(",", ", " if key == ("seats",) else "/")
    if key in (("players",), ("seats",)):
        return f"{value} players"
    return f"{name_of(written)} {value}{_UNITS.get(_suffix(key), '')}"


def player_words(seat: Seat) -> str:
    extras = [f"{seat.hands} hands"] * (seat.hands != DEFAULT_HANDS)
    extras += [f"the handicap {seat.handicap}"] * (seat.handicap != NO_HANDICAP)
    return seat.policy + f" with {' and '.join(extras)}" * bool(extras)


def phrases_in(labels: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Word each `key=value` of some labels. The list spells out any that were cut short."""
    values: dict[str, list[str]] = {}
    for key, value in dict.fromkeys(_assignments(labels)):
        values.setdefault(key, []).append(value)
    phrases, spelt_out = dict[str, str](), list[str]()
    for key, own in values.items():
        is_long = full_key(key) == ("seats",) and max(map(len, own)) > _LONGEST_SEATS
        for number, (value, short) in enumerate(zip(own, rounded(own), strict=True), 1):
            phrases[f"{key}={value}"] = f"line-up {number}" if is_long else phrase_of(key, short)
            spelt_out += [f"Line-up {number}: {phrase_of(key, value)}."] * is_long
    return phrases, spelt_out


def rounded(values: list[str]) -> list[str]:
    """Give numbers three digits, or as many more as it takes to tell them apart."""
    parsed = list(map(parse_value, values))
    numbers = [each for each in parsed if isinstance(each, int | float)]
    if len(set(numbers)) < len(values) or not any(isinstance(each, float) for each in numbers):
        return values
    tries = ([f"{float(f'{each:.{digits}g}'):.15g}" for each in numbers] for digits in range(3, 16))
    return next((shown for shown in tries if len(set(shown)) == len(values)), values)


def _assignments(labels: Iterable[str]) -> Iterator[tuple[str, str]]:
    for label in labels:
        for part in BETWEEN_SETTINGS.split(label):
            key, _, value = part.partition("=")
            if key == "players":  # A table's name may follow.
                value = value.partition(",")[0]
            with suppress(BadInputError):  # A name of the user's own.
                if value and full_key(key):
                    yield key, value


def _declared(key: Key) -> Words:
    section = (SECTIONS | NAMED_SECTIONS).get(key[0], Scenario)
    facts = getattr(section.model_fields.get(key[-1]), "json_schema_extra", None) or {}
    words: Words = facts.get("words", "")
    return words


def _suffix(key: Key) -> str:
    return next((suffix for suffix in _UNITS if key[-1].endswith(suffix)), "")
