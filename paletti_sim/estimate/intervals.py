"""Intervals from tallies. As many as `comparisons` of them hold together (Bonferroni).

Shares get Clopper-Pearson intervals, on an effective number of trials where games come in
clusters. Means and paired differences get t intervals. Every variance taken from the sample is
raised by z^2 imagined units, each one step from the estimate. That fades in a large sample; in one
that shows no spread at all, it leaves the rule of three rather than a width of zero.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from scipy.special import betaincinv, ndtri, stdtrit

from paletti_sim.estimate.tally import Tally

CONFIDENCE = 0.95
# With fewer changed pairs than this, their spread is too poorly known to build an interval on.
FEW_PAIRS = 30
# With fewer units than this, a skewed count may not yet have shown its long tail.
FEW_UNITS = 100


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)

    def __add__(self, number: float) -> "Estimate":
        return Estimate(self.value + number, self.low + number, self.high + number)

    def __sub__(self, number: float) -> "Estimate":
        return self + -number


def tail(comparisons: int) -> float:
    """The chance that each end of each interval is allowed to be wrong."""
    return (1 - CONFIDENCE) / comparisons / 2


def binomial_interval(share: float, trials: float, comparisons: int = 1) -> Estimate:
    hits, misses = share * trials, (1 - share) * trials
    low = float(betaincinv(hits, misses + 1, tail(comparisons))) if share > 0 else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - tail(comparisons))) if share < 1 else 1.0
    return Estimate(share, low, high)


def share_interval(tally: Tally, comparisons: int = 1) -> Estimate:
    share = tally.ratio
    # At worst the games of a unit all go the same way, and count as one.
    trials = tally.denominator / tally.cluster
    variance = tally.variance() + (normal_reach(comparisons) / trials) ** 2
    trials = max(trials, share * (1 - share) / variance)
    return binomial_interval(share, trials, comparisons)


def mean_interval(tally: Tally, comparisons: int = 1, leap: float = 1) -> Estimate:
    """Estimate a mean that is never negative. A game may be `leap` away though none yet was."""
    mean = tally.ratio
    # One unit has no spread to show: take it to be as large as the value itself.
    variance = tally.variance() if tally.units > 1 else mean**2
    unseen = (float(tally.largest[0]) + tally.cluster) * (1 - tally.units / FEW_UNITS)
    step = max(_step(tally), max(leap * tally.cluster, unseen) / tally.denominator)
    half_width = _half_width(variance, step, tally.units, comparisons)
    return Estimate(mean, max(0.0, mean - half_width), mean + half_width)


def difference_interval(pair: Tally, *, is_share: bool, comparisons: int = 1) -> Estimate:
    """Estimate the second ratio of a pair minus the first."""
    baseline, variant = pair.parts()
    difference = variant.ratio - baseline.ratio
    if pair.changed < FEW_PAIRS:
        high = _largest_difference(pair, is_share, comparisons)
        low = -high
    else:
        step = max(_step(baseline), _step(variant))
        half_width = _half_width(pair.variance((-1, 1)), step, pair.units, comparisons)
        low, high = difference - half_width, difference + half_width
    if is_share:
        low, high = max(low, -1.0), min(high, 1.0)
    return Estimate(difference, low, high)


def sum_interval(
    shares: Sequence[tuple[Tally, float]], variance: float, comparisons: int = 1
) -> Estimate:
    """A weighted sum of shares from the same units, given the variance of that sum."""
    total = sum(weight * tally.ratio for tally, weight in shares)
    added = [(tally, weight) for tally, weight in shares if weight > 0]
    taken = [(tally, -weight) for tally, weight in shares if weight < 0]
    # One surprising unit may move every share on one side at once.
    step = max(sum(size * _step(tally) for tally, size in side) for side in (added, taken))
    half_width = _half_width(variance, step, shares[0][0].units, comparisons)
    least, most = -sum(size for _, size in taken), sum(size for _, size in added)
    return Estimate(
        total, max(float(least), total - half_width), min(float(most), total + half_width)
    )


def _largest_difference(pair: Tally, is_share: bool, comparisons: int) -> float:
    """Bound a difference as if all the pairs that may change did so one way, and by the most."""
    units, sides = pair.units, pair.parts()
    changed = binomial_interval(pair.changed / units, units, comparisons).high * units
    size = max(float(side.largest.max()) for side in sides)
    bound = changed * size / min(side.denominator for side in sides)
    if is_share:
        return bound
    # A handful of games has not shown how large a value can be, but each mean has its own limits.
    before, after = (mean_interval(side, 2 * comparisons) for side in sides)
    unseen = max(after.high - before.low, before.high - after.low)
    return max(bound, unseen) if units < FEW_PAIRS else bound


def _step(tally: Tally) -> float:
    """How far one surprising unit moves the ratio: rare counts may come in bursts."""
    burst = tally.variance() / tally.ratio if tally.ratio else 0.0
    return max(tally.cluster / tally.denominator, burst)


def _half_width(variance: float, step: float, units: int, comparisons: int) -> float:
    freedom = max(1, units - 1)
    t = float(stdtrit(freedom, 1 - tail(comparisons)))
    return t * sqrt(variance * units / freedom + (normal_reach(comparisons) * step) ** 2)


def normal_reach(comparisons: int) -> float:
    """Standard errors to either end of a normal interval."""
    return float(ndtri(1 - tail(comparisons)))
