"""Cells without intervals, from trial games. They steer a search, and are never quoted."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.cells import Effect
from paletti_sim.scorecard.goals import Goal, Reading
from paletti_sim.scorecard.judging import effect_of, parts_of
from paletti_sim.stats.findings import Status
from paletti_sim.stats.metrics import catalogue


class Sketch(NamedTuple):
    """A table, and the level of each metric that had anything to count there."""

    table: Scenario
    levels: Mapping[str, float]


def excess(goal: Goal, own: Sketch, printed: Sketch) -> float | None:
    """Measure by how many margins a goal is missed. It is negative if the goal is met."""
    players, is_move = own.table.players, goal.reading is Reading.MOVE
    parts = parts_of(goal, own.table, printed.table, catalogue(players))
    badness = [
        part.scale * (own.levels[key] - (printed.levels[key] if is_move else part.centre))
        for part in parts
        if (key := part.metric.key) in own.levels and key in printed.levels
    ]
    if not badness:
        return None
    return (max(badness) - goal.limit_at(players)) / (1 if is_move else parts[0].metric.margin)


def harmed(goals: Iterable[Goal], own: Sketch, printed: Sketch) -> set[str]:
    def is_harmed(goal: Goal) -> bool:
        before, after = excess(goal, printed, printed), excess(goal, own, printed)
        if before is None or after is None:
            return False
        figures = (before, after, after - before - 1, before - after - 1)
        statuses = (Status.MISSED if each > 0 else Status.MET for each in figures)
        return effect_of(*statuses)[0] is Effect.HARMS

    return {goal.name for goal in goals if is_harmed(goal)}
