"""Settings in the words of the game, from their declarations."""

import re

from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.fields import Words
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.keys import NAMED_SECTIONS, PRESET, SECTIONS, WITH_PLAYERS, Key, full_key
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario, Seat
from paletti_sim.scenario.text import parse_value

# Whom the name of some shipped hands, policy or handicap stands for.
_WHO = {
    "casual": "an adult",
    "adult": "an adult",
    "child": "a child",
    "expert": "an expert",
    "tactician": "a careful player",
    "random": "a careless player",
    "learned": "a skilled player",
}
_TIMES = {
    "set_up_s": "time to set up",
    "think_s": "time to think",
    "pull_s": "time to pull a pillar",
    "place_s": "time to place a pillar",
    "talk_s": "time spent talking",
    "floor_s": "time to lay a floor",
}
_UNITS = {"_mm": " mm", "_s": " s", "_kg_m3": " kg/m3"}


def name_of(written: str) -> str:
    """Name a setting, as `a child's shakiness` for `hands.child.jolt`."""
    key = full_key(written)
    words, bare = _declared(key), key[-1].removesuffix(_suffix(key)).replace("_", " ")
    name = words if words and isinstance(words, str) else bare
    if key[0] == WITH_PLAYERS:
        return f"{name_of('.'.join(key[2:]))} with {key[1]} players"
    if key[0] == CUSTOM_RULES:
        return f"{key[1]}: {name}"
    if key[0] == "timing":
        return _TIMES[key[-1]]
    if key[0] in ("hands", "policies", "handicaps"):
        return f"{_who(key[1])}'s {name}"
    return name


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
        return words[value.lower()] + (f" for {_who(key[1])}" if key[0] == "handicaps" else "")
    if key == PRESET:
        return {"french": "French rules", "rulebook": "the rulebook's rules"}.get(
            value, f"{value} rules"
        )
    value = re.sub(r"^\[(.*)\]$", r"\1", value).replace(",", ", " if key == ("seats",) else "/")
    if key in (("players",), ("seats",)):
        return f"{value} players"
    return f"{name_of(written)} {value}{_UNITS.get(_suffix(key), '')}"


def player_words(seat: Seat) -> str:
    extras = [f"{seat.hands} hands"] * (seat.hands != DEFAULT_HANDS)
    extras += [f"the handicap {seat.handicap}"] * (seat.handicap != NO_HANDICAP)
    return seat.policy + f" with {' and '.join(extras)}" * bool(extras)


def rounded(values: list[str]) -> list[str]:
    """Give numbers three digits, or as many more as it takes to tell them apart."""
    parsed = list(map(parse_value, values))
    numbers = [each for each in parsed if isinstance(each, int | float)]
    if len(set(numbers)) < len(values) or not any(isinstance(each, float) for each in numbers):
        return values
    tries = ([f"{float(f'{each:.{digits}g}'):.15g}" for each in numbers] for digits in range(3, 16))
    return next((shown for shown in tries if len(set(shown)) == len(values)), values)


def _who(name: str) -> str:
    return _WHO.get(name, name)


def _declared(key: Key) -> Words:
    section = (SECTIONS | NAMED_SECTIONS).get(key[0], Scenario)
    facts = getattr(section.model_fields.get(key[-1]), "json_schema_extra", None) or {}
    words: Words = facts.get("words", "")
    return words


def _suffix(key: Key) -> str:
    return next((suffix for suffix in _UNITS if key[-1].endswith(suffix)), "")
