"""What the games of one scenario say."""

from collections.abc import Callable
from dataclasses import dataclass

from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.histogram import STEPS_PER_UNIT, Histogram
from paletti_sim.stats.intervals import Estimate, mean_interval, share_interval
from paletti_sim.stats.metrics import (
    Metric,
    metrics_for,
    neutral_share,
    player_wins,
    seat_margin,
    seat_wins,
)
from paletti_sim.stats.moments import Moments, unit_counts
from paletti_sim.stats.verdicts import Fairness, judge_fairness, seat_gap
from paletti_sim.store.results import Results


@dataclass(frozen=True)
class Split:
    """How wins, or neutral moves, are shared out. The intervals hold together."""

    counts: tuple[int, ...]  # from seat or player 1 on
    shares: tuple[Estimate, ...] | None  # None, like the gap, if there was nothing to share
    gap: Estimate | None
    fair_share: float
    margin: float
    verdict: Fairness

    @property
    def total(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class Summary:
    """In its methods, `claims` and `tables` say how many such results are to hold together."""

    scenario: Scenario
    margin_percent: float
    metrics: dict[str, Metric]
    moments: dict[str, Moments]
    histograms: dict[str, Histogram]

    @property
    def games(self) -> int:
        """Games played, counting every rotation."""
        return round(self.moments["no_winner"].denominator)

    @property
    def decided(self) -> int:
        return self.games - self.count("no_winner")

    def count(self, key: str) -> int:
        """A metric's numerator, such as the number of games that nobody won."""
        return round(self.moments[key].numerator)

    def estimate(self, key: str, claims: int = 1) -> Estimate | None:
        """None if the metric's denominator is empty."""
        return estimate_metric(self.metrics[key], self.moments[key], claims)

    def seats(self, tables: int = 1) -> Split:
        """Each seat's share of decided games."""
        return self._split(seat_wins, tables)

    def players(self, tables: int = 1) -> Split:
        """The same for each entry of `scenario.seats`, followed through the rotations."""
        return self._split(player_wins if self.scenario.rotate else seat_wins, tables)

    def neutral_duty(self, tables: int = 1) -> Split:
        """Each seat's share of the neutral moves. For three players only."""
        return self._split(neutral_share, tables)

    def _split(self, metric_of: Callable[[int, float], Metric], tables: int) -> Split:
        players = self.scenario.players
        margin = seat_margin(players, self.margin_percent)
        moments = [self.moments[metric_of(seat, margin).key] for seat in range(1, players + 1)]
        claims = tables * seat_claims(players)
        shares = None
        if moments[0].denominator:
            shares = tuple(share_interval(seat, claims) for seat in moments)
        gap = seat_gap(shares) if shares else None
        counts = tuple(round(seat.numerator) for seat in moments)
        return Split(counts, shares, gap, 1 / players, margin, judge_fairness(gap, margin))


def seat_claims(players: int) -> int:
    """With two seats, one's share settles the other's."""
    return 1 if players == 2 else players


def estimate_metric(metric: Metric, moments: Moments, claims: int) -> Estimate | None:
    if not moments.denominator:
        return None
    if metric.is_share:
        return share_interval(moments, claims)
    return mean_interval(moments, claims, metric.leap)


def summarise(results: Results, name: str) -> Summary:
    """Tallies every metric and histogram of a scenario in one pass."""
    scenario, margin_percent = results.scenario(name), results.manifest.margin_percent
    metrics = metrics_for(scenario, margin_percent)
    moments = {key: Moments() for key in metrics}
    histograms = {column: Histogram(column) for column in STEPS_PER_UNIT}
    for rows in results.blocks(name):
        for key, counts in zip(metrics, unit_counts(rows, metrics.values()), strict=True):
            moments[key].add(counts)
        for histogram in histograms.values():
            histogram.add(rows)
    return Summary(scenario, margin_percent, metrics, moments, histograms)
