"""Whether a custom rule came into play. One that never did gets no verdict."""

from collections.abc import Sequence

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES, Then


def unfired(estimator: Estimator, pairs: Sequence[tuple[str, str]]) -> tuple[list[str], bool]:
    """Name the custom rules in which pairs of scenarios differ, and that neither fired nor
    deterred in any of them. Also say whether the pairs differ in nothing else.
    """
    stored, changed, applied = estimator.stored, set[str](), set[str]()
    for pair in pairs:
        changes = changed_rules(*map(stored.scenario, pair))
        changed.update(["players or assumptions"] if changes is None else changes)
        if stored.scenarios.keys() >= set(pair):
            # Where both have a version of a rule, the variant's is the one to be judged.
            firings = estimator.firings(pair[0]) | estimator.firings(pair[1])
            applied.update(name for name, games in firings.items() if games)
            applied.update(_deterrents(estimator, *pair) if 0 in firings.values() else ())
    rules = (key.partition(".") for key in sorted(changed))
    names = [name for part, _, name in rules if part == CUSTOM_RULES and name not in applied]
    return names, 0 < len(names) == len(changed)


def _deterrents(estimator: Estimator, baseline: str, variant: str) -> list[str]:
    """Name the rules that players steer clear of, if the same players played other games."""
    sides = [estimator.stored.scenario(name) for name in (baseline, variant)]
    if sides[0].nets != sides[1].nets:
        return []
    # Scripts and nets shun only a penalty. Whoever looks ahead may shun any rule.
    names = [
        name
        for side in sides
        for name, rule in side.live_rules.items()
        if rule.amount < 0 or rule.then in (Then.LOSE, Then.LOSE_MARKER) or side.playouts
    ]
    return names if names and estimator.changed(baseline, variant).numerator else []
