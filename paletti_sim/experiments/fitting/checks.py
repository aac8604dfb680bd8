"""The posterior predictive check: does the log look like logs that the fitted model writes?

Each figure's distance from its predicted mean is measured in predicted standard deviations. The
limit is the largest distance, over all figures, that 99% of the simulated logs stay within. So it
allows for the number of figures and for how they move together.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.experiments.fitting.design import Cohort
from paletti_sim.experiments.fitting.tallies import RED, Tally, counts, means, spread
from paletti_sim.stats.moments import Floats

LEVEL = 0.99


@dataclass(frozen=True)
class Figure:
    """The mean of a tally, or its standard deviation if `squared` is given."""

    key: str
    name: str
    tally: Tally
    squared: Tally | None = None
    limits: tuple[float, float] = (0, np.inf)

    @property
    def is_share(self) -> bool:
        return self.limits == (0, 1)

    def of(self, tallies: Floats) -> Floats:
        if self.squared is None:
            return tallies[..., self.tally]
        return spread(tallies, self.tally, self.squared)


FIGURES = (
    Figure("minutes", "mean length in minutes", Tally.MINUTES),
    Figure("turns", "mean number of turns", Tally.TURNS),
    Figure("turns_spread", "spread of the turns", Tally.TURNS, Tally.TURNS_SQUARED),
    Figure("top_floor", "mean top floor", Tally.FLOOR, limits=(1, RED)),
    Figure("red", "share that reach red", Tally.RED, limits=(0, 1)),
    Figure("collapse", "share that collapse", Tally.COLLAPSE, limits=(0, 1)),
)


@dataclass(frozen=True)
class Check:
    cohort: Cohort
    figure: Figure
    games: int
    observed: float
    predicted: float
    deviation: float
    limit: float

    @property
    def distance(self) -> float:
        return abs(self.observed - self.predicted) / self.deviation

    @property
    def is_misfit(self) -> bool:
        return self.distance > self.limit

    @property
    def ends(self) -> tuple[float, float]:
        reach, (least, most) = self.limit * self.deviation, self.figure.limits
        return max(self.predicted - reach, least), min(self.predicted + reach, most)


def check(cohorts: Sequence[Cohort], replicas: Floats) -> list[Check]:
    """`replicas` are the tallies of simulated logs, of shape (logs, cohorts, tallies)."""
    cases = [
        (cohort, figure, games, figure.of(replicas[:, index]))
        for index, cohort in enumerate(cohorts)
        for figure in FIGURES
        if (games := int(counts(cohort.sheet)[figure.tally])) > (figure.squared is not None)
    ]
    if not cases:
        return []
    values = np.column_stack([simulated for *_, simulated in cases])
    # One game's worth is added, or a figure that hardly varies would fail on a single odd game.
    deviations = np.hypot(values.std(axis=0), [0.5 / games for _, _, games, _ in cases])
    predicted = values.mean(axis=0)
    limit = float(np.quantile((np.abs(values - predicted) / deviations).max(axis=1), LEVEL))
    return [
        Check(cohort, figure, games, float(figure.of(means(cohort.sheet))), mean, deviation, limit)
        for (cohort, figure, games, _), mean, deviation in zip(
            cases, predicted.tolist(), deviations.tolist(), strict=True
        )
    ]
