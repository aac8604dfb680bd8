"""The balanced table, or the whole rulebook, as a scenario file that needs no other."""

import textwrap
from typing import Any

from paletti_sim.experiments.balance.experiment import Balance
from paletti_sim.report.content import Context
from paletti_sim.report.sections.balance.section import sentence_of
from paletti_sim.report.sections.policy_file import commented_toml
from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.instruments import MEASURED
from paletti_sim.scenario.keys import PRESET, SEAT_FIELDS, SECTIONS, WITH_PLAYERS, Key
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import PRESETS
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import printable
from paletti_sim.scorecard.tables import CHILD
from paletti_sim.store.kept_weights import kept_file


def balanced_text(result: Balance, context: Context, _file_name: str) -> str:
    search, book = result.search, result.best.book
    notes = textwrap.wrap(printable(sentence_of(result.best)), 96)
    notes += [f"Outcome: {result.outcome}.", printable(f"From simulated games: {context.command}")]
    if search.is_whole:
        settings = _with_clauses(result)
    else:
        (table,) = book.values()
        seats = list(map(show_seat, table.seats))
        settings = {("players",): table.players, ("seats",): seats, ("rotate",): table.rotate}
        settings |= _settings(table)
    document: dict[str, Any] = {}
    for (*path, name), value in settings.items():
        inner = document
        for part in path:
            inner = inner.setdefault(part, {})
        inner[name] = value
    return commented_toml(notes, document)


def _with_clauses(result: Balance) -> dict[Key, Any]:
    """State once what every count has, and the rest by count. The preset's rules go unsaid."""
    search = result.search
    rules = search.planned[search.printed[search.table.players]].rules
    printed: dict[Key, Any] = {
        ("rules", key): value for key, value in rules.model_dump(mode="json").items()
    }
    counts = {
        players: {
            (key[0], CHILD, *key[2:]) if key[0] == "handicaps" else key: value
            for key, value in _settings(table).items()
            if value != printed.get(key)
        }
        for players, table in result.best.book.items()
    }
    first, *others = counts.values()
    shared = {k: v for k, v in first.items() if all(own.get(k) == v for own in others)}
    if not others:
        return {("players",): search.table.players, PRESET: _name_of(rules)} | shared
    return (
        {PRESET: _name_of(rules)}
        | shared
        | {
            (WITH_PLAYERS, str(players), *key): value
            for players, own in counts.items()
            for key, value in own.items()
            if key not in shared
        }
    )


def _name_of(rules: object) -> str:
    return next(name for name, own in PRESETS.items() if own == rules)


def _settings(table: Scenario) -> dict[Key, Any]:
    found: dict[Key, Any] = {}
    for name in SECTIONS:
        values = getattr(table, name).model_dump(mode="json", exclude_defaults=name != "rules")
        found |= {
            (name, k): v for k, v in values.items() if f"{name}.{k}" not in table.measured_ranges
        }
    if table.measured:
        found |= {(MEASURED, name): list(own) for name, own in table.measured.readings.items()}
    for name, rule in table.custom_rules.items():
        found[CUSTOM_RULES, name] = rule.model_dump(mode="json")
    for part, field in SEAT_FIELDS.items():
        for name in dict.fromkeys(getattr(seat, field) for seat in table.seats):
            if (own := getattr(table, part)[name]) == BUILT_IN[part].get(name):
                continue
            values = own.model_dump(mode="json", exclude_defaults=part == "handicaps")
            if weights := values.get("weights"):
                values = own.model_dump(mode="json", exclude_defaults=True)
                values |= {"based_on": LEARNED, "weights": str(kept_file(weights))}
            found |= {(part, name, k): v for k, v in (values or {"bonus": 0}).items() if v != ""}
    return found
