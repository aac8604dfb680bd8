"""From layers of settings (a file, then options, then a variant) to a resolved scenario."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import reduce
from typing import Any

from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.calibration import CALIBRATION
from paletti_sim.scenario.custom_reading import read_custom_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.fitted import with_calibration
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.instruments import MEASURED
from paletti_sim.scenario.keys import (
    BASED_ON,
    DEFAULT_NAMES,
    NAMED_SECTIONS,
    PLAYER_COUNTS,
    PRESET,
    SEAT_FIELDS,
    SECTIONS,
    WITH_PLAYERS,
    Key,
    at_count,
    flatten,
    overridden,
    tabled_names,
)
from paletti_sim.scenario.learned import LEARNED_KEYS, check_nets, settled, shipped_among
from paletti_sim.scenario.measured import with_readings
from paletti_sim.scenario.model import DEFAULT_POLICY, Scenario, Seat
from paletti_sim.scenario.plugin import PLUGIN, Plugin
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import PRESETS
from paletti_sim.scenario.seats import parse_seats
from paletti_sim.scenario.text import fold, parse_value, show_value, unquote
from paletti_sim.scenario.validation import validate
from paletti_sim.scenario.weights import SHIPPED

DEFAULT_PRESET = "standard"
_USUAL_PLAYERS = Scenario.model_fields["players"].default
MAX_OWN_NAMES = 100

BUILT_IN: dict[str, Mapping[str, Section]] = {
    "hands": HANDS,
    "policies": POLICIES,
    "handicaps": HANDICAPS,
}


def build_scenario(*layers: Mapping[str, Any]) -> Scenario:
    """Build a scenario. Later layers win, but a switch beats a preset in whichever layer.

    A layer is shaped like a scenario file, and may use the short and dotted keys of `--set`.
    Its values may still be text. A plugin's functions that get a seat are made ready to play.
    """
    flat = list(map(flatten, layers))
    tabled = set[Key]().union(*map(tabled_names, layers))
    counts = [own["players",] for own in flat if ("players",) in own]
    players = parse_value(show_value(counts[-1])) if counts else _USUAL_PLAYERS
    in_clauses = [key for own in flat for key in own if key[0] == WITH_PLAYERS]
    elsewhere = {key[3] for key in in_clauses if key[2] == CUSTOM_RULES and key[4] == "when"}
    for count in sorted({key[1] for key in in_clauses}):
        try:
            _rule_parts(_values_at(flat, count), elsewhere)
        except BadInputError as error:
            raise BadInputError(f"With {count} players: {error}") from None

    values = _values_at(flat, players)
    rule_parts = _rule_parts(values, elsewhere)
    seats = parse_seats(values.pop(("seats",), DEFAULT_POLICY))
    plugin: Plugin | None = values.pop((PLUGIN,), None)
    fit = values.pop((CALIBRATION,), None)
    functions = plugin.functions if plugin else ()
    values = {("policies", name, "function"): name for name in functions} | values

    parts = _under((), values) | rule_parts
    for section in SEAT_FIELDS:
        names = {key[1] for key in (*values, *tabled) if key[0] == section}
        tables = {name: _under((section, name), values) for name in sorted(names)}
        if section == "policies":
            _base_on_shipped(tables)
        given = [*BUILT_IN[section], *(functions if section == "policies" else ())]
        _refuse_misspelt_names(section, tables, tabled, seats, given)
        built_in = BUILT_IN[section]
        if section == "policies":
            built_in = {**built_in, **_shipped_in_use(tables, seats)}
        parts[section] = _resolve_named(section, tables, built_in)
    _refuse_hands_for_a_policy(seats, parts)
    parts["seats"] = _fill(seats, players)
    scenario = _with_plugin(validate(Scenario, parts, ()), plugin)
    check_nets(scenario)
    return scenario if fit is None else with_calibration(scenario, fit)


def _values_at(flat: Iterable[Mapping[Key, Any]], players: object) -> dict[Key, Any]:
    return reduce(overridden, (at_count(own, players) for own in flat), {})


def _rule_parts(values: Mapping[Key, Any], elsewhere: set[str]) -> dict[str, Any]:
    """Check all that belongs to no seat. `elsewhere` has the custom rules of any count's clause."""
    preset = _word(values.get(PRESET, DEFAULT_PRESET))
    if preset not in PRESETS:
        raise BadInputError(f"Unknown rules preset '{preset}'. {suggest(preset, PRESETS)}")
    values = {key: value for key, value in values.items() if key != PRESET}
    parts: dict[str, Any] = {}
    for section, kind in SECTIONS.items():
        start = dict(PRESETS[preset]) if section == "rules" else {}
        parts[section] = validate(kind, start | _under((section,), values), (section,))
    if readings := _under((MEASURED,), values):
        parts = with_readings(parts, readings)
    names = {key[1] for key in values if key[0] == CUSTOM_RULES}
    tables = {name: _under((CUSTOM_RULES, name), values) for name in names}
    own = {name: each for name, each in tables.items() if "when" in each or name not in elsewhere}
    return parts | {CUSTOM_RULES: read_custom_rules(own)}


