"""What the games of one scenario say."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from paletti_sim.estimate.estimator import estimate_metric
from paletti_sim.estimate.intervals import Estimate, share_interval
from paletti_sim.estimate.metrics import (
    Metric,
    metrics_for,
    neutral_share,
    player_wins,
    seat_margin,
    seat_wins,
    unit_counts,
)
from paletti_sim.estimate.tally import Tally
from paletti_sim.judge.gaps import seat_gap
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.histogram import STEPS_PER_UNIT, Histogram
from paletti_sim.stats.verdicts import judge_fairness
from paletti_sim.store.columns import FIRST_COLUMNS
from paletti_sim.store.stored_games import StoredGames

ROLES = ("first_holder", "culprit")


@dataclass(frozen=True)
class Split:
    """How wins, or neutral moves, are shared out. The intervals hold together."""

    counts: tuple[int, ...]  # from seat or player 1 on
    amounts: tuple[float, ...]  # what the shares are made of: the counts, or summed chances
    shares: tuple[Estimate, ...] | None  # None, like the gap, if there was nothing to share
    gap: Estimate | None
    fair_share: float
    margin: float
    verdict: Fairness

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def furthest(self) -> int:
        """The index of the share that is furthest from an even share; of two, the larger."""
        excess = [amount * len(self.amounts) - sum(self.amounts) for amount in self.amounts]
        return max(range(len(excess)), key=lambda index: (abs(excess[index]), excess[index]))

    @property
    def severity(self) -> tuple[bool, float]:
        """Orders splits by their gap against a fair share, with the proven ones above the rest."""
        return self.verdict is Fairness.UNFAIR, self.gap.value / self.fair_share if self.gap else -1


@dataclass(frozen=True)
class Summary:
    """One scenario's tallies. `claims` and `tables` say how many results are to hold together."""

    scenario: Scenario
    margin_percent: float
    metrics: dict[str, Metric]
    tallies: dict[str, Tally]
    histograms: dict[str, Histogram]
    real_wins: Counter[str] = field(default_factory=Counter)  # only where games are weighted
    player_margin_percent: float | None = None  # if unlike players have another than seats

    @property
    def games(self) -> int:
        """Games played, counting every rotation."""
        return round(self.tallies["no_winner"].denominator)

    @property
    def decided(self) -> int:
        return self.games - self.count("no_winner")

    def count(self, key: str) -> int:
        """A metric's numerator, such as the number of games that nobody won."""
        return self.real_wins.get(key, round(self.tallies[key].numerator))

    def estimate(self, key: str, claims: int = 1) -> Estimate | None:
        """Estimate a metric; None if its denominator is empty."""
        return estimate_metric(self.metrics[key], self.tallies[key], claims)

    def seats(self, tables: int = 1) -> Split:
        """Each seat's share of decided games. If unlike players keep them, it is the players'."""
        return self._split(seat_wins, tables, of_unlike=self.scenario.is_unrotated_mix)

    def players(self, tables: int = 1) -> Split:
        """The same for each entry of `scenario.seats`, followed through the rotations."""
        metric_of = player_wins if self.scenario.rotate else seat_wins
        return self._split(metric_of, tables, of_unlike=self.scenario.is_mixed)

    def neutral_duty(self, tables: int = 1) -> Split:
        """Each seat's share of the neutral moves. For three players only."""
        return self._split(neutral_share, tables)

    def _split(
        self, metric_of: Callable[[int, float], Metric], tables: int, *, of_unlike: bool = False
    ) -> Split:
        players, own = self.scenario.players, self.player_margin_percent if of_unlike else None
        margin = seat_margin(players, own or self.margin_percent)
        keys = [metric_of(seat, margin).key for seat in range(1, players + 1)]
        tallies = [self.tallies[key] for key in keys]
        return split_of(tallies, tuple(map(self.count, keys)), margin, tables)


def split_of(tallies: list[Tally], counts: tuple[int, ...], margin: float, tables: int) -> Split:
    claims, shares = tables * seat_claims(len(tallies)), None
    if tallies[0].denominator:
        shares = tuple(share_interval(seat, claims) for seat in tallies)
    gap, amounts = seat_gap(shares) if shares else None, tuple(seat.numerator for seat in tallies)
    return Split(
        counts, amounts, shares, gap, 1 / len(tallies), margin, judge_fairness(gap, margin)
    )


def share_roles(stored: StoredGames, name: str, tables: int) -> dict[str, Split]:
    """Share out among the seats who first takes the marker, and who topples the tower."""
    players = stored.scenario(name).players
    tallies = {role: [Tally.empty() for _ in range(players)] for role in ROLES}
    for rows in stored.blocks(name):
        for role, own in tallies.items():
            seats = [(rows[role] == seat).sum(axis=1) for seat in range(1, players + 1)]
            for tally, times in zip(own, seats, strict=True):
                tally.add(np.array([times, np.sum(seats, axis=0)], dtype=np.float64))
    margin = seat_margin(players, stored.manifest.margin_percent)
    return {
        role: split_of(own, tuple(round(t.numerator) for t in own), margin, tables * len(ROLES))
        for role, own in tallies.items()
    }


def seat_claims(players: int) -> int:
    """Count the intervals that a table's seats need. With two, one's share settles the other's."""
    return 1 if players == 2 else players


def summarise(stored: StoredGames, name: str) -> Summary:
    """Tallies every metric and histogram of a scenario in one pass."""
    scenario, margin_percent = stored.scenario(name), stored.manifest.margin_percent
    metrics = metrics_for(scenario, margin_percent, stored.manifest.missing_columns)
    tallies = {key: Tally.empty() for key in metrics}
    histograms = {column: Histogram(column) for column in STEPS_PER_UNIT}
    real_wins = Counter[str]()
    weighted = [each for each in metrics.values() if each.is_wins and stored.manifest.is_weighted]
    for rows in stored.blocks(name):
        for metric in weighted:
            real_wins[metric.key] += int(metric.count(rows[list(FIRST_COLUMNS)]).sum())
        for key, counts in zip(metrics, unit_counts(rows, metrics.values()), strict=True):
            tallies[key].add(counts)
        for histogram in histograms.values():
            histogram.add(rows)
    of_players = stored.manifest.player_margin_percent
    return Summary(scenario, margin_percent, metrics, tallies, histograms, real_wins, of_players)
