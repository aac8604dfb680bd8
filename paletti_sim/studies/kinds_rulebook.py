"""Part of the table of kinds."""

from typing import Any

from paletti_sim.report.sections.balance.fields import balance_fields
from paletti_sim.report.sections.balance.scenario_file import balanced_text
from paletti_sim.report.sections.balance.section import balance_section
from paletti_sim.report.sections.scorecard.section import check_fields, check_section
from paletti_sim.searches.balance.experiment import balance, search_stages
from paletti_sim.searches.balance.record import FILE, FILE_ENTRY
from paletti_sim.searches.balance.tables import Search
from paletti_sim.searches.check.cards import of_variants
from paletti_sim.searches.check.trimming import check
from paletti_sim.studies.kind import Kind, OutputFile, as_asked

_BALANCED_FILE = OutputFile(FILE, "balanced_file", FILE_ENTRY, balanced_text)
KINDS: dict[str, Kind[Any, Any]] = {
    "check": Kind(as_asked, check, check_section, check_fields, judge=of_variants, in_studies=True),
    "balance": Kind(
        Search.read, balance, balance_section, balance_fields, _BALANCED_FILE, stages=search_stages
    ),
}
