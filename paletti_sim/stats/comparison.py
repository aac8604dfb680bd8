"""What a variant changes, from games paired with the baseline's on the same seeds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from paletti_sim.estimate.estimator import estimate_metric
from paletti_sim.estimate.intervals import Estimate, difference_interval, share_interval
from paletti_sim.estimate.metrics import Metric, metrics_for, seat_margin, seat_wins, unit_counts
from paletti_sim.estimate.tally import Floats, Tally
from paletti_sim.judge.gaps import seat_gap_change
from paletti_sim.stats.findings import Effect
from paletti_sim.stats.summary import seat_claims
from paletti_sim.stats.verdicts import judge_effect
from paletti_sim.store.columns import Rows
from paletti_sim.store.stored_games import StoredGames


@dataclass(frozen=True)
class Difference:
    """One metric, variant minus baseline. An estimate is None if a denominator is empty."""

    metric: Metric
    baseline: Estimate | None
    variant: Estimate | None
    change: Estimate | None
    variance_saved: float | None  # by pairing, as a share of what separate seeds would give
    verdict: Effect

    @property
    def size(self) -> float:
        """The change in margins, which lets minutes be ranked against shares."""
        return abs(self.change.value) / self.metric.margin if self.change else 0.0


@dataclass(frozen=True)
class GapChange:
    change: Estimate | None
    margin: float
    verdict: Effect


@dataclass(frozen=True)
class Comparison:
    """Two scenarios' tallies. `claims` and `tables` say how many results are to hold together."""

    players: int | None  # None if the two differ, and then no metric is about seats
    margin_percent: float
    metrics: dict[str, Metric]
    tallies: dict[str, Tally]
    changes: Tally

    @property
    def games(self) -> int:
        """The variant's games, counting every rotation."""
        return round(self.changes.denominator)

    @property
    def games_changed(self) -> int:
        """The number of games whose events or winner are not the baseline's."""
        return round(self.changes.numerator)

    def share_changed(self, claims: int = 1) -> Estimate:
        return share_interval(self.changes, claims)

    def difference(self, key: str, claims: int = 1) -> Difference:
        metric, pair = self.metrics[key], self.tallies[key]
        sides = pair.parts()
        baseline, variant = (estimate_metric(metric, side, claims) for side in sides)
        change = saved = None
        if baseline and variant:
            change = difference_interval(pair, is_share=metric.is_share, comparisons=claims)
            if unpaired := sum(side.variance() for side in sides):
                saved = 1 - pair.variance((-1, 1)) / unpaired
        verdict = judge_effect(change, metric.margin)
        return Difference(metric, baseline, variant, change, saved, verdict)

    def differences(self, keys: Iterable[str] | None = None, tables: int = 1) -> list[Difference]:
        """Estimate those of `keys` that both scenarios have (by default all), to hold together."""
        wanted = [key for key in (self.metrics if keys is None else keys) if key in self.metrics]
        return [self.difference(key, tables * len(wanted)) for key in wanted]

    def gap_change(self, tables: int = 1) -> GapChange | None:
        """Bounds on the change of the seat gap; None across player counts."""
        if self.players is None:
            return None
        margin = seat_margin(self.players, self.margin_percent)
        # Each seat has three intervals that must hold: before, after and the difference.
        claims = 3 * tables * seat_claims(self.players)
        keys = [seat_wins(seat, margin).key for seat in range(1, self.players + 1)]
        pairs = [self.tallies[key] for key in keys]
        change = None
        before, after = zip(*(pair.parts() for pair in pairs), strict=True)
        if before[0].denominator and after[0].denominator:
            change = seat_gap_change(
                [share_interval(seat, claims) for seat in before],
                [share_interval(seat, claims) for seat in after],
                [difference_interval(pair, is_share=True, comparisons=claims) for pair in pairs],
            )
        return GapChange(change, margin, judge_effect(change, margin))


def compare(stored: StoredGames, baseline: str, variant: str) -> Comparison:
    """Tallies, in one pass, every metric that means the same in both scenarios."""
    first, second = stored.scenario(baseline), stored.scenario(variant)
    players = first.players if first.players == second.players else None
    margin_percent = stored.manifest.margin_percent
    in_second = metrics_for(second, margin_percent, stored.manifest.missing_columns)
    metrics = {
        key: metric
        for key, metric in metrics_for(first, margin_percent).items()
        if key in in_second and (players is not None or not metric.family)
    }
    blocks = zip(stored.blocks(baseline), stored.blocks(variant), strict=True)
    return Comparison(players, margin_percent, metrics, *tally_pairs(blocks, metrics))


def tally_pairs(
    blocks: Iterable[tuple[Rows, Rows]],
    metrics: Mapping[str, Metric],
    after_metrics: Mapping[str, Metric] | None = None,
) -> tuple[dict[str, Tally], Tally]:
    """Tally each metric in paired blocks of games, and the share of games that changed.

    `after_metrics` has the same keys, where the second side counts them in another way.
    """
    tallies, changes = {key: Tally.empty(2) for key in metrics}, Tally.empty()
    for before, after in blocks:
        changes.add(_changed_games(before, after))
        sides = (
            unit_counts(before, metrics.values()),
            unit_counts(after, (after_metrics or metrics).values()),
        )
        for pair, *counts in zip(tallies.values(), *sides, strict=True):
            pair.add(*counts)
    return tallies, changes


def _changed_games(before: Rows, after: Rows) -> Floats:
    """For each unit, how many of the variant's games changed, and how many it has."""
    shared = min(before.shape[1], after.shape[1])
    same = np.ones((len(after), shared), dtype=bool)
    # The same events can have another winner, under `first_holder_topples`.
    for column in ("players", "trace", "winner"):
        same &= before[column][:, :shared] == after[column][:, :shared]
    games = np.full(len(after), after.shape[1], dtype=np.float64)
    return np.array([games - same.sum(axis=1), games])
