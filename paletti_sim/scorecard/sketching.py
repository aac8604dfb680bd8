"""Cells without intervals, from trial games. They steer a search, and are never quoted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from paletti_sim.estimate.metrics import catalogue
from paletti_sim.judge.goals import Company, Goal, Reading
from paletti_sim.judge.status import Status
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.cells import Effect, Part
from paletti_sim.scorecard.judging import effect_of, parts_of
from paletti_sim.scorecard.tables import Table

# For each table, the level of every metric that had anything to count there.
Levels = Sequence[Mapping[str, float]]


class RoughCell(NamedTuple):
    place: int  # of its table
    players: int
    company: Company
    goal: Goal
    parts: tuple[Part, ...]

    def excess(self, own: Levels, printed: Levels) -> float:
        """Measure by how many margins it is missed. It is negative if met, and 0 if unknown."""
        now, before, is_move = (
            own[self.place],
            printed[self.place],
            self.goal.reading is Reading.MOVE,
        )
        badness = [
            part.scale * (now[key] - (before[key] if is_move else part.centre))
            for part in self.parts
            if (key := part.metric.key) in now and key in before
        ]
        margin = 1 if is_move else self.parts[0].metric.margin
        return (max(badness) - self.goal.limit_at(self.players)) / margin if badness else 0.0


def rough_cells(tables: Sequence[Scenario], goals: Iterable[Goal]) -> list[RoughCell]:
    """List the cells that the games of these tables can tell of."""
    return [
        RoughCell(place, table.players, company, goal, parts)
        for goal in goals
        for place, table in enumerate(tables)
        if (company := Table.as_given(table, "").company) in goal.at
        if goal.reading is not Reading.LONE
        if (parts := parts_of(goal, table, table, catalogue(table.players)))
    ]


def is_harmed(before: float, after: float) -> bool:
    """Judge two excesses as a scorecard would, if they were exact."""
    figures = (before, after, after - before - 1, before - after - 1)
    statuses = (Status.MISSED if each > 0 else Status.MET for each in figures)
    return after > 0 and effect_of(*statuses)[0] is Effect.HARMS
