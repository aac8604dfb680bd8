"""A response surface: a quadratic fitted to noisy trials, and the best step that it supports.

The fit is Bayesian ridge regression. A mirrored pair gives two observations: half its difference,
in which the luck of its shared seeds partly cancels, and its mean, which shows the curvature.
Points are in units of each weight's scale, and heights are shares from 0 to 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.estimate.tally import Floats

# How large a slope, a curvature and an interaction are expected to be before any trial.
SLOPE, CURVATURE, INTERACTION = 0.005, 0.002, 0.0004
# A quadratic holds only nearby: trials this far from the centre count a quarter.
MEMORY = 4.0
# Standard errors taken off a predicted gain, so that a step needs evidence.
CAUTION = 1.0
# Keeps a step in which no game differed from counting as infinitely precise.
LEAST_NOISE = 1e-3


@dataclass(frozen=True)
class Trials:
    """One step's mirrored pairs: points (pairs, 2, weights) and heights (pairs, 2)."""

    points: Floats
    heights: Floats


@dataclass(frozen=True)
class Surface:
    coefficients: Floats
    covariance: Floats

    def cautious_gain(self, step: Floats) -> tuple[float, Floats]:
        """Return what a step can be relied on to gain, and the gradient of that.

        The gradient is exact: differences would magnify the fit's last digits, which can depend
        on the number of cores, until a weight was rounded the other way.
        """
        terms, size = _terms(step), len(step)
        spread = np.einsum("ij,j->i", self.covariance, terms)
        error = np.sqrt(terms @ spread + 1e-12)
        by_term = self.coefficients - CAUTION * spread / error
        products = np.zeros((size, size))
        products[np.triu_indices(size)] = by_term[size:]
        gradient = by_term[:size] + (products + products.T) @ step
        return float(terms @ self.coefficients - CAUTION * error), gradient


def fit_surface(history: Sequence[Trials], centre: Floats) -> Surface:
    size = len(centre)
    first, second = np.triu_indices(size)
    prior = np.concatenate(
        [np.full(size, SLOPE), np.where(first == second, CURVATURE, INTERACTION)]
    )
    designs, observations = [], []
    for trials in history:
        offsets = trials.points - centre
        distance = np.linalg.norm(offsets.mean(axis=(0, 1)))
        relevance = (1 + (distance / MEMORY) ** 2) ** -2
        terms = _terms(offsets)
        for sign in (-1, 1):
            heights = _contrast(trials.heights, sign)
            # The spread includes what the surface explains, which errs on the safe side.
            weight = np.sqrt(relevance) / max(heights.std(), LEAST_NOISE)
            designs.append(weight * _contrast(terms, sign))
            observations.append(weight * heights)
    design = np.concatenate(designs)
    covariance = np.linalg.inv(np.diag(prior**-2) + design.T @ design)
    return Surface(covariance @ (design.T @ np.concatenate(observations)), covariance)


def best_step(surface: Surface, radius: float, lowest: Floats, highest: Floats) -> Floats:
    """Find the best step within the trust region and the limits; none, if none would gain."""
    from scipy.optimize import NonlinearConstraint, minimize  # Slow to load.

    def loss(step: Floats) -> tuple[float, Floats]:
        gain, gradient = surface.cautious_gain(step)
        return -100 * gain, -100 * gradient  # In points, which suit the solver's tolerance.

    slopes = surface.coefficients[: len(lowest)]
    uphill = np.clip(slopes * radius / 2 / (np.linalg.norm(slopes) or 1), lowest, highest)
    found = minimize(
        loss,
        uphill,
        method="SLSQP",
        jac=True,
        bounds=list(zip(lowest.tolist(), highest.tolist(), strict=True)),
        constraints=NonlinearConstraint(
            lambda step: np.square(step).sum(keepdims=True),
            -np.inf,
            radius**2,
            lambda step: 2 * step[None],
        ),
    )
    step: Floats = found.x
    return step if found.fun < 0 else np.zeros_like(step)


def _contrast(values: Floats, sign: int) -> Floats:
    """Take half of each pair's difference, or else its mean against that of the whole step."""
    halves: Floats = (values[:, 0] + sign * values[:, 1]) / 2
    return halves - halves.mean(axis=0) if sign > 0 else halves


def _terms(offsets: Floats) -> Floats:
    first, second = np.triu_indices(offsets.shape[-1])
    return np.concatenate([offsets, offsets[..., first] * offsets[..., second]], axis=-1)
