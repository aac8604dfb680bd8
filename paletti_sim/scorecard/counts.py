"""Each goal at one number of players, beside the same goal at another, in the same worlds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.metrics import Family
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.goals import Statistic
from paletti_sim.judge.worlds import HOLDS_IN
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell, worst_part
from paletti_sim.scorecard.in_worlds import Values, WorldReader
from paletti_sim.scorecard.parts import GoalPart
from paletti_sim.scorecard.score import GRAVE, NOTICED, score_of


class Measured(NamedTuple):
    """A cell, with what each of its parts measures, as (draws, worlds)."""

    cell: Cell
    values: Values

    @property
    def shortfall(self) -> Floats:
        excess: Floats = np.max([part.excess(own) for part, own in self.values.items()], axis=0)
        return excess.clip(0)

    def like(self, lead: GoalPart) -> tuple[GoalPart, Floats]:
        """Find what answers to a part of the other count's cell, and its level."""
        if lead.metric.family is Family.SEAT_WINS and lead.goal.reading is Statistic.GAP:
            # The luckiest seat need not be the same one in every world.
            extreme = np.max if lead.scale > 0 else np.min
            return self.cell.parts[0], extreme([*self.values.values()], axis=0)
        is_of_child = lead.goal.reading is Statistic.GAP
        wanted = ("player_1_wins", None) if is_of_child else (lead.metric.key, lead.trick)
        alike = (part for part in self.values if (part.metric.key, part.trick) == wanted)
        part = next(alike, next(iter(self.values)))
        return part, self.values[part]


@dataclass(frozen=True, eq=False)
class CellPair:
    """One goal at one kind of table, at the count that is asked about and at the usual one."""

    own: Measured
    usual: Measured

    @cached_property
    def rise(self) -> Floats:
        return self.own.shortfall - self.usual.shortfall

    @cached_property
    def cost(self) -> Floats:
        goal = self.own.cell.goal
        return score_of(goal, self.own.shortfall) - score_of(goal, self.usual.shortfall)

    @property
    def lead(self) -> GoalPart:
        """The part that is furthest beyond its bound, at the count that does worse."""
        worse = self.own if self.rise.mean() >= 0 else self.usual
        excesses = {part: float(part.excess(own).mean()) for part, own in worse.values.items()}
        return worst_part(excesses) or worse.cell.parts[0]


class GoalBeside(NamedTuple):
    """A goal at all its tables. `sign` is 1 if it does worse than usual, and -1 if better."""

    sign: int
    cost: float
    telling: CellPair


@dataclass(frozen=True, eq=False)
class CountBeside:
    """It is judged as a change of rule would be, from the usual count to its own."""

    pairs: Sequence[CellPair]

    @cached_property
    def goals(self) -> list[GoalBeside]:
        """From the goal that differs most."""
        by_goal: dict[str, list[CellPair]] = {}
        for pair in self.pairs:
            by_goal.setdefault(pair.own.cell.goal.name, []).append(pair)
        return sorted(map(_goal, by_goal.values()), key=lambda g: (not g.sign, -abs(g.cost)))

    @property
    def worse(self) -> list[GoalBeside]:
        return [goal for goal in self.goals if goal.sign > 0]

    @property
    def better(self) -> list[GoalBeside]:
        return [goal for goal in self.goals if goal.sign < 0]

    @cached_property
    def gains(self) -> Floats:
        gains: Floats = -np.sum([pair.cost for pair in self.pairs], axis=0)
        return gains

    @property
    def is_as_good(self) -> bool:
        names = {goal.telling.own.cell.goal.name for goal in self.worse}
        rises = [pair.rise.mean() for pair in self.pairs if pair.own.cell.goal.name in names]
        is_outweighed = bool(self.better) and bool(np.mean(self.gains > 0) > 0.5)
        return not rises or (is_outweighed and bool(max(rises) < GRAVE))

    @cached_property
    def rightness(self) -> Floats:
        """1 in each draw and world where the answer is right."""
        rises = np.array([pair.rise for pair in self.pairs])
        if not self.is_as_good:
            is_right = (self.gains < 0) | (rises >= GRAVE).any(axis=0)
        else:
            # One world has few games, so only what is clearly worse there counts against it.
            is_clearly_worse = ((rises >= 1).mean(axis=1) >= HOLDS_IN).any(axis=0)
            is_right = (self.gains > 0) | (~is_clearly_worse & (not self.worse))
        return np.asarray(is_right, dtype=np.float64)


def count_beside(own: Scorecard, usual: Scorecard, estimates: Estimates) -> CountBeside:
    ours, theirs = (dict(_measured(card, estimates)) for card in (own, usual))
    return CountBeside([CellPair(each, theirs[key]) for key, each in ours.items() if key in theirs])


def _measured(card: Scorecard, estimates: Estimates) -> Iterator[tuple[object, Measured]]:
    for cell in card.cells:
        table = cell.table
        if cell.own.levels and cell.goal.reading is not Statistic.MOVE:
            values = WorldReader(estimates, table.players).values(cell.parts, table, table)
            yield (table.company, table.play, cell.goal.name), Measured(cell, values)


def _goal(pairs: Sequence[CellPair]) -> GoalBeside:
    """A goal that is worse at one table and better at another goes by its score over them all."""
    cost = float(sum(pair.cost.mean() for pair in pairs))
    sign = 1 if cost > 0 else -1
    if moved := [pair for pair in pairs if sign * pair.rise.mean() >= NOTICED]:
        return GoalBeside(sign, cost, max(moved, key=lambda pair: sign * pair.cost.mean()))
    return GoalBeside(0, cost, max(pairs, key=lambda pair: pair.own.cell.own.excess))
