"""The tally: sums that add up over blocks of games, and are all that an interval needs.

The sampling unit is a game index with all its rotations. Every figure is a ratio: each unit adds
`a` to its numerator and `b` to its denominator, and the estimate is R = sum(a) / sum(b). A tally
holds several ratios from the same units, with the cross-products of all their counts, so that any
weighted sum of them has a variance by the delta method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass
class Tally:
    """The arrays hold the first ratio's `a` and `b`, then the second's, and so on."""

    units: int
    sums: Floats
    products: Floats
    largest: Floats
    changed: int = 0  # units whose counts differ between the first ratio and the last

    @classmethod
    def empty(cls, ratios: int = 1) -> Self:
        size = 2 * ratios
        return cls(0, np.zeros(size), np.zeros((size, size)), np.zeros(size))

    def add(self, *counts: Floats) -> None:
        """Add a block of units: for each ratio, a row of `a` and a row of `b`."""
        rows = np.concatenate(counts)
        self.units += rows.shape[1]
        self.sums += rows.sum(axis=1)
        # Not `@`: the last digits of a BLAS product can depend on how many threads it uses.
        self.products += np.einsum("in,jn->ij", rows, rows)
        self.largest = np.maximum(self.largest, rows.max(axis=1))
        if len(counts) > 1:
            self.changed += int(np.count_nonzero((counts[0] != counts[-1]).any(axis=0)))

    def parts(self) -> list["Tally"]:
        """Split it into a tally for each ratio."""
        slices = (slice(at, at + 2) for at in range(0, len(self.sums), 2))
        return [
            Tally(self.units, self.sums[s], self.products[s, s], self.largest[s]) for s in slices
        ]

    def variance(self, weights: Sequence[float] = (1,)) -> float:
        """Return the variance of a weighted sum of the ratios. One of weight 0 may be empty."""
        numerators, denominators = self.sums.reshape(-1, 2).T
        denominators = np.where(np.equal(weights, 0), 1, denominators)
        slopes = np.column_stack([1 / denominators, -numerators / denominators / denominators])
        gradient = (slopes * np.reshape(weights, (-1, 1))).ravel()
        return max(0.0, float(gradient @ np.einsum("ij,j->i", self.products, gradient)))

    # The rest describe a tally of one ratio.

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
        """How much of the denominator comes together in a typical unit: 1 if games come singly.

        Weighted games add less than 1 each, but the next one may always add a whole game.
        """
        return max(1.0, float(self.products[1, 1]) / self.denominator)


@dataclass
class WorldTally:
    """A tally of games in several worlds, which also keeps each world's units and sums."""

    whole: Tally
    units: Floats
    sums: Floats

    @classmethod
    def empty(cls, worlds: int, columns: int) -> Self:
        """The first column is no ratio: it has each unit's world."""
        whole = Tally.empty(columns - 1)
        return cls(whole, np.zeros(worlds), np.zeros((worlds, len(whole.sums))))

    def add(self, *counts: Floats) -> None:
        places, size = counts[0].astype(np.intp) - 1, len(self.units)
        self.whole.add(*counts[1:])
        self.units += np.bincount(places, minlength=size)
        rows = (row for ratio in counts[1:] for row in ratio)
        self.sums += np.column_stack([np.bincount(places, row, size) for row in rows])

    def covariance(self) -> Floats:
        """Give that of the whole tally's ratios, leaving out how the worlds truly differ."""
        whole, played = self.whole, self.units > 0
        slopes = np.zeros((len(whole.sums) // 2, len(whole.sums)))
        for place, part in enumerate(whole.parts()):
            slopes[place, 2 * place : 2 * place + 2] = np.array([1, -part.ratio]) / part.denominator
        scatter: Floats = slopes @ whole.products @ slopes.T
        totals, freedom = self.sums[played] @ slopes.T, whole.units - int(played.sum())
        if freedom < played.sum():  # With hardly more units than worlds, all of it may be noise.
            return scatter
        within: Floats = scatter - totals.T @ (totals / self.units[played, None])
        return within * whole.units / freedom
