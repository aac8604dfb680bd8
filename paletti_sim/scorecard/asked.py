"""What a question asks of a scorecard: its rulebooks, their tables and its author's aims."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.judge.goals import Aims, Goal, our_goals
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.idle import no_effect_reasons
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.tables import Entry, Table
from paletti_sim.store.manifest import Manifest

# In a question's details: the tables of each of its scenarios, and what its author is after.
TABLES, AIMS = "tables", "aims"
_TABLES = TypeAdapter(dict[str, tuple[Table, ...]], config={"defer_build": True})


def tables_in(question: Question) -> dict[str, tuple[Table, ...]]:
    try:
        return _TABLES.validate_python(question.details.get(TABLES, {}))
    except ValidationError:
        raise damaged_plan() from None


def details_of(tables: Mapping[str, Sequence[Table]], aims: Aims) -> dict[str, Any]:
    stored = {name: [each.model_dump(mode="json") for each in own] for name, own in tables.items()}
    details = {TABLES: stored, AIMS: aims.model_dump(mode="json", exclude_defaults=True)}
    return {key: value for key, value in details.items() if value}


def aims_of(question: Question) -> Aims:
    try:
        return Aims.model_validate(question.details.get(AIMS, {}))
    except ValidationError:
        raise damaged_plan() from None


def goals_of(aims: Aims, manifest: Manifest) -> list[Goal]:
    seats = manifest.margin_percent
    return aims.goals(our_goals(seats, manifest.player_margin_percent or seats))


def rulebooks_of(
    question: Question, scenarios: Mapping[str, Scenario]
) -> dict[str, tuple[list[tuple[str, ...]], list[Entry]]]:
    """Give each rulebook's scenario in every group, after its baseline's, and all its tables."""
    tables = tables_in(question)
    found: dict[str, tuple[list[tuple[str, ...]], list[Entry]]] = {}

    def tables_of(name: str) -> Sequence[Table]:
        return tables.get(name) or [Table.as_given(scenarios[name], name)]

    for group in question.groups:
        first, *variants = group.variants
        if not variants:
            sides, entries = found.setdefault(first.label, ([], []))
            sides.append((first.scenario,))
            entries += (Entry(table) for table in tables_of(first.scenario))
        for variant in variants:
            names = (first.scenario, variant.scenario)
            # A rulebook with tables is judged at every count, even where it changes nothing.
            if tables.keys() >= set(names) or is_change_of_rule(*(scenarios[n] for n in names)):
                sides, entries = found.setdefault(variant.label, ([], []))
                sides.append(names)
                beside = zip(tables_of(variant.scenario), tables_of(first.scenario), strict=True)
                entries += (Entry(*each, group.label) for each in beside)
    return found


def entries_of(question: Question, scenarios: Mapping[str, Scenario]) -> list[Entry]:
    """List the tables of all of a question's rulebooks, if it has whole scorecards."""
    books = rulebooks_of(question, scenarios).values() if TABLES in question.details else ()
    return [entry for _, entries in books for entry in entries]


def baseline_scenarios(question: Question) -> set[str]:
    """Name the scenarios of the tables that a question sets its rulebooks beside."""
    tables, firsts = tables_in(question), (group.variants[0] for group in question.groups)
    own = (table for first in firsts for table in tables.get(first.scenario, ()))
    return {name for table in own for name in (*table.names, *table.unread)}


def is_change_of_rule(baseline: Scenario, variant: Scenario) -> bool:
    return bool(changed_rules(baseline, variant)) and not no_effect_reasons(baseline, variant)
