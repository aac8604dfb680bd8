"""Which assumptions move a figure.

There may be more assumptions than points, so the regression takes them one at a time, and only
while the best that is left explains more than the best of as many idle ones would.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from paletti_sim.estimate.intervals import CONFIDENCE
from paletti_sim.estimate.tally import Floats

_MOST_DRIVERS = 3
_FEWEST_TO_FIT = 8
_NOTHING_LEFT = 1e-9


class Driver(NamedTuple):
    """An assumption, by its column, and the figure's change from one end of it to the other."""

    column: int
    effect: float


def drivers_of(places: Floats, values: Floats) -> list[Driver]:
    """List them from the largest effect. A row of `places` has where a point lies in each range,
    from 0 to 1.
    """
    count, columns = places.shape
    if count < _FEWEST_TO_FIT or not columns:
        return []
    centred = places - places.mean(axis=0)
    left, residuals = centred, values - values.mean()
    chosen: list[int] = []
    while len(chosen) < _MOST_DRIVERS:
        explained, freedom = _explained(left, residuals), count - len(chosen) - 2
        best = int(explained.argmax())
        needed = float(stdtrit(freedom, 1 - (1 - CONFIDENCE) / columns / 2)) ** 2
        if explained[best] * freedom <= needed * (residuals @ residuals - explained[best]):
            break
        chosen.append(best)
        unit = left[:, best] / np.linalg.norm(left[:, best])
        left, residuals = left - np.outer(unit, unit @ left), residuals - unit * (unit @ residuals)
    effects = np.linalg.lstsq(centred[:, chosen], values - values.mean(), rcond=None)[0]
    return sorted(map(Driver, chosen, effects.tolist()), key=lambda each: -abs(each.effect))


def _explained(columns: Floats, residuals: Floats) -> Floats:
    """The sum of squares that each column would take away."""
    sizes = (columns**2).sum(axis=0)
    explained: Floats = (residuals @ columns) ** 2 / np.where(sizes > _NOTHING_LEFT, sizes, np.inf)
    return explained
