"""Partial pooling: what many noisy figures, one from each world, say of the true ones.

A world's true figure is what its kind of players would lead one to expect, plus a part of its own.
The size of those own parts is unknown, and is learnt from how much more the worlds differ than
their games' noise explains. Its prior is even in ratio, down to an eighth of the noise. A flat one
would take a few games' noise for worlds that differ, and so for seats that are unfair in each.
"""

import zlib

import numpy as np

from paletti_sim.estimate.tally import Floats

_SPREADS_TRIED = 48
_WORLDS_FOR_EACH_COLUMN = 4


def draw_truths(
    observed: Floats, noise: Floats, scales: Floats, design: Floats, draws: int
) -> Floats:
    """Draw the true figures from their posterior, as an array of (draws, worlds, figures).

    The covariance of a world's row of `observed` is its scale times `noise`, and a world with
    nothing to count has an infinite scale. The first column of `design` is all ones.
    """
    seen = np.isfinite(scales)
    columns = design.shape[1]
    is_few = seen.sum() < _WORLDS_FOR_EACH_COLUMN * columns
    if is_few or np.linalg.matrix_rank(design[seen]) < columns:
        design = design[:, :1]
    root, centre = np.linalg.cholesky(noise), observed[seen].mean(axis=0)
    whitened = np.where(seen[:, None], observed - centre, 0) @ np.linalg.inv(root).T
    spreads, effects, precisions = _fit(whitened[seen], scales[seen], design[seen], draws // 2)

    # The same games give the same draws, whatever the scenario is called.
    dice = np.random.default_rng(zlib.crc32(whitened.astype(np.float32).tobytes()))
    own = spreads[:, None, None] ** 2
    trust = own / (own + scales[:, None])
    expected = (1 - trust) * (design @ effects) + trust * whitened
    slips = np.linalg.cholesky(np.linalg.inv(precisions)) @ dice.standard_normal(effects.shape)
    errors = (1 - trust) * (design @ slips)
    errors += np.sqrt(own * (1 - trust)) * dice.standard_normal(expected.shape)
    # Each error comes with its opposite, so the draws' mean has no noise of its own.
    truths: Floats = np.concatenate([expected + errors, expected - errors]) @ root.T + centre
    return truths


def _fit(
    whitened: Floats, scales: Floats, design: Floats, draws: int
) -> tuple[Floats, Floats, Floats]:
    """Draw spreads, and give the design's effects under each, with their precisions."""
    widest = 4 * np.sqrt(np.mean(whitened**2) + np.median(scales))
    edges = np.sinh(np.linspace(0, np.arcsinh(8 * widest), _SPREADS_TRIED + 1)) / 8
    spreads = (edges[1:] + edges[:-1]) / 2
    weights = 1 / (spreads[:, None] ** 2 + scales)
    weighted = weights[:, None, :] * design.T
    precisions, totals = weighted @ design, weighted @ whitened
    effects = np.linalg.solve(precisions, totals)
    left = weights @ (whitened**2).sum(axis=1) - (effects * totals).sum(axis=(1, 2))
    sizes = np.log(weights).sum(axis=1) - np.linalg.slogdet(precisions)[1]
    likelihoods = (whitened.shape[1] * sizes - left) / 2
    mass = np.cumsum(np.exp(likelihoods - likelihoods.max()))
    chosen = np.searchsorted(mass, mass[-1] * (np.arange(draws) + 0.5) / draws)
    return spreads[chosen], effects[chosen], precisions[chosen]
