"""Cells without intervals, from trial games. They steer a search, and are never quoted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from paletti_sim.judge.goals import Company, Goal, Reading
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.parts import Part, parts_by_goal
from paletti_sim.scorecard.score import NOTICED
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
        excesses = [
            part.excess(now[key] - before[key] * is_move)
            for part in self.parts
            if (key := part.metric.key) in now and key in before
        ]
        return max(excesses, default=0.0)


def rough_cells(tables: Sequence[Scenario], goals: Iterable[Goal]) -> list[RoughCell]:
    """List the cells that the games of these tables can tell of."""
    own = [goal for goal in goals if goal.reading not in (Reading.LONE, Reading.TRICK)]
    return [
        RoughCell(place, table.players, company, parts[0].goal, parts)
        for place, table in enumerate(tables)
        if (company := Table.as_given(table, "").company)
        for parts in parts_by_goal(own, company, table, table)
    ]


def is_harmed(before: float, after: float) -> bool:
    """Judge two excesses as a scorecard would, if they were exact."""
    return after - max(before, 0) >= NOTICED
