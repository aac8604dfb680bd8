"""Scenarios as files that resolve to the very scenarios that they were written from."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from paletti_sim.design.lone_player import CARELESS
from paletti_sim.scenario.building import BUILT_IN, DEFAULT_PRESET
from paletti_sim.scenario.calibration import CALIBRATION, Calibration
from paletti_sim.scenario.custom_rules import CUSTOM_RULES, WITH_AN_AMOUNT
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.instruments import ORIGINS
from paletti_sim.scenario.keys import (
    BASED_ON,
    DEFAULT_NAMES,
    PRESET,
    RECORDS,
    SECTIONS,
    WITH_PLAYERS,
    Key,
    short_key,
)
from paletti_sim.scenario.learned import LEARNED_KEYS
from paletti_sim.scenario.model import DEFAULT_POLICY, Scenario, show_seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import PRESETS, Rules
from paletti_sim.scenario.text import printable, show_value
from paletti_sim.scenario.weights import SHIPPED, shipped
from paletti_sim.scorecard.tables import ADULT, family_handicaps
from paletti_sim.store.kept_weights import kept_file

Settings = dict[Key, Any]
_RECORD_NOTE = "# What follows changes no game. It says which values above were measured or fitted."


def table_settings(table: Scenario) -> Settings:
    """State one table: who sits at it, every rule, and whatever else is not as usual."""
    seats = list(map(show_seat, table.seats))
    found: Settings = {("players",): table.players, ("seats",): seats, ("rotate",): table.rotate}
    found |= {("rules", key): value for key, value in table.rules.model_dump(mode="json").items()}
    return found | _settings(table, table.rules)


def rulebook_settings(tables: Mapping[int, Scenario], printed: Rules) -> Settings:
    """State once what every number of players has, and the rest in clauses.

    The rules are told as changes to the preset that is nearest to `printed`.
    """
    preset = min(PRESETS, key=lambda name: len(_changes(printed, PRESETS[name])))
    counts = {n: _settings(_as_rulebook(table), PRESETS[preset]) for n, table in tables.items()}
    first, *others = counts.values()
    if not others:
        return {("players",): min(tables), PRESET: preset} | first
    shared = {k: v for k, v in first.items() if all(own.get(k) == v for own in others)}
    clauses = {
        (WITH_PLAYERS, str(players), *key): value
        for players, own in counts.items()
        for key, value in own.items()
        if key not in shared
    }
    return {PRESET: preset} | shared | clauses


def check_options(table: Scenario, printed: Rules) -> list[str] | None:
    """Give a table's rulebook as values for `--set`, or None if only a file can hold it."""
    # A check seats its own players, so of the policies only its scripts' matter.
    scripts = {name: table.policies[name] for name in (DEFAULT_POLICY, CARELESS)}
    rulebook = table.model_copy(update={"policies": scripts})
    settings = rulebook_settings({table.players: rulebook}, printed)
    found: dict[str, object] = {}
    for key, value in settings.items():
        if key[0] in RECORDS or key[-1] == "weights":
            return None
        if key[0] == CUSTOM_RULES:
            parts = value.keys() - {"text"} if value.get("active", True) else ()
            found |= {short_key((*key, part)): value[part] for part in value if part in parts}
        elif key[0] != "players" and (key, value) != (PRESET, DEFAULT_PRESET):
            found[short_key(key)] = value
    return [f"{key}={show_value(value)}" for key, value in found.items()]


def assumption_settings(table: Scenario) -> Settings:
    """State the assumptions that are not as usual, with the records of where they come from."""
    found: Settings = {}
    for section in ("pieces", "effort", "timing"):
        changes = _changes(getattr(table, section), SECTIONS[section]())
        found |= {(section, key): value for key, value in changes.items()}
    for section, key in (setting.split(".") for setting in table.measured_ranges):
        found[section, key] = getattr(getattr(table, section), key)
    found |= _named(table, "hands")
    if table.measured:
        found[ORIGINS,] = table.measured.model_dump(mode="json")
    if table.calibration:
        found[CALIBRATION,] = fit_record(table.calibration)
    return found


def fit_record(fit: Calibration) -> dict[str, Any]:
    return fit.model_dump(mode="json", exclude=set() if fit.uninformed else {"uninformed"})


def toml_text(comments: Sequence[str], settings: Mapping[Key, Any]) -> str:
    document: dict[str, Any] = {}
    for (*path, name), value in settings.items():
        table = document
        for part in path:
            table = table.setdefault(part, {})
        table[name] = value
    records = {name: document.pop(name) for name in RECORDS if name in document}
    parts = [
        "".join(f"# {printable(comment)}".rstrip() + "\n" for comment in comments),
        tomlkit.dumps(document),
        f"{_RECORD_NOTE}\n{tomlkit.dumps(records)}" if records else "",
    ]
    return "\n".join(filter(None, parts))


def _as_rulebook(table: Scenario) -> Scenario:
    """A rulebook has no seats, so it names a family's handicaps for those who have them."""
    return table.model_copy(update={"handicaps": HANDICAPS | family_handicaps(table)})


def _settings(table: Scenario, usual: Rules) -> Settings:
    found: Settings = {("rules", k): v for k, v in _changes(table.rules, usual).items()}
    for name, rule in table.custom_rules.items():
        needed = {"when", "then", *(["amount"] if rule.then in WITH_AN_AMOUNT else [])}
        parts = needed | _changes(rule, type(rule)()).keys()
        found[CUSTOM_RULES, name] = rule.model_dump(mode="json", include=parts)
    return (
        found | _named(table, "handicaps") | _named(table, "policies") | assumption_settings(table)
    )


def _named(table: Scenario, section: str) -> Settings:
    """State each kind of hands, policy or handicap by how it differs from what it starts as."""
    found: Settings = {}
    defined, usual = getattr(table, section), DEFAULT_NAMES[section]
    for name, own in defined.items():
        changes = _changes(own, BUILT_IN[section].get(name, defined[usual]))
        is_of_family = section == "handicaps" and name in (CHILD, ADULT)
        if isinstance(own, Policy) and own.weights:
            changes = _net(table, name, own)
        elif name not in BUILT_IN[section] and not (is_of_family and changes):
            changes = {BASED_ON: usual} | changes
        found |= {(section, name, key): value for key, value in changes.items()}
    return found


def _net(table: Scenario, name: str, policy: Policy) -> dict[str, Any]:
    """A folder keeps the weights of seated nets alone, so others of the user's own are left out."""
    values = policy.model_dump(mode="json", include=set(LEARNED_KEYS))
    if policy.weights in table.nets:
        values["weights"] = kept_file(policy.weights).as_posix()
    elif policy.weights not in (shipped(each).id for each in SHIPPED):
        return {}
    return (
        values if name in (*BUILT_IN["policies"], *SHIPPED) else {BASED_ON: DEFAULT_POLICY} | values
    )


def _changes(own: Section, usual: Section) -> dict[str, Any]:
    before = usual.model_dump(mode="json")
    values = own.model_dump(mode="json").items()
    return {k: "none" if v in (None, "") else v for k, v in values if v != before[k]}
