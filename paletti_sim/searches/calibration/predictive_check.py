"""The posterior predictive check: does the log look like logs that the fitted model writes?

Each figure's distance from its predicted mean is measured in predicted standard deviations. The
limit is the largest distance, over all figures, that 99% of the simulated logs stay within. So it
allows for the number of figures and for how they move together.

Small tables each allow much, so the figures are also pooled over tables with the same hands.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.scenario.fields import Section
from paletti_sim.searches.calibration.design import Cohort, companies
from paletti_sim.searches.calibration.sheets import RED, Mean, counts, means, pooled, spread

CHECK_LEVEL = 0.99


class _Figure(NamedTuple):
    """A mean of the sheets, or a standard deviation if `squared` is given, or a share `among`."""

    average: Mean
    squared: Mean | None = None
    least: float = 0
    most: float = np.inf
    among: Mean | None = None

    def of(self, averages: Floats) -> Floats:
        if self.among is not None:
            part, whole = averages[..., self.average], averages[..., self.among]
            # A simulated log in which no tower fell counts as a usual one.
            usual = np.full_like(part, part.sum() / (whole.sum() or 1))
            return np.asarray(np.divide(part, whole, out=usual, where=whole > 0))
        if self.squared is None:
            return averages[..., self.average]
        return spread(averages, self.average, self.squared)


_FIGURES = {
    "minutes": _Figure(Mean.MINUTES),
    "turns": _Figure(Mean.TURNS),
    "turns_spread": _Figure(Mean.TURNS, Mean.TURNS_SQUARED),
    "top_floor": _Figure(Mean.FLOOR, least=1, most=RED),
    "red": _Figure(Mean.RED, most=1),
    "collapse": _Figure(Mean.COLLAPSE, most=1),
    "aborts": _Figure(Mean.ABORTS),
    "culprit": _Figure(Mean.TOPPLED_BY_WATCHED, most=1, among=Mean.TOPPLED),
}


class Check(Section):
    """One figure of one table, or of a pool of all the tables of some hands, without `players`."""

    players: int | None
    hands: str
    figure: str
    games: int
    observed: float
    predicted: float
    low: float
    high: float
    distance: float  # from the prediction, as a share of the limit

    @property
    def misfit(self) -> bool:
        return self.distance > 1

    @property
    def unit(self) -> Literal["share", "number"]:
        return "share" if _FIGURES[self.figure].most == 1 else "number"


class _Logged(NamedTuple):
    """What a check is about, and that figure in each of the simulated logs."""

    players: int | None
    hands: str
    figure: str
    games: int
    observed: float
    simulated: Floats


def check_log(cohorts: Sequence[Cohort], replicas: Floats) -> list[Check]:
    """Check the log against the means of simulated ones, of shape (logs, cohorts, means)."""
    if not (logged := list(_tables_and_pools(cohorts, replicas))):
        return []
    values = np.column_stack([each.simulated for each in logged])
    # One game's worth is added, or a figure that hardly varies would fail on a single odd game.
    deviations = np.hypot(values.std(axis=0), [0.5 / each.games for each in logged])
    predicted = values.mean(axis=0)
    limit = np.quantile((np.abs(values - predicted) / deviations).max(axis=1), CHECK_LEVEL)
    return [
        Check(
            players=each.players,
            hands=each.hands,
            figure=each.figure,
            games=each.games,
            observed=each.observed,
            predicted=mean,
            low=max(mean - reach, _FIGURES[each.figure].least),
            high=min(mean + reach, _FIGURES[each.figure].most),
            # If no simulated log differs from the others, the limit is 0.
            distance=round(abs(each.observed - mean), 9) / max(reach, 1e-12),
        )
        for each, mean, reach in zip(logged, predicted, limit * deviations, strict=True)
    ]


def _tables_and_pools(cohorts: Sequence[Cohort], replicas: Floats) -> Iterator[_Logged]:
    for hands, own in companies(cohorts).items():
        for index in own:
            cohort = cohorts[index]
            yield from _logged(cohort.players, cohort.hands, cohort.sheet, replicas[:, index])
        sheets = [cohorts[index].sheet for index in own]
        games = np.array([counts(sheet) for sheet in sheets])
        for each in _logged(None, hands, np.concatenate(sheets), pooled(replicas[:, own], games)):
            # A figure that only one table has would be checked twice.
            if np.count_nonzero(games[:, _FIGURES[each.figure].average]) > 1:
                yield each


def _logged(players: int | None, hands: str, sheet: Floats, simulated: Floats) -> Iterator[_Logged]:
    """Yield the figures that a sheet has. A spread takes two games."""
    games, observed = counts(sheet), means(sheet)
    for key, figure in _FIGURES.items():
        if figure.average < len(games) and games[figure.average] > (figure.squared is not None):
            share = 1 if figure.among is None else observed[figure.among]
            if size := round(games[figure.average] * share):
                own = float(figure.of(observed)), figure.of(simulated)
                yield _Logged(players, hands, key, size, *own)
