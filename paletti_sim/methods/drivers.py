"""How far a figure moves between points, which assumptions move it, and where a claim may fail.

There may be more assumptions than points, so the regression takes them one at a time, and only
while the best that is left explains more than the best of as many idle ones would.

The point that looks worst for a claim is often just unlucky. So each figure is first drawn towards
what the regression expects of its point, by as much as its distance from that is sampling error.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, stdtrit

from paletti_sim.estimate.intervals import CONFIDENCE, Estimate, tail
from paletti_sim.estimate.tally import Floats
from paletti_sim.methods.robustness import Readings, Way

MOST_DRIVERS = 3
_FEWEST_TO_FIT = 8
_USUAL = (0.05, 0.95)
_NOTHING_LEFT = 1e-9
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
class Spread:
    """How far a figure varies. `between` and `sampling` are standard deviations.

    Nine points in ten lie in `usual`, which is None if sampling error could explain it all.
    """

    between: Estimate
    sampling: float
    usual: tuple[float, float] | None


@dataclass(frozen=True)
class Driver:
    """An assumption, by its column, and the figure's change from one end of it to the other."""

    column: int
    effect: float


@dataclass(frozen=True)
class Regression:
    drivers: tuple[Driver, ...]  # from the largest effect
    fitted: Floats


@dataclass(frozen=True)
class Suspect:
    point: int
    rank: int
    score: float
    games: int


def spread_of(values: Floats, errors: Floats) -> Spread | None:
    known = np.isfinite(errors)
    if known.sum() < 2:
        return None
    values, noise = values[known], float(np.mean(errors[known] ** 2))
    mean, total = float(values.mean()), float(values.var(ddof=1))
    freedom = len(values) - 1
    least, most = (total * freedom / float(chdtri(freedom, at)) for at in (tail(1), 1 - tail(1)))
    # Errors from very few games are overstated, and must not make the spread seem surely nothing.
    variances = (total - noise, least - noise, most - min(noise, total))
    between = Estimate(*(math.sqrt(max(0.0, each)) for each in variances))
    if not between.low:
        return Spread(between, math.sqrt(noise), None)
    # Drawn in towards the mean, until they vary only as much as the true figures do.
    low, high = mean + (np.quantile(values, _USUAL) - mean) * between.value / math.sqrt(total)
    return Spread(between, math.sqrt(noise), (float(low), float(high)))


def regress(places: Floats, values: Floats, false_alarms: float = 1 - CONFIDENCE) -> Regression:
    """Find the drivers. A row of `places` has where a point lies in each range, from 0 to 1."""
    count, columns = places.shape
    if count < _FEWEST_TO_FIT or not columns:
        return Regression((), np.full(count, values.mean() if count else 0.0))
    centred = places - places.mean(axis=0)
    left, residuals = centred, values - values.mean()
    chosen: list[int] = []
    while len(chosen) < MOST_DRIVERS:
        explained, freedom = _explained(left, residuals), count - len(chosen) - 2
        best = int(explained.argmax())
        needed = float(stdtrit(freedom, 1 - false_alarms / columns / 2)) ** 2
        if explained[best] * freedom <= needed * (residuals @ residuals - explained[best]):
            break
        chosen.append(best)
        unit = left[:, best] / np.linalg.norm(left[:, best])
        left, residuals = left - np.outer(unit, unit @ left), residuals - unit * (unit @ residuals)
    effects = np.linalg.lstsq(centred[:, chosen], values - values.mean(), rcond=None)[0]
    drivers = sorted(map(Driver, chosen, effects.tolist()), key=lambda each: -abs(each.effect))
    return Regression(tuple(drivers), values - residuals)


def _explained(columns: Floats, residuals: Floats) -> Floats:
    """The sum of squares that each column would take away."""
    sizes = (columns**2).sum(axis=0)
    explained: Floats = (residuals @ columns) ** 2 / np.where(sizes > _NOTHING_LEFT, sizes, np.inf)
    return explained


def suspects_of(
    ways: Sequence[Way], points: Readings, places: Floats, games_a_point: int, most_games: int
) -> list[Suspect]:
    """Choose the points to play again, from the most adverse, each with the games it needs."""
    columns = [
        _expected(places, *each) for each in zip(points.values.T, points.errors.T, strict=True)
    ]
    values, errors = (np.array(part).T for part in zip(*columns, strict=True))
    scores = Readings(values, errors).support(ways)
    distances = Readings(values, points.errors).support(ways)
    suspects: list[Suspect] = []
    for rank, point in enumerate(np.argsort(scores, kind="stable")[:_MOST_SUSPECTS].tolist()):
        if scores[point] > _SUSPECT or (suspects and suspects[0].score < _SURE):
            break
        times = (_CLEAR / distances[point]) ** 2 if distances[point] < 0 else math.inf
        games = max(_FEWEST_TIMES * games_a_point, min(times * games_a_point, most_games))
        suspects.append(Suspect(point, rank, float(scores[point]), int(games)))
    return suspects


def affordable(suspects: Sequence[Suspect], tables: Sequence[int], budget: int) -> list[int]:
    """Choose by index the suspects to replay, where a game of each costs as many as its `tables`.

    Every claim's first suspect comes before any second, and the likelier before the rest.
    """
    chosen = []
    for index in sorted(range(len(suspects)), key=lambda i: (suspects[i].rank, suspects[i].score)):
        if (cost := suspects[index].games * tables[index]) <= budget:
            chosen.append(index)
            budget -= cost
    return chosen


def _expected(places: Floats, values: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """Guess each point's true figure, and give the error of that guess."""
    if not np.isfinite(errors).all():
        return values, errors
    fit = regress(places, values, _FALSE_ALARMS)
    used, residuals = len(fit.drivers) + 1, values - fit.fitted
    noise, total = float(np.mean(errors**2)), float(residuals @ residuals) / (len(values) - used)
    # A spread that is smaller than the error of its own estimate cannot be ruled out.
    between = max(total - noise, noise * math.sqrt(2 / len(values)))
    trust = between / (between + errors**2)
    return fit.fitted + trust * residuals, np.sqrt(trust * errors**2 + total * used / len(values))
