"""A claim's figures, from games that its scenarios played on the same seeds."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from paletti_sim.experiments.sensitivity.claims import Claim, Figure, Reading
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import DEFAULT_MARGIN_PERCENT
from paletti_sim.stats.metrics import metrics_for
from paletti_sim.stats.moments import Floats, cross_products, unit_counts
from paletti_sim.store.parquet import Rows

# A figure that hardly varied must not seem exact, so its error is at least what this many
# surprising games would move it. Adding them instead would hide the spread between points.
_FEWEST_STEPS = 3
_DIGITS = 6


def measure(
    claim: Claim, scenarios: Mapping[str, Scenario], blocks: Iterable[Mapping[str, Rows]]
) -> tuple[Reading, ...]:
    """A block has the same game indices of each of the claim's scenarios."""
    keys: dict[str, dict[str, None]] = {name: {} for name in claim.scenario_names}
    for name, key, _ in (term for figure in claim.figures for term in figure.terms):
        keys[name][key] = None
    metrics = {name: metrics_for(scenarios[name], DEFAULT_MARGIN_PERCENT) for name in keys}
    tallies = [_Tally(figure) for figure in claim.figures]
    for block in blocks:
        counts = {
            name: dict(
                zip(own, unit_counts(block[name], map(metrics[name].__getitem__, own)), strict=True)
            )
            for name, own in keys.items()
        }
        for tally in tallies:
            tally.add(np.concatenate([counts[name][key] for name, key, _ in tally.terms]))
    return tuple(tally.reading() for tally in tallies)


class _Tally:
    """Each term's numerator and denominator, and their cross-products for the delta method."""

    def __init__(self, figure: Figure) -> None:
        self.terms, self.offset = figure.terms, figure.offset
        self.sums = np.zeros(2 * len(self.terms))
        self.products = np.zeros((len(self.sums),) * 2)

    def add(self, counts: Floats) -> None:
        self.sums += counts.sum(axis=1)
        self.products += cross_products(counts, counts)

    def reading(self) -> Reading:
        numerators, denominators = self.sums.reshape(-1, 2).T
        if not denominators.all():
            return None
        weights, ratios = np.array([term[2] for term in self.terms]), numerators / denominators
        gradient = np.column_stack([weights, -weights * ratios]) / denominators[:, None]
        variance = float(np.einsum("i,ij,j", gradient.ravel(), self.products, gradient.ravel()))
        step = float(np.max(np.abs(weights) * self.products.diagonal()[1::2] / denominators**2))
        error = math.sqrt(max(variance, (_FEWEST_STEPS * step) ** 2))
        return _rounded(math.fsum(weights * ratios) + self.offset), _rounded(error)


def _rounded(number: float) -> float:
    return float(f"{number:.{_DIGITS}g}")
