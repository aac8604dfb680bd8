"""Drawing along a sweep."""

from dataclasses import replace

from paletti_sim.experiments.sweeps import Sweep
from paletti_sim.report.content import Panel
from paletti_sim.report.wording import capital
from paletti_sim.scenario.plain_words import name_of, rounded
from paletti_sim.scenario.text import show_value


def along(sweep: Sweep, panel: Panel) -> Panel:
    labels = tuple(rounded(list(map(show_value, sweep.positions))))
    return replace(panel, labels=labels, positions=sweep.positions, baseline=sweep.baseline)


def sweep_name(sweep: Sweep) -> str:
    return f"{capital(name_of(sweep.key))}; dotted: baseline"
