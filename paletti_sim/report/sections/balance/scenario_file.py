"""The balanced table as a scenario file that needs no other."""

import textwrap

from paletti_sim.experiments.balance.experiment import Balance
from paletti_sim.report.content import Context
from paletti_sim.report.sections.balance.rulebook import rulebook_sentence
from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.keys import SEAT_FIELDS, SECTIONS
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import printable, toml_value
from paletti_sim.store.kept_weights import kept_file


def balanced_text(result: Balance, context: Context, _file_name: str) -> str:
    table = result.best.own.scenario
    notes = textwrap.wrap(rulebook_sentence(result.best.changes, result), 96)
    notes += [f"Outcome: {result.outcome}.", printable(f"From simulated games: {context.command}")]
    seats = list(map(show_seat, table.seats))
    tables = {"": {"players": table.players, "seats": seats, "rotate": table.rotate}}
    for name in SECTIONS:
        tables[name] = getattr(table, name).model_dump(
            mode="json", exclude_defaults=name != "rules"
        )
    for part, field in SEAT_FIELDS.items():
        for name in dict.fromkeys(getattr(seat, field) for seat in table.seats):
            if (own := getattr(table, part)[name]) == BUILT_IN[part].get(name):
                continue
            values = own.model_dump(mode="json")
            if weights := values.get("weights"):
                values = own.model_dump(mode="json", exclude_defaults=True)
                values |= {"based_on": LEARNED, "weights": str(kept_file(weights))}
            tables[f"{part}.{toml_value(name)}"] = values
    lines = [f"# {note}" for note in notes]
    for name, values in tables.items():
        heading = ["", f"[{name}]"] if name else [""]
        pairs = [f"{key} = {toml_value(value)}" for key, value in values.items() if value != ""]
        lines += [*heading, *pairs] if pairs else []
    return "\n".join(lines) + "\n"
