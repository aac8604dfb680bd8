"""The plans that the commands make: their scenarios, and the questions put to those."""

from collections.abc import Iterable, Mapping
from typing import Any

from paletti_sim.design.comparing import alike_but_for_rules, by_player_count
from paletti_sim.design.plan import Group, Plan, Question, StudySpec, Variant, group_of_names
from paletti_sim.report import titles
from paletti_sim.scenario.model import Scenario


def ask(kind: str, *groups: Group, **details: Any) -> Question:
    """Put a kind of question to some groups of scenarios, under its usual title."""
    return Question(kind=kind, title=titles.QUESTIONS[kind], groups=groups, details=details)


def plan_run(scenario: Scenario, name: str) -> Plan:
    alone = Group(variants=(Variant(label=f"{scenario.players} players", scenario=name),))
    questions = (
        *ask_of_mixed({name: scenario}, alone.variants),
        ask("seats", alone),
        ask("course", alone),
    )
    return Plan(
        {name: scenario}, StudySpec(title=titles.of_run(scenario.players), questions=questions)
    )


def plan_comparison(scenarios: dict[str, Scenario]) -> Plan:
    if len(scenarios) == 1:
        ((name, scenario),) = scenarios.items()
        return plan_run(scenario, name)
    group = group_of_names(scenarios)
    questions = (
        ask("compare", *by_player_count(scenarios)),
        *ask_of_mixed(scenarios, group.variants),
        Question(kind="seats", title=titles.SEATS_OF_VARIANTS, groups=(group,)),
        *([ask("fix", *fixes)] if (fixes := alike_but_for_rules(scenarios)) else []),
    )
    return Plan(dict(scenarios), StudySpec(title=titles.COMPARISON, questions=questions))


def ask_of_mixed(scenarios: Mapping[str, Scenario], variants: Iterable[Variant]) -> list[Question]:
    """Ask which player wins at the mixed tables, unless the question of seats will come to that."""
    tables = {each: scenarios[each.scenario] for each in variants}
    mixed = tuple(each for each, table in tables.items() if table.is_mixed)
    is_asked = all(table.is_unrotated_mix for table in tables.values())
    return [ask("players", Group(variants=mixed))] if mixed and not is_asked else []
