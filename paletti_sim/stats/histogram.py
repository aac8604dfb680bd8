"""The distribution of one column, as counts that add up over blocks."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from paletti_sim.estimate.intervals import Estimate, binomial_interval, normal_reach, tail
from paletti_sim.store.columns import Rows

# The columns that get a histogram, and how many steps one unit of each is counted in.
STEPS_PER_UNIT = {
    "turns": 1,
    "minutes": 60,
    "top_floor": 1,
    "ground_pillars": 1,
    "marker_changes": 1,
}


@dataclass(frozen=True)
class Bar:
    """The games with a value from `start` up to, but not including, the next bar's."""

    start: int
    games: int
    share: Estimate


@dataclass
class Histogram:
    """Counts of one column's values. Its intervals take a game's rotations as one, to be safe."""

    column: str
    units: int = 0
    counts: Counter[int] = field(default_factory=Counter)

    def add(self, rows: Rows) -> None:
        steps = np.floor(rows[self.column] * float(STEPS_PER_UNIT[self.column]) + 1e-6)
        values, counts = np.unique(steps.astype(np.int64), return_counts=True)
        self.units += len(rows)
        self.counts.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    def quantile(self, level: float) -> float:
        """The smallest value that at least this share of the games does not exceed."""
        steps = sorted(self.counts)
        so_far = np.cumsum([self.counts[step] for step in steps])
        return steps[int(np.searchsorted(so_far, level * so_far[-1]))] / STEPS_PER_UNIT[self.column]

    def median(self, claims: int = 1) -> Estimate | None:
        """Estimate the median from ranks; None if even the extremes would not bracket it."""
        if 0.5**self.units > tail(claims):
            return None
        reach = (normal_reach(claims) * sqrt(self.units) + 1) / (2 * self.units)
        reach = min(reach, 0.5)
        return Estimate(self.quantile(0.5), self.quantile(0.5 - reach), self.quantile(0.5 + reach))

    def bars(self, width: int = 1) -> list[Bar]:
        """List bars from the lowest value to the highest, with intervals that hold together."""
        games: Counter[int] = Counter()
        for step, count in self.counts.items():
            games[step // (STEPS_PER_UNIT[self.column] * width)] += count
        bars, total = range(min(games), max(games) + 1), games.total()
        return [
            Bar(
                bar * width,
                games[bar],
                binomial_interval(games[bar] / total, self.units, len(bars)),
            )
            for bar in bars
        ]
