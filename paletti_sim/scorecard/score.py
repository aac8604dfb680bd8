"""One number for how far a rulebook is from meeting its goals. The weights are our judgement."""

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.goals import OURS, Goal, Statistic

# In margins: a change of a shortfall that mends or harms a cell, and a harm that is grave.
NOTICED, GRAVE = 0.5, 3.0
_SAME_GAME, _OWN_GOAL = 0.25, 9.0


def score_of(goal: Goal, shortfalls: Floats) -> Floats:
    """Weigh each further margin less, so that no goal dominates because its margin is small."""
    weight = (
        _SAME_GAME if goal.reading is Statistic.MOVE else 1.0 if goal.name in OURS else _OWN_GOAL
    )
    return weight * np.log1p(shortfalls)


def can_be_grave(goal: Goal) -> bool:
    """A designer may well want another game."""
    return goal.reading is not Statistic.MOVE
