"""The balanced table, or the whole rulebook, as a scenario file that needs no other."""

import textwrap

from paletti_sim.design.lone_player import CAREFUL
from paletti_sim.report.content import Context
from paletti_sim.report.rulebook import rulebook_sentence
from paletti_sim.report.scenario_files import rulebook_settings, table_settings, toml_text
from paletti_sim.scenario.model import DEFAULT_HANDS
from paletti_sim.scenario.text import printable
from paletti_sim.scorecard.tables import adult_hands
from paletti_sim.searches.balance.answer import Balance


def balanced_text(finding: Balance, context: Context, _file_name: str) -> str:
    search, book = finding.best.search, finding.best.book
    notes = textwrap.wrap(printable(rulebook_sentence(*finding.best.changes.pairs)), 96)
    notes += [f"Outcome: {finding.verdict.lower()}.", f"From simulated games: {context.command}"]
    if not search.is_whole:
        return toml_text(notes, table_settings(book[search.table.players]))
    settings = rulebook_settings(book, search.printed[search.table.players].rules)
    # A rulebook seats nobody, but a check takes the adults' hands from its seats.
    if (hands := adult_hands(search.table)[0]) != DEFAULT_HANDS:
        settings = {("seats",): f"{CAREFUL}:{hands}"} | settings
    return toml_text(notes, settings)
