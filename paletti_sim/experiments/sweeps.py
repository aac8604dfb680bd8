"""Recognising a sweep: variants that step through the values of one number."""

from collections.abc import Sequence
from dataclasses import dataclass

from paletti_sim.scenario.catalogue import differences
from paletti_sim.scenario.text import show_value
from paletti_sim.stats.evidence import Case

FEWEST_STEPS = 3
MOST_LINES = 4


@dataclass(frozen=True)
class Sweep:
    """A swept key. `lines` hold a case for each position, named by whatever else was varied."""

    key: str
    positions: tuple[float, ...]
    lines: dict[str, tuple[Case, ...]]
    baseline: float


def find_sweep(cases: Sequence[Case]) -> Sweep | None:
    cases = list({case.name: case for case in cases}.values())
    changes = [differences(cases[0].scenario, case.scenario) for case in cases]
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
    lines: dict[str, dict[float, Case]] = {}
    for index, case in enumerate(cases):
        settings = (f"{k.removeprefix('rules.')}={show_value(v[index])}" for k, v in others.items())
        lines.setdefault(", ".join(settings), {})[columns[swept][index]] = case
    positions = tuple(sorted(steps[swept]))
    if len(lines) > MOST_LINES or any(len(line) < len(positions) for line in lines.values()):
        return None
    ordered = {label: tuple(line[at] for at in positions) for label, line in lines.items()}
    return Sweep(swept, positions, ordered, columns[swept][0])
