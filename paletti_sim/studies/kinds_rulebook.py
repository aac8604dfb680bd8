"""Part of the table of kinds."""

from typing import Any

from paletti_sim.report.balanced_file import balanced_text
from paletti_sim.report.presenter import present, present_fields
from paletti_sim.searches.balance.experiment import read_search
from paletti_sim.searches.balance.playing import play_search, search_stages
from paletti_sim.searches.balance.record import FILE, FILE_ENTRY
from paletti_sim.searches.balance.tables import Search
from paletti_sim.searches.check.cards import of_variants
from paletti_sim.searches.check.experiment import read_check
from paletti_sim.searches.check.trimming import try_trimming
from paletti_sim.studies.kind import Kind, OutputFile, as_asked

KINDS: dict[str, Kind[Any, Any]] = {
    "check": Kind(
        as_asked,
        read_check,
        present,
        present_fields,
        play=try_trimming,
        judge=of_variants,
        reads_cards=True,
        in_studies=True,
    ),
    "balance": Kind(
        Search.read,
        read_search,
        present,
        present_fields,
        OutputFile(FILE, "balanced_file", FILE_ENTRY, balanced_text),
        play=play_search,
        stages=search_stages,
    ),
}
