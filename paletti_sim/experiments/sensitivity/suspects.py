"""Choosing the points at which a claim is likeliest to be false, to play them again.

The point that looks worst is often just unlucky. So each figure is first drawn towards what the
regression expects of its point, by as much as its distance from that is sampling error.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.experiments.sensitivity.claims import Claim, Readings
from paletti_sim.experiments.sensitivity.drivers import regress
from paletti_sim.stats.moments import Floats

_MOST_SUSPECTS = 3
# In standard errors of the expected figure: a point is suspect below the first, and below the
# second it is so sure to overturn the claim that no other is needed.
_SUSPECT, _SURE = 1.5, -4.0
# A replay is sized to show what is expected of it by this many standard errors.
_CLEAR = 6
_FEWEST_TIMES = 4
# A wrong guess costs only games, so the regression is freer than when it names a driver.
_FALSE_ALARMS = 0.3


@dataclass(frozen=True)
class Suspect:
    point: int
    rank: int
    score: float
    games: int


def suspects_of(claim: Claim, points: Readings, places: Floats, most_games: int) -> list[Suspect]:
    """From the most adverse, each with the games that its replay should have."""
    columns = [
        _expected(places, *each) for each in zip(points.values.T, points.errors.T, strict=True)
    ]
    values, errors = (np.array(part).T for part in zip(*columns, strict=True))
    scores = Readings(values, errors).support(claim)
    distances = Readings(values, points.errors).support(claim)
    suspects: list[Suspect] = []
    for rank, point in enumerate(np.argsort(scores, kind="stable")[:_MOST_SUSPECTS].tolist()):
        if scores[point] > _SUSPECT or (suspects and suspects[0].score < _SURE):
            break
        times = (_CLEAR / distances[point]) ** 2 if distances[point] < 0 else math.inf
        games = max(_FEWEST_TIMES * claim.games, min(times * claim.games, most_games))
        suspects.append(Suspect(point, rank, float(scores[point]), int(games)))
    return suspects


def affordable(suspects: Sequence[Suspect], tables: Sequence[int], budget: int) -> list[int]:
    """The indices of those to replay, where a game of each costs as many as its `tables`.

    Every claim's first suspect comes before any second, and the likelier before the rest.
    """
    chosen = []
    for index in sorted(range(len(suspects)), key=lambda i: (suspects[i].rank, suspects[i].score)):
        if (cost := suspects[index].games * tables[index]) <= budget:
            chosen.append(index)
            budget -= cost
    return chosen


def _expected(places: Floats, values: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """Each point's true figure as best it can be guessed, and the error of that guess."""
    if not np.isfinite(errors).all():
        return values, errors
    fit = regress(places, values, _FALSE_ALARMS)
    used, residuals = len(fit.drivers) + 1, values - fit.fitted
    noise, total = float(np.mean(errors**2)), float(residuals @ residuals) / (len(values) - used)
    # A spread that is smaller than the error of its own estimate cannot be ruled out.
    between = max(total - noise, noise * math.sqrt(2 / len(values)))
    trust = between / (between + errors**2)
    return fit.fitted + trust * residuals, np.sqrt(trust * errors**2 + total * used / len(values))
