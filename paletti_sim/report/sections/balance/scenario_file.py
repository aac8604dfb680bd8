"""The balanced table, or the whole rulebook, as a scenario file that needs no other."""

import textwrap

from paletti_sim.experiments.balance.experiment import Balance
from paletti_sim.report.content import Context
from paletti_sim.report.scenario_files import rulebook_settings, table_settings, toml_text
from paletti_sim.report.sections.balance.section import sentence_of
from paletti_sim.scenario.text import printable


def balanced_text(result: Balance, context: Context, _file_name: str) -> str:
    search, book = result.search, result.best.book
    notes = textwrap.wrap(printable(sentence_of(result.best)), 96)
    notes += [f"Outcome: {result.outcome}.", f"From simulated games: {context.command}"]
    if not search.is_whole:
        return toml_text(notes, table_settings(book[search.table.players]))
    printed = search.planned[search.printed[search.table.players]].rules
    return toml_text(notes, rulebook_settings(book, printed))
