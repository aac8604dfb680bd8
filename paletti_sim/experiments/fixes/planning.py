"""Which variants of a comparison are candidate fixes, and listing them one change at a time."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from paletti_sim.experiments.plans import Group, Plan, Question, Variant
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.variants import MAX_VARIANTS, cross_variants

TITLE = "Which change makes the seats fairest?"
BASELINE = "baseline"
_PLAYERS = ("players",)
_BETWEEN_SETTINGS = re.compile(r", (?=[^,=]+=)")


def each_alone(
    base_layers: Sequence[Mapping[str, Any]], vary: Mapping[str, Sequence[Any]]
) -> dict[str, Scenario]:
    """At each player count: what the layers make, then that with one value changed.

    A value that the baseline has already is passed over.
    """
    keys = [full_key(written) for written in vary]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise BadInputError(f"'{'.'.join(twice[0])}' is varied twice. Give its values in one list.")
    counts = {key: values for key, values in vary.items() if full_key(key) == _PLAYERS}
    variants = cross_variants(base_layers, counts)
    baselines = list(variants.values())
    for key, values in vary.items():
        if key not in counts:
            tried = cross_variants(base_layers, {**counts, key: values})
            variants |= {name: each for name, each in tried.items() if each not in baselines}
    if len(variants) == len(baselines):
        raise BadInputError(
            "--each needs a value that the baseline does not have, as in "
            "--vary colour_choice=random --vary marker_from=blue,yellow."
        )
    if len(variants) > MAX_VARIANTS:
        raise BadInputError(
            f"These values make {len(variants):,} variants; the limit is {MAX_VARIANTS}."
        )
    order = [baseline.players for baseline in baselines]
    return dict(sorted(variants.items(), key=lambda item: order.index(item[1].players)))


def by_player_count(plan: Plan) -> Plan:
    """The comparison of `each_alone`, with every variant against the baseline of its own count."""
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
    """Variants that differ in nothing but their rules are ranked against the first of them."""
    alike: dict[str, list[str]] = {}
    for name, scenario in plan.scenarios.items():
        alike.setdefault(scenario.model_dump_json(exclude={"rules"}), []).append(name)
    everywhere = _common(list(plan.scenarios))
    groups = tuple(_group(names, everywhere) for names in alike.values() if len(names) > 1)
    if not groups:
        return plan
    # Last, so that the other questions' files keep their numbers.
    questions = (*plan.agenda.questions, Question(kind="fix", title=TITLE, groups=groups))
    return replace(plan, agenda=plan.agenda.model_copy(update={"questions": questions}))


def _group(names: list[str], everywhere: list[str]) -> Group:
    """What its scenarios' names share labels the group, and the rest labels each variant."""
    shared = _common(names)
    context = (re.sub(r"^players=(\d)$", r"\1 players", s) for s in shared if s not in everywhere)
    own = {name: [s for s in _BETWEEN_SETTINGS.split(name) if s not in shared] for name in names}
    variants = (Variant(label=", ".join(own[name]) or BASELINE, scenario=name) for name in names)
    return Group(label=", ".join(context), variants=tuple(variants))


def _common(names: list[str]) -> list[str]:
    first, *others = map(_BETWEEN_SETTINGS.split, names)
    return [setting for setting in first if all(setting in other for other in others)]
