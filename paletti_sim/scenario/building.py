"""From layers of settings (a file, then options, then a variant) to a resolved scenario."""

from collections import defaultdict
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, cast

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
    flatten,
    tabled_names,
)
from paletti_sim.scenario.layers import clause_counts, settings_at, stated
from paletti_sim.scenario.learned import LEARNED_KEYS, check_nets, settled, shipped_among
from paletti_sim.scenario.measured import measured_in, plain
from paletti_sim.scenario.model import DEFAULT_HANDS, DEFAULT_POLICY, Scenario, Seat, parse_seats
from paletti_sim.scenario.plugin import PLUGIN, Plugin
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import PRESETS
from paletti_sim.scenario.text import as_word, parse_value, show_value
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
    """Build a scenario from layers, in their order. A switch beats a preset in whichever layer.

    A plugin's functions that get a seat are made ready to play.
    """
    written = stated(layers)
    tabled = set[Key]().union(*map(tabled_names, layers))
    players = parse_value(show_value(written.get(("players",), _USUAL_PLAYERS)))
    in_clauses = [key[2:] for key in written if key[0] == WITH_PLAYERS]
    elsewhere = {key[1] for key in in_clauses if key[0] == CUSTOM_RULES and key[2] == "when"}
    for count in clause_counts(layers):
        try:
            _rule_parts(settings_at(layers, count), elsewhere)
        except BadInputError as error:
            raise BadInputError(f"With {count} players: {error}") from None

    values = settings_at(layers, players)
    rule_parts = _rule_parts(values, elsewhere)
    seats = parse_seats(values.pop(("seats",), DEFAULT_POLICY))
    plugin: Plugin | None = values.pop((PLUGIN,), None)
    fit = values.pop((CALIBRATION,), None)
    functions = plugin.functions if plugin else ()
    values = {("policies", name, "function"): name for name in functions} | values

    # A name is meant if any layer seats it, even though a later one replaces the seats.
    seatings = (v for own in layers for k, v in flatten(own).items() if k[-1] == "seats")
    ever_seated = [seat for each in seatings for seat in parse_seats(each)]
    parts = _under((), values) | rule_parts
    for section in SEAT_FIELDS:
        given_tables = _tables(section, values)
        names = {*given_tables, *(name for owner, name in tabled if owner == section)}
        tables = {name: given_tables.get(name, {}) for name in sorted(names)}
        if len(tables.keys() - BUILT_IN[section].keys()) > MAX_OWN_NAMES:
            raise BadInputError(f"A scenario may define at most {MAX_OWN_NAMES} {section}.")
        if section == "policies":
            _base_on_shipped(tables)
        given = [*BUILT_IN[section], *(functions if section == "policies" else ())]
        _refuse_misspelt_names(section, tables, tabled, (*seats, *ever_seated), given)
        built_in = BUILT_IN[section]
        if section == "policies":
            built_in = {**built_in, **_shipped_in_use(tables, seats)}
        parts[section] = _resolve_named(section, tables, built_in)
    # One entry serves every seat. A bad number of players is left for validation to name.
    is_for_all = len(seats) == 1 and isinstance(players, int) and players in PLAYER_COUNTS
    parts["seats"] = seats * cast(int, players) if is_for_all else seats
    scenario = _with_plugin(validate(Scenario, parts, ()), plugin)
    check_nets(scenario)
    return scenario if fit is None else with_calibration(scenario, fit)


def _rule_parts(values: Mapping[Key, Any], elsewhere: set[str]) -> dict[str, Any]:
    """Check all that belongs to no seat. `elsewhere` has the custom rules of any count's clause."""
    preset = as_word(values.get(PRESET, DEFAULT_PRESET))
    if preset not in PRESETS:
        raise BadInputError(f"Unknown rules preset '{preset}'. {suggest(preset, PRESETS)}")
    settings = {key: value for key, value in plain(values).items() if key != PRESET}
    parts: dict[str, Any] = {}
    for section, kind in SECTIONS.items():
        start = dict(PRESETS[preset]) if section == "rules" else {}
        parts[section] = validate(kind, start | _under((section,), settings), (section,))
    parts[MEASURED] = measured_in(values, parts["pieces"])
    tables = _tables(CUSTOM_RULES, values)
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
    parents = {
        name: as_word(table[BASED_ON]) for name, table in tables.items() if BASED_ON in table
    }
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


def _under(above: Key, values: Mapping[Key, Any]) -> dict[str, Any]:
    return {key[-1]: value for key, value in values.items() if key[:-1] == above}


def _tables(section: str, values: Mapping[Key, Any]) -> dict[str, dict[str, Any]]:
    tables = defaultdict[str, dict[str, Any]](dict)
    for key in (key for key in values if key[0] == section):
        tables[key[1]][key[2]] = values[key]
    return tables


def _resolve_named(
    section: str, tables: Mapping[str, dict[str, Any]], built_in: Mapping[str, Section]
) -> dict[str, Section]:
    """Built-in names keep their values; new ones start from `based_on`, or else the default."""
    names = list(dict.fromkeys([*built_in, *tables]))

    def resolve(name: str, heirs: tuple[str, ...]) -> Section:
        if name not in tables:
            return built_in[name]
        changes = dict(tables[name])
        parent = as_word(
            changes.pop(BASED_ON, name if name in built_in else DEFAULT_NAMES[section])
        )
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
    meant |= {as_word(table[BASED_ON]) for table in tables.values() if BASED_ON in table}
    for name, table in tables.items():
        if name in given or name in meant or BASED_ON in table:
            continue
        if (section, name) in tabled and not get_close_matches(name, given, cutoff=0.7):
            continue
        known = dict.fromkeys(other for other in (*given, *tables) if other != name)
        if section == "handicaps":
            hands = DEFAULT_HANDS if name == "adult" else "child"
            raise BadInputError(
                f"No seat has the handicap '{name}'. Name it as a seat's third part, as in "
                f"{DEFAULT_POLICY}:{hands}:{name}."
            )
        raise BadInputError(
            f"Unknown {SEAT_FIELDS[section]} '{name}'. {suggest(name, known)} "
            f"To define your own, give {section}.{name}.{BASED_ON}."
        )
