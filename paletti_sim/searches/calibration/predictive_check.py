"""The posterior predictive check: does the log look like logs that the fitted model writes?

Each figure's distance from its predicted mean is measured in predicted standard deviations. The
limit is the largest distance, over all figures, that 99% of the simulated logs stay within. So it
allows for the number of figures and for how they move together.

Small tables each allow much, so the figures are also pooled over the tables of a kind of hands.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.searches.calibration.design import Cohort
from paletti_sim.searches.calibration.sheets import RED, Mean, counts, means, pooled, spread

CHECK_LEVEL = 0.99


@dataclass(frozen=True)
class CheckedFigure:
    """A mean of the sheets, or a standard deviation if `squared` is given."""

    key: str
    average: Mean
    squared: Mean | None = None
    limits: tuple[float, float] = (0, np.inf)

    @property
    def is_share(self) -> bool:
        return self.limits == (0, 1)

    def of(self, averages: Floats) -> Floats:
        if self.squared is None:
            return averages[..., self.average]
        return spread(averages, self.average, self.squared)


CHECKED_FIGURES = (
    CheckedFigure("minutes", Mean.MINUTES),
    CheckedFigure("turns", Mean.TURNS),
    CheckedFigure("turns_spread", Mean.TURNS, Mean.TURNS_SQUARED),
    CheckedFigure("top_floor", Mean.FLOOR, limits=(1, RED)),
    CheckedFigure("red", Mean.RED, limits=(0, 1)),
    CheckedFigure("collapse", Mean.COLLAPSE, limits=(0, 1)),
    CheckedFigure("aborts", Mean.ABORTS),
)


@dataclass(frozen=True, eq=False)
class Pool:
    """The logged games of one kind of hands, whatever the number of players."""

    hands: str
    sheet: Floats
    players: None = None


@dataclass(frozen=True)
class PredictiveCheck:
    cohort: Cohort | Pool
    figure: CheckedFigure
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


def check_log(cohorts: Sequence[Cohort], replicas: Floats) -> list[PredictiveCheck]:
    """Check the log against the means of simulated ones, of shape (logs, cohorts, means)."""
    cases = [
        (cohort, figure, games, figure.of(simulated))
        for cohort, simulated, figures in _subjects(cohorts, replicas)
        for figure in figures
        if (games := int(counts(cohort.sheet)[figure.average])) > (figure.squared is not None)
    ]
    if not cases:
        return []
    values = np.column_stack([simulated for *_, simulated in cases])
    # One game's worth is added, or a figure that hardly varies would fail on a single odd game.
    deviations = np.hypot(values.std(axis=0), [0.5 / games for _, _, games, _ in cases])
    predicted = values.mean(axis=0)
    limit = float(np.quantile((np.abs(values - predicted) / deviations).max(axis=1), CHECK_LEVEL))
    return [
        PredictiveCheck(
            cohort, figure, games, float(figure.of(means(cohort.sheet))), mean, deviation, limit
        )
        for (cohort, figure, games, _), mean, deviation in zip(
            cases, predicted.tolist(), deviations.tolist(), strict=True
        )
    ]


def _subjects(
    cohorts: Sequence[Cohort], replicas: Floats
) -> Iterator[tuple[Cohort | Pool, Floats, Sequence[CheckedFigure]]]:
    """Yield each table and each pool, with its simulated averages and the figures to check_log."""
    figures = [each for each in CHECKED_FIGURES if each.average < replicas.shape[-1]]
    for hands in dict.fromkeys(cohort.hands for cohort in cohorts):
        own = [index for index, cohort in enumerate(cohorts) if cohort.hands == hands]
        yield from ((cohorts[index], replicas[:, index], figures) for index in own)
        sheets = [cohorts[index].sheet for index in own]
        games = np.array([counts(sheet) for sheet in sheets])
        # A figure that only one table has would be checked twice.
        shared = [figure for figure in figures if np.count_nonzero(games[:, figure.average]) > 1]
        yield Pool(hands, np.concatenate(sheets)), pooled(replicas[:, own], games), shared
