"""A run's policies, each described by how it differs from a built-in one."""

from collections.abc import Iterable
from dataclasses import dataclass

from paletti_sim.report.wording import counted, quoted
from paletti_sim.scenario.built_in_policies import POLICIES, POLICY_SUMMARIES
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import WEIGHTS, Policy

_MOST_WEIGHTS_NAMED = 4


@dataclass(frozen=True)
class PolicyOrigin:
    """A policy's name with all its `versions`, and the weights in which any is unlike `base`."""

    name: str
    versions: tuple[Policy, ...]
    base: str
    changed: tuple[str, ...]

    @property
    def is_learned(self) -> bool:
        return all(each.weights for each in self.versions)

    def summary(self) -> str:
        if self.is_learned:
            whim = ", weakened by whim" if any(each.whim for each in self.versions) else ""
            return f"A net that learned to win by practice, and makes every choice{whim}"
        sentences = [self._weights()]
        if functions := sorted({each.function for each in self.versions} - {""}):
            named = " or ".join(map(quoted, functions))
            sentences.append(f"Its options are scored by the plugin's function {named}")
        if budgets := sorted({each.playouts for each in self.versions} - {0}):
            fewest = f"{budgets[0]:,} to " if len(budgets) > 1 else ""
            most = counted(budgets[-1], "playout")
            sentences.append(f"It looks ahead, with {fewest}{most} for each main choice")
        elif POLICIES[self.base].playouts and self.name == self.base:
            sentences.append("Here it has no playouts, and does not look ahead")
        return ". ".join(sentences)

    def _weights(self) -> str:
        if self.name == self.base:
            changed = "The built-in policy, with weights changed for this run"
            return changed if self.changed else POLICY_SUMMARIES[self.name]
        others = ", ".join(self.changed)
        if len(self.changed) > _MOST_WEIGHTS_NAMED:
            others = f"{len(self.changed)} of them"
        alike = f"Defined for this run, with the weights of {quoted(self.base)}"
        return f"{alike} except for {others}" if others else alike


def policy_origins(scenarios: Iterable[Scenario]) -> list[PolicyOrigin]:
    """Trace every policy that has a seat to its nearest built-in one."""
    versions: dict[str, list[Policy]] = {}
    for scenario in scenarios:
        for name in dict.fromkeys(seat.policy for seat in scenario.seats):
            versions.setdefault(name, []).append(scenario.policies[name])
    return [_origin(name, tuple(own)) for name, own in versions.items()]


def _origin(name: str, versions: tuple[Policy, ...]) -> PolicyOrigin:
    def changed(base: str) -> tuple[str, ...]:
        usual = POLICIES[base]
        return tuple(
            w for w in WEIGHTS if any(getattr(v, w) != getattr(usual, w) for v in versions)
        )

    base = name if name in POLICIES else min(POLICIES, key=lambda base: len(changed(base)))
    return PolicyOrigin(name, versions, base, changed(base))
