"""Grouping the variants of `compare`: by player count, and as candidate fixes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from paletti_sim.experiments.plan import Group, Plan, Variant
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.idle import why_alike
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.plain_words import BETWEEN_SETTINGS
from paletti_sim.scenario.variants import BASELINE
from paletti_sim.studies.command_plans import ask


def by_player_count(plan: Plan) -> Plan:
    """Set each variant against the baseline of its own player count, if more than that varies."""
    counts: dict[int, list[str]] = {}
    for name, scenario in plan.scenarios.items():
        counts.setdefault(scenario.players, []).append(name)
    if len(counts) in (1, len(plan.scenarios)):
        return plan
    groups = tuple(_group(names, []) for names in counts.values() if len(names) > 1)
    questions = tuple(
        each.model_copy(update={"groups": groups}) if each.kind == "compare" else each
        for each in plan.agenda.questions
    )
    return replace(plan, agenda=plan.agenda.model_copy(update={"questions": questions}))


def refuse_if_idle(groups: Iterable[Group], scenarios: Mapping[str, Scenario]) -> None:
    """Refuse a comparison in which no variant could play another game than its baseline."""
    reasons = [
        why_alike(scenarios[group.variants[0].scenario], scenarios[variant.scenario])
        for group in groups
        for variant in group.variants[1:]
    ]
    if all(reasons):
        causes = dict.fromkeys(cause for reason in reasons for cause in reason)
        raise BadInputError(f"No varied setting can apply here: {'; '.join(causes)}.")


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