def _base_on_shipped(tables: Mapping[str, dict[str, Any]]) -> None:
    """A table with a learned player's name changes that player, if it has no script's keys."""
    for name in tables.keys() & SHIPPED:
        if tables[name].keys() <= set(LEARNED_KEYS):
            tables[name][BASED_ON] = name


def _shipped_in_use(
    tables: Mapping[str, dict[str, Any]], seats: tuple[Seat, ...]
) -> dict[str, Policy]:
    """A table of such a name is the user's own policy, unless it is based on that very name."""
    parents = {name: _word(table[BASED_ON]) for name, table in tables.items() if BASED_ON in table}
    named = [*parents.values(), *(seat.policy for seat in seats)]
    return shipped_among(name for name in named if name not in tables or parents.get(name) == name)


def _with_plugin(scenario: Scenario, plugin: Plugin | None) -> Scenario:
    seated = {seat.policy for seat in scenario.seats}
    for name, policy in scenario.policies.items():
        needs = f"The policy '{name}' has the function '{policy.function[:100]}'"
        if policy.function and plugin is None and name in seated:
            raise BadInputError(f"{needs}. Name the file that defines it with --plugin.")
        if policy.function and plugin and policy.function not in plugin.functions:
            advice = suggest(policy.function, plugin.functions)
            raise BadInputError(f"{needs}, which is no policy of {plugin.file}. {advice}")
    if plugin is None:
        return scenario
    for function in scenario.functions:
        plugin.prepare(function)
    return scenario.model_copy(update={"plugin": plugin.source})


def _word(value: object) -> str:
    return fold(unquote(show_value(value)))


def _under(above: Key, values: Mapping[Key, Any]) -> dict[str, Any]:
    return {key[-1]: value for key, value in values.items() if key[:-1] == above}


def _fill(seats: tuple[Seat, ...], players: object) -> tuple[Seat, ...]:
    """Give one entry to every seat. A bad player count is left for validation to name."""
    if len(seats) == 1 and isinstance(players, int) and 0 < players <= max(PLAYER_COUNTS):
        return seats * players
    return seats


def _resolve_named(
    section: str, tables: Mapping[str, dict[str, Any]], built_in: Mapping[str, Section]
) -> dict[str, Section]:
    """Built-in names keep their values; new ones start from `based_on`, or else the default."""
    names = list(dict.fromkeys([*built_in, *tables]))
    if len(names) - len(built_in) > MAX_OWN_NAMES:
        raise BadInputError(f"A scenario may define at most {MAX_OWN_NAMES} {section}.")

    def resolve(name: str, heirs: tuple[str, ...]) -> Section:
        if name not in tables:
            return built_in[name]
        changes = dict(tables[name])
        parent = _word(changes.pop(BASED_ON, name if name in built_in else DEFAULT_NAMES[section]))
        at = f"{section}.{name}.{BASED_ON}"
        if parent == name and name in built_in:
            start = built_in[name]
        elif parent in (*heirs, name):
            raise BadInputError(f"{at} goes in a circle: {' -> '.join((*heirs, name, parent))}.")
        elif parent in names:
            start = resolve(parent, (*heirs, name))
        else:
            known = dict.fromkeys([*names, *(SHIPPED if section == "policies" else ())])
            advice = suggest(parent, [other for other in known if other != name])
            raise BadInputError(f"{at}: unknown {SEAT_FIELDS[section]} '{parent}'. {advice}")
        found = validate(NAMED_SECTIONS[section], dict(start) | changes, (section, name))
        return settled(found, changes, f"{section}.{name}") if isinstance(found, Policy) else found

    return {name: resolve(name, ()) for name in names}


def _refuse_misspelt_names(
    section: str,
    tables: Mapping[str, dict[str, Any]],
    tabled: set[Key],
    seats: tuple[Seat, ...],
    given: list[str],
) -> None:
    """Refuse `hands.casaul.jolt`, which would quietly define new hands that nobody uses."""
    meant = {getattr(seat, SEAT_FIELDS[section]) for seat in seats}
    meant |= {_word(table[BASED_ON]) for table in tables.values() if BASED_ON in table}
    for name, table in tables.items():
        if name in given or name in meant or BASED_ON in table:
            continue
        if (section, name) in tabled and not get_close_matches(name, given, cutoff=0.7):
            continue
        known = dict.fromkeys(other for other in (*given, *tables) if other != name)
        if section == "handicaps":
            raise BadInputError(
                f"No seat has the handicap '{name}'. Name it as a seat's third part, as in "
                f"{DEFAULT_POLICY}:child:{name}."
            )
        raise BadInputError(
            f"Unknown {SEAT_FIELDS[section]} '{name}'. {suggest(name, known)} "
            f"To define your own, give {section}.{name}.{BASED_ON}."
        )


def _refuse_hands_for_a_policy(seats: tuple[Seat, ...], parts: Mapping[str, Any]) -> None:
    for seat in seats:
        if seat.policy in parts["hands"] and seat.policy not in parts["policies"]:
            raise BadInputError(
                f"'{seat.policy}' is a kind of hands, not a policy. "
                f"Did you mean '{DEFAULT_POLICY}:{seat.policy}'?"
            )
