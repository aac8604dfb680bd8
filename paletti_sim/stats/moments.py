"""Tallies that add up over blocks of games, and are all that an interval needs.

The sampling unit is a game index with all its rotations. Each unit adds `a` to a metric's
numerator and `b` to its denominator; the estimate is R = sum(a) / sum(b), and a unit's residual is
a - R b.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paletti_sim.stats.metrics import DENOMINATORS, Metric
from paletti_sim.store.parquet import Rows

Floats = NDArray[np.float64]


def unit_counts(rows: Rows, metrics: Iterable[Metric]) -> Iterator[Floats]:
    """For each metric, the `a` and the `b` of every unit in a block, as two rows."""
    denominators = {kind: _by_unit(count(rows)) for kind, count in DENOMINATORS.items()}
    for metric in metrics:
        yield np.array([_by_unit(metric.count(rows)), denominators[metric.denominator]])


def _by_unit(counts: NDArray[Any]) -> Floats:
    # Rotations first: NumPy is slow to sum many short rows.
    totals: Floats = np.ascontiguousarray(counts.T, dtype=np.float64).sum(axis=0)
    return totals


def cross_products(left: Floats, right: Floats) -> Floats:
    # Not `@`: the last digits of a BLAS product can depend on how many threads it uses.
    products: Floats = np.einsum("in,jn->ij", left, right)
    return products


@dataclass
class Moments:
    """One metric in one scenario."""

    units: int = 0
    sums: Floats = field(default_factory=lambda: np.zeros(2))
    products: Floats = field(default_factory=lambda: np.zeros((2, 2)))
    largest: Floats = field(default_factory=lambda: np.zeros(2))

    def add(self, counts: Floats) -> None:
        self.units += counts.shape[1]
        self.sums += counts.sum(axis=1)
        self.products += cross_products(counts, counts)
        self.largest = np.maximum(self.largest, counts.max(axis=1))

    @property
    def numerator(self) -> float:
        return float(self.sums[0])

    @property
    def denominator(self) -> float:
        return float(self.sums[1])

    @property
    def ratio(self) -> float:
        return self.numerator / self.denominator

    @property
    def cluster(self) -> float:
        """How much of the denominator comes together in a typical unit: 1 if games come singly."""
        return float(self.products[1, 1]) / self.denominator

    @property
    def gradient(self) -> Floats:
        """How the ratio moves with a unit's `a` and `b`."""
        return np.array([1 / self.denominator, -self.ratio / self.denominator])

    @property
    def variance(self) -> float:
        """Of the ratio, by the delta method."""
        return max(0.0, float(self.gradient @ self.products @ self.gradient))


@dataclass
class PairedMoments:
    """One metric in two scenarios, unit by unit."""

    baseline: Moments = field(default_factory=Moments)
    variant: Moments = field(default_factory=Moments)
    products: Floats = field(default_factory=lambda: np.zeros((2, 2)))
    changed: int = 0  # units whose `a` or `b` differs between the two

    def add(self, baseline: Floats, variant: Floats) -> None:
        self.baseline.add(baseline)
        self.variant.add(variant)
        self.products += cross_products(baseline, variant)
        self.changed += int(np.count_nonzero((baseline != variant).any(axis=0)))

    @property
    def unpaired_variance(self) -> float:
        """What the variance of the difference would be on separate seeds."""
        return self.baseline.variance + self.variant.variance

    @property
    def variance(self) -> float:
        """Of the difference between the two ratios, by the delta method."""
        covariance = float(self.baseline.gradient @ self.products @ self.variant.gradient)
        return max(0.0, self.unpaired_variance - 2 * covariance)
