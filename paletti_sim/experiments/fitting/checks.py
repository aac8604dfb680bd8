"""The posterior predictive check: does the log look like logs that the fitted model writes?

Each figure's distance from its predicted mean is measured in predicted standard deviations. The
limit is the largest distance, over all figures, that 99% of the simulated logs stay within. So it
allows for the number of figures and for how they move together.

Small tables each allow much, so the figures are also pooled over the tables of a kind of hands.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.experiments.fitting.design import Cohort
from paletti_sim.experiments.fitting.tallies import RED, Tally, counts, means, pooled, spread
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


@dataclass(frozen=True, eq=False)
class Pool:
    """The logged games of one kind of hands, whatever the number of players."""

    hands: str
    sheet: Floats
    players: None = None

    @property
    def label(self) -> str:
        return f"All player counts, {self.hands}"


@dataclass(frozen=True)
class Check:
    cohort: Cohort | Pool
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
        (cohort, figure, games, figure.of(simulated))
        for cohort, simulated, figures in _subjects(cohorts, replicas)
        for figure in figures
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


def _subjects(
    cohorts: Sequence[Cohort], replicas: Floats
) -> Iterator[tuple[Cohort | Pool, Floats, Sequence[Figure]]]:
    """Each table and each pool, with its simulated tallies and the figures to check."""
    for hands in dict.fromkeys(cohort.hands for cohort in cohorts):
        own = [index for index, cohort in enumerate(cohorts) if cohort.hands == hands]
        yield from ((cohorts[index], replicas[:, index], FIGURES) for index in own)
        sheets = [cohorts[index].sheet for index in own]
        games = np.array([counts(sheet) for sheet in sheets])
        # A figure that only one table has would be checked twice.
        shared = [figure for figure in FIGURES if np.count_nonzero(games[:, figure.tally]) > 1]
        yield Pool(hands, np.concatenate(sheets)), pooled(replicas[:, own], games), shared
