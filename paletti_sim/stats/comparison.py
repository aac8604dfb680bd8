"""What a variant changes, from games paired with the baseline's on the same seeds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from paletti_sim.stats.intervals import FEW_PAIRS, Estimate, difference_interval, share_interval
from paletti_sim.stats.metrics import Metric, metrics_for, seat_margin, seat_wins
from paletti_sim.stats.moments import Floats, Moments, PairedMoments, unit_counts
from paletti_sim.stats.summary import estimate_metric, seat_claims
from paletti_sim.stats.verdicts import Effect, judge_effect, seat_gap_change
from paletti_sim.store.parquet import Rows
from paletti_sim.store.results import Results


@dataclass(frozen=True)
class Difference:
    """One metric, variant minus baseline. An estimate is None if a denominator is empty."""

    metric: Metric
    baseline: Estimate | None
    variant: Estimate | None
    change: Estimate | None
    changed_pairs: int  # game indices in which this metric differed
    variance_saved: float | None  # by pairing, as a share of what separate seeds would give
    verdict: Effect

    @property
    def is_bound(self) -> bool:
        """Whether so few pairs changed that `change` has a bound around zero for its interval."""
        return self.changed_pairs < FEW_PAIRS


@dataclass(frozen=True)
class GapChange:
    change: Estimate | None
    margin: float
    verdict: Effect


@dataclass(frozen=True)
class Comparison:
    """In its methods, `claims` and `tables` say how many such results are to hold together."""

    players: int | None  # None if the two differ, and then no metric is about seats
    margin_percent: float
    metrics: dict[str, Metric]
    moments: dict[str, PairedMoments]
    changes: Moments

    @property
    def games(self) -> int:
        """The variant's games, counting every rotation."""
        return round(self.changes.denominator)

    @property
    def games_changed(self) -> int:
        """Those whose events or winner are not the baseline's."""
        return round(self.changes.numerator)

    def share_changed(self, claims: int = 1) -> Estimate:
        return share_interval(self.changes, claims)

    def difference(self, key: str, claims: int = 1) -> Difference:
        metric, pair = self.metrics[key], self.moments[key]
        baseline = estimate_metric(metric, pair.baseline, claims)
        variant = estimate_metric(metric, pair.variant, claims)
        change = saved = None
        if baseline and variant:
            change = difference_interval(pair, is_share=metric.is_share, claims=claims)
            if pair.unpaired_variance:
                saved = 1 - pair.variance / pair.unpaired_variance
        verdict = judge_effect(change, metric.margin)
        return Difference(metric, baseline, variant, change, pair.changed, saved, verdict)

    def differences(self, keys: Iterable[str] | None = None, tables: int = 1) -> list[Difference]:
        """Those of `keys` that apply to both scenarios (by default all), holding together."""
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
        pairs = [self.moments[key] for key in keys]
        change = None
        if pairs[0].baseline.denominator and pairs[0].variant.denominator:
            change = seat_gap_change(
                [share_interval(pair.baseline, claims) for pair in pairs],
                [share_interval(pair.variant, claims) for pair in pairs],
                [difference_interval(pair, is_share=True, claims=claims) for pair in pairs],
            )
        return GapChange(change, margin, judge_effect(change, margin))


def compare(results: Results, baseline: str, variant: str) -> Comparison:
    """Tallies, in one pass, every metric that means the same in both scenarios."""
    first, second = results.scenario(baseline), results.scenario(variant)
    players = first.players if first.players == second.players else None
    margin_percent = results.manifest.margin_percent
    in_second = metrics_for(second, margin_percent)
    metrics = {
        key: metric
        for key, metric in metrics_for(first, margin_percent).items()
        if key in in_second and (players is not None or not metric.by_seat)
    }
    moments, changes = {key: PairedMoments() for key in metrics}, Moments()
    for before, after in zip(results.blocks(baseline), results.blocks(variant), strict=True):
        changes.add(_changed_games(before, after))
        counts = unit_counts(before, metrics.values()), unit_counts(after, metrics.values())
        for pair, counts_before, counts_after in zip(moments.values(), *counts, strict=True):
            pair.add(counts_before, counts_after)
    return Comparison(players, margin_percent, metrics, moments, changes)


def _changed_games(before: Rows, after: Rows) -> Floats:
    """For each unit, how many of the variant's games changed, and how many it has."""
    shared = min(before.shape[1], after.shape[1])
    same = np.ones((len(after), shared), dtype=bool)
    # The same events can have another winner, under `first_holder_topples`.
    for column in ("players", "trace", "winner"):
        same &= before[column][:, :shared] == after[column][:, :shared]
    games = np.full(len(after), after.shape[1], dtype=np.float64)
    return np.array([games - same.sum(axis=1), games])
