"""Assumptions about how long each action takes. They set the clock and decide nothing."""

from typing import Any

from paletti_sim.scenario.fields import Range, Section, assumption


def _seconds(default: float, meaning: str, plausible: Range) -> Any:
    return assumption(default, meaning, unit="s", limits=(0, 3600), plausible=plausible)


class Timing(Section):
    set_up_s: float = _seconds(90, "Standing the pillars and laying blue", (45, 150))
    think_s: float = _seconds(10, "Looking at the tower before a turn", (5, 18))
    pull_s: float = _seconds(14, "Pulling a pillar, or trying to", (8, 22))
    place_s: float = _seconds(8, "Standing a pillar on top, or putting it back", (4, 12))
    talk_s: float = _seconds(10, "Proposing, objecting or interrupting", (4, 20))
    floor_s: float = _seconds(35, "Laying a floor, or trying to", (20, 60))
