"""Approximate Bayesian computation: from a table of simulated logs to a posterior sample.

Parameters are quantiles of their priors throughout, so each is even on 0 to 1.

1. A quadratic regression over the whole table turns a log's summaries into one score for each
   parameter: its best guess at that parameter.
2. The simulated logs whose scores are nearest to the real log's are kept.
3. A linear regression among those moves each one's parameters by what its scores still differ.
"""

from collections.abc import Mapping
from itertools import combinations_with_replacement

import numpy as np

from paletti_sim.estimate.tally import Floats

Sample = dict[str, Floats]
KEPT = 300
_MOST_KEPT_SHARE = 0.2
# Too small to bias anything. It keeps summaries that repeat one another solvable.
_RIDGE = 1e-3
_CONSTANT = 1e-9
# A table with fewer rows than this for each term gets a linear regression.
_ROWS_A_TERM = 10
# So does one with more terms than this, which would fill the memory.
_MOST_TERMS = 600
_LEAST_SHRINKAGE = 0.5
# A point is well within a sample if its neighbours are as near as those of this share of draws.
_WELL_WITHIN = 0.8
_NEIGHBOURS = 10
TINY_VARIANCE = 1e-9


class ReferenceTable:
    """Simulated logs and their parameters. `weights` say how much each counts towards nearness."""

    def __init__(self, quantiles: Floats, summaries: Floats, weights: Floats) -> None:
        self.quantiles, self.weights = quantiles, weights
        self._varies = summaries.std(axis=0) > _CONSTANT
        self._summaries = summaries[:, self._varies]
        terms = self._terms(summaries)
        self._slopes, self._leverage = _regress(terms, quantiles)
        self._scores = terms @ self._slopes
        # The logs of one draw are neighbours, and must not all win a tie together.
        self._ties = np.random.default_rng(0).permutation(len(quantiles))

    def posterior(self, observed: Floats) -> Floats:
        """Sample the posterior of a log's summaries, in an array of shape (kept, parameters)."""
        score = self._terms(observed[np.newaxis])[0] @ self._slopes
        distances = np.linalg.norm((self._scores - score) * self.weights, axis=1)
        kept = min(KEPT, int(len(distances) * _MOST_KEPT_SHARE))
        nearest = np.lexsort((self._ties, distances.round(9)))[:kept]
        # A log unlike any simulated one is taken no further than the table reaches.
        offsets = self._scores[nearest] - score.clip(self._scores.min(0), self._scores.max(0))
        terms = np.column_stack([np.ones(kept), offsets])
        slopes, leverage = _regress(terms, self.quantiles[nearest])
        # Each regression leans towards the rows that it saw. This restores their full errors.
        shrinkage = ((1 - leverage) * (1 - self._leverage[nearest])).clip(_LEAST_SHRINKAGE)
        errors = (self.quantiles[nearest] - terms @ slopes) / shrinkage[:, np.newaxis]
        return within_prior(slopes[0] + errors)

    def _terms(self, summaries: Floats) -> Floats:
        table = self._summaries
        held = summaries[:, self._varies].clip(table.min(axis=0), table.max(axis=0))
        linear = np.column_stack([np.ones(len(held)), (held - table.mean(0)) / table.std(0)])
        pairs = list(combinations_with_replacement(linear.T, 2))
        if len(table) < _ROWS_A_TERM * len(pairs) or len(pairs) > _MOST_TERMS:
            return linear
        return np.column_stack([one * other for one, other in pairs])


def within_prior(quantiles: Floats) -> Floats:
    """Reflect whatever an adjustment pushed over an edge, so that it does not pile up there."""
    return np.asarray((1 - np.abs(1 - np.abs(quantiles))).clip(0, 1))


def given(sample: Sample, fixed: Mapping[str, float]) -> Sample:
    """Move the other parameters to where they would lie if these had the fixed values."""
    offsets = [own - fixed[key] for key, own in sample.items() if key in fixed]
    others = {key: own for key, own in sample.items() if key not in fixed}
    if not (offsets and others):
        return others
    terms = np.column_stack([np.ones(len(offsets[0])), *offsets])
    return {
        key: within_prior(own - terms[:, 1:] @ _regress(terms, own)[0][1:])
        for key, own in others.items()
    }


def central(sample: Sample) -> dict[str, float]:
    """Choose values that are plausible together: the medians, if they lie well within the sample.

    On a curved ridge they do not, and then it is the nearest draw that does.
    """
    draws = np.column_stack(list(sample.values()))
    points = np.vstack([np.median(draws, axis=0), draws])
    covariance = np.atleast_2d(np.cov(draws.T)) + TINY_VARIANCE * np.eye(len(sample))
    whitened = np.linalg.solve(np.linalg.cholesky(covariance), points.T).T
    distances = np.linalg.norm(whitened[:, np.newaxis] - whitened, axis=-1)
    loneliness = np.sort(distances, axis=1)[:, _NEIGHBOURS]
    dense = np.flatnonzero(loneliness <= np.quantile(loneliness, _WELL_WITHIN))
    return dict(zip(sample, points[dense[distances[0, dense].argmin()]].tolist(), strict=True))


def _regress(terms: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """Return the slopes, and each row's leverage."""
    solver = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T)
    return solver @ targets, np.einsum("ij,ji->i", terms, solver)
