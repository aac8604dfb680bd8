"""What a search has found so far, as tables in its folder's ledger.

A search writes them after each of its stages, and a report only reads them. So opening a folder
never runs a search again, and a search's method can change without the old one being kept.
"""

from typing import TypeVar

from pydantic import ValidationError

from paletti_sim.runner.run import Run
from paletti_sim.scenario.fields import Section

_ENTRY = "findings"


class SearchRecord(Section):
    """Each search adds its own tables: lists of small rows, which name any stored scenarios.

    Whatever can be estimated from stored games is left out, so that it is worked out afresh.
    """

    is_finished: bool = False


Tables = TypeVar("Tables", bound=SearchRecord)


def store_findings(run: Run, findings: SearchRecord) -> None:
    run.own_ledger.write(_ENTRY, findings.model_dump(mode="json"))


def stored_findings(run: Run, tables: type[Tables]) -> Tables | None:
    """Give None for a search that has found nothing yet, and for a folder of an earlier release."""
    try:
        return tables.model_validate(run.stored.ledger.read(_ENTRY))
    except ValidationError:
        return None
