"""The scorecard's score without its uncertainty, for many rulebooks at once.

It is worked out from trial games, which steer a search and are never quoted.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.goals import Goal, Statistic
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.parts import GoalPart, Parts, parts_by_goal
from paletti_sim.scorecard.tables import Table


class Sketched(NamedTuple):
    """A metric in one scenario, or in the games that it gives to one trick."""

    scenario: str
    key: str
    trick: int | None = None


class RoughCell(NamedTuple):
    table: Table
    parts: Parts

    @property
    def goal(self) -> Goal:
        return self.parts[0].goal


class Sketch:
    """The cells of some tables. Levels are arrays of (rulebooks, measures, worlds), with NaN where
    there was nothing to count.
    """

    def __init__(
        self, tables: Sequence[Table], scenarios: Mapping[str, Scenario], goals: Sequence[Goal]
    ) -> None:
        self.cells = [
            RoughCell(table, parts)
            for table in tables
            if (own := scenarios[table.scenario])
            for parts in parts_by_goal([*filter(table.asks, goals)], table.company, own, own)
        ]
        read = (m for table, parts in self.cells for p in parts for m in _measures(table, p))
        self.measures = list(dict.fromkeys(read))

    def excesses(self, cell: RoughCell, levels: Floats, printed: Floats) -> Floats:
        """Measure by how many margins each side of a cell's goal is missed, as an array of (sides,
        rulebooks, worlds). It is negative where that is met, and 0 where it is unknown.
        """
        sides: dict[int, Floats] = {}
        for part in cell.parts:
            first, *usual = map(self.measures.index, _measures(cell.table, part))
            values = levels[:, first]
            if part.goal.reading is Statistic.MOVE:
                values = values - printed[first]
            elif part.goal.reading is Statistic.TRICK:
                # A trick has too few games to tell the worlds apart, and only a gain is a fault.
                before = levels[:, usual[0]] if usual else np.array([[1 / cell.table.players]])
                values = values - before.mean(axis=1, keepdims=True)
            sides[part.side] = np.fmax(sides.get(part.side, np.nan), part.excess(values))
        excesses: Floats = np.nan_to_num(np.array([*sides.values()]))
        return excesses


def _measures(table: Table, part: GoalPart) -> list[Sketched]:
    own, *beside = table.names_for(part.goal.reading)
    key = part.metric.key
    return [Sketched(own, key, part.trick), *(Sketched(name, key) for name in beside)]
