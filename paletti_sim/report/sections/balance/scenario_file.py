"""The balanced table, or the whole rulebook, as a scenario file that needs no other."""

import textwrap

from paletti_sim.report.content import Context
from paletti_sim.report.scenario_files import rulebook_settings, table_settings, toml_text
from paletti_sim.report.sections.balance.fields import sentence_of
from paletti_sim.scenario.model import DEFAULT_HANDS
from paletti_sim.scenario.text import printable
from paletti_sim.scorecard.tables import CAREFUL, adult_hands
from paletti_sim.searches.balance.experiment import Balance


def balanced_text(result: Balance, context: Context, _file_name: str) -> str:
    search, book = result.search, result.best.book
    notes = textwrap.wrap(printable(sentence_of(result.best)), 96)
    notes += [f"Outcome: {result.outcome}.", f"From simulated games: {context.command}"]
    if not search.is_whole:
        return toml_text(notes, table_settings(book[search.table.players]))
    settings = rulebook_settings(book, search.printed[search.table.players].rules)
    # A rulebook seats nobody, but a check takes the adults' hands from its seats.
    if (hands := adult_hands(search.table)[0]) != DEFAULT_HANDS:
        settings = {("seats",): f"{CAREFUL}:{hands}"} | settings
    return toml_text(notes, settings)
