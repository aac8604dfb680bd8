"""The balanced table as a scenario file that needs no other."""

import textwrap
from typing import Any

from paletti_sim.experiments.balance.experiment import Balance
from paletti_sim.report.content import Context
from paletti_sim.report.rulebook import rulebook_sentence
from paletti_sim.report.sections.policy_file import commented_toml
from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.instruments import MEASURED
from paletti_sim.scenario.keys import SEAT_FIELDS, SECTIONS
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import printable
from paletti_sim.store.kept_weights import kept_file


def balanced_text(result: Balance, context: Context, _file_name: str) -> str:
    table = result.best.own.scenario
    notes = textwrap.wrap(rulebook_sentence(result.search.table, table), 96)
    notes += [f"Outcome: {result.outcome}.", printable(f"From simulated games: {context.command}")]
    seats = list(map(show_seat, table.seats))
    document: dict[str, Any] = {"players": table.players, "seats": seats, "rotate": table.rotate}
    for name in SECTIONS:
        values = getattr(table, name).model_dump(mode="json", exclude_defaults=name != "rules")
        if values := {
            k: v for k, v in values.items() if f"{name}.{k}" not in table.measured_ranges
        }:
            document[name] = values
    if table.measured:
        document[MEASURED] = table.measured.model_dump(mode="json")["readings"]
    for name, rule in table.custom_rules.items():
        document.setdefault(CUSTOM_RULES, {})[name] = rule.model_dump(mode="json")
    for part, field in SEAT_FIELDS.items():
        for name in dict.fromkeys(getattr(seat, field) for seat in table.seats):
            if (own := getattr(table, part)[name]) == BUILT_IN[part].get(name):
                continue
            values = own.model_dump(mode="json")
            if weights := values.get("weights"):
                values = own.model_dump(mode="json", exclude_defaults=True)
                values |= {"based_on": LEARNED, "weights": str(kept_file(weights))}
            document.setdefault(part, {})[name] = {k: v for k, v in values.items() if v != ""}
    return commented_toml(notes, document)
