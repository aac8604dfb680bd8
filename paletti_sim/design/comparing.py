"""Grouping the variants of a comparison: by number of players, and as candidates for fair seats."""

from collections.abc import Callable, Iterable, Mapping

from paletti_sim.design.plan import Group, Variant
from paletti_sim.scenario.catalogue import differences
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.idle import no_effect_reasons
from paletti_sim.scenario.keys import full_key, short_key
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import show_value


def by_player_count(scenarios: Mapping[str, Scenario]) -> list[Group]:
    """Give each number of players its own baseline, unless nothing else varies."""
    is_apart = len({table.players for table in scenarios.values()}) < len(scenarios)
    return _groups(scenarios, lambda table: is_apart and table.players)


def alike_but_for_rules(scenarios: Mapping[str, Scenario]) -> list[Group]:
    return _groups(scenarios, lambda table: table.model_dump_json(exclude={"rules"}))


def refuse_if_idle(groups: Iterable[Group], scenarios: Mapping[str, Scenario]) -> None:
    """Refuse a comparison in which no variant could play another game than its baseline."""
    reasons = [
        no_effect_reasons(scenarios[group.variants[0].scenario], scenarios[variant.scenario])
        for group in groups
        for variant in group.variants[1:]
    ]
    if all(reasons):
        causes = dict.fromkeys(cause for reason in reasons for cause in reason)
        raise BadInputError(f"No varied setting can apply here: {'; '.join(causes)}.")


def _groups(scenarios: Mapping[str, Scenario], key: Callable[[Scenario], object]) -> list[Group]:
    """Gather the scenarios that share a key. A change has the same label in every group."""
    gathered: dict[object, list[str]] = {}
    for name, table in scenarios.items():
        gathered.setdefault(key(table), []).append(name)

    def variant(name: str, first: str) -> Variant:
        changes = differences(scenarios[first], scenarios[name]).items()
        label = ", ".join(f"{short_key(full_key(k))}={show_value(new)}" for k, (_, new) in changes)
        return Variant(label=label if len(gathered) > 1 and label else name, scenario=name)

    return [
        Group(variants=tuple(variant(name, names[0]) for name in names))
        for names in gathered.values()
        if len(names) > 1
    ]
