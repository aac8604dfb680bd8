"""How far a figure moves between points, and which assumptions move it.

There may be more assumptions than points, so the regression takes them one at a time, and only
while the best that is left explains more than the best of as many idle ones would.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, stdtrit

from paletti_sim.stats.intervals import CONFIDENCE, Estimate, tail
from paletti_sim.stats.moments import Floats

MOST_DRIVERS = 3
_FEWEST_TO_FIT = 8
_USUAL = (0.05, 0.95)
_NOTHING_LEFT = 1e-9


@dataclass(frozen=True)
class Spread:
    """`between` and `sampling` are standard deviations.

    Nine points in ten lie in `usual`, which is None if sampling error could explain it all.
    """

    between: Estimate
    sampling: float
    usual: tuple[float, float] | None


@dataclass(frozen=True)
class Driver:
    """`effect` is the change in the figure from one end of the assumption's range to the other."""

    column: int
    effect: float


@dataclass(frozen=True)
class Fit:
    drivers: tuple[Driver, ...]  # from the largest effect
    fitted: Floats
    closest: int  # the column that follows the figure best, if only by chance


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


def regress(places: Floats, values: Floats, false_alarms: float = 1 - CONFIDENCE) -> Fit:
    """`places` has a row for each point: where each assumption lies in its range, from 0 to 1."""
    count, columns = places.shape
    if count < _FEWEST_TO_FIT or not columns:
        return Fit((), np.full(count, values.mean() if count else 0.0), 0)
    centred = places - places.mean(axis=0)
    left, residuals = centred, values - values.mean()
    chosen: list[int] = []
    closest = int(_explained(left, residuals).argmax())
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
    return Fit(tuple(drivers), values - residuals, closest)


def _explained(columns: Floats, residuals: Floats) -> Floats:
    """The sum of squares that each column would take away."""
    sizes = (columns**2).sum(axis=0)
    explained: Floats = (residuals @ columns) ** 2 / np.where(sizes > _NOTHING_LEFT, sizes, np.inf)
    return explained
