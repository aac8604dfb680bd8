"""Grouping the variants of `compare`: by player count, and as candidate fixes."""

import re
from dataclasses import replace

from paletti_sim.experiments.plan import Group, Plan, Variant
from paletti_sim.scenario.plain_words import BETWEEN_SETTINGS
from paletti_sim.scenario.variants import BASELINE
from paletti_sim.studies.command_plans import ask


def by_player_count(plan: Plan) -> Plan:
    """Set each variant of `each_alone` against the baseline of its own player count."""
    counts: dict[int, list[str]] = {}
    for name, scenario in plan.scenarios.items():
        counts.setdefault(scenario.players, []).append(name)
    if len(counts) == 1:
        return plan
    groups = tuple(_group(names, []) for names in counts.values() if len(names) > 1)
    questions = tuple(
        each.model_copy(update={"groups": groups}) if each.kind == "compare" else each
        for each in plan.agenda.questions
    )
    return replace(plan, agenda=plan.agenda.model_copy(update={"questions": questions}))


def with_fix_question(plan: Plan) -> Plan:
    """Also rank the variants that differ in nothing but their rules, against the first of them."""
    alike: dict[str, list[str]] = {}
    for name, scenario in plan.scenarios.items():
        alike.setdefault(scenario.model_dump_json(exclude={"rules"}), []).append(name)
    everywhere = _common(list(plan.scenarios))
    groups = tuple(_group(names, everywhere) for names in alike.values() if len(names) > 1)
    if not groups:
        return plan
    # Last, so that the other questions' files keep their numbers.
    questions = (*plan.agenda.questions, ask("fix", *groups))
    return replace(plan, agenda=plan.agenda.model_copy(update={"questions": questions}))


def _group(names: list[str], everywhere: list[str]) -> Group:
    """Label a group by what its scenarios' names share, and each variant by the rest."""
    shared = _common(names)
    context = (re.sub(r"^players=(\d)$", r"\1 players", s) for s in shared if s not in everywhere)
    own = {name: [s for s in BETWEEN_SETTINGS.split(name) if s not in shared] for name in names}
    variants = (Variant(label=", ".join(own[name]) or BASELINE, scenario=name) for name in names)
    return Group(label=", ".join(context), variants=tuple(variants))


def _common(names: list[str]) -> list[str]:
    first, *others = map(BETWEEN_SETTINGS.split, names)
    return [setting for setting in first if all(setting in other for other in others)]
