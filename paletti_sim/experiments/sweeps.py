"""Recognising a sweep: variants that step through the values of one number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paletti_sim.experiments.plans import Variant
from paletti_sim.scenario.catalogue import differences
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import show_value

FEWEST_STEPS = 3
MOST_LINES = 4


@dataclass(frozen=True)
class Sweep:
    """`lines` hold a scenario for each position, and are named by whatever else was varied."""

    key: str
    positions: tuple[float, ...]
    lines: dict[str, tuple[str, ...]]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(show_value, self.positions))


def find_sweep(cases: Sequence[Variant], scenarios: Mapping[str, Scenario]) -> Sweep | None:
    names = list(dict.fromkeys(case.scenario for case in cases))
    changes = [differences(scenarios[names[0]], scenarios[name]) for name in names]
    start = {key: before for change in changes for key, (before, _) in change.items()}
    columns = {
        key: [change[key][1] if key in change else value for change in changes]
        for key, value in start.items()
    }
    steps = {
        key: set(values)
        for key, values in columns.items()
        # Player counts are different games, not steps along one line.
        if key != "players" and all(type(value) in (int, float) for value in values)
    }
    swept = max(steps, key=lambda key: len(steps[key]), default=None)
    if swept is None or len(steps[swept]) < FEWEST_STEPS:
        return None

    # Hands or a policy that are based on the swept ones move with them.
    others = {key: values for key, values in columns.items() if values != columns[swept]}
    lines: dict[str, dict[float, str]] = {}
    for index, name in enumerate(names):
        settings = (f"{k.removeprefix('rules.')}={show_value(v[index])}" for k, v in others.items())
        lines.setdefault(", ".join(settings), {})[columns[swept][index]] = name
    positions = tuple(sorted(steps[swept]))
    if len(lines) > MOST_LINES or any(len(line) < len(positions) for line in lines.values()):
        return None
    ordered = {label: tuple(line[at] for at in positions) for label, line in lines.items()}
    return Sweep(swept, positions, ordered)
