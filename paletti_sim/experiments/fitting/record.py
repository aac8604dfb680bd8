"""What a fit found, from its folder alone."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from paletti_sim.experiments.fitting.checks import Check, check
from paletti_sim.experiments.fitting.design import Design
from paletti_sim.experiments.fitting.posterior import ENDS, Posterior
from paletti_sim.experiments.fitting.priors import Prior, real_keys, rounded
from paletti_sim.scenario.calibration import Calibration
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.intervals import CONFIDENCE
from paletti_sim.stats.moments import Floats
from paletti_sim.store.results import Results

POSTERIOR, REPLICAS = "posterior", "replicas"
# An interval that keeps more of its prior's width than this is hardly narrower.
UNINFORMED_WIDTH = 0.7
STRONG_CORRELATION = 0.6
# One that keeps less than this is known well, whatever it is correlated with.
_PINNED_WIDTH = 0.08
# A posterior presses on an edge if it has this much of its weight in that tenth of the prior.
_EDGE, _PRESSING = 0.1, 0.4


@dataclass(frozen=True, eq=False)
class Parameter:
    """One fitted key. Widths are measured in quantiles of its prior."""

    prior: Prior
    quantiles: Floats
    written: float

    @property
    def key(self) -> str:
        return self.prior.key

    @property
    def estimate(self) -> tuple[float, ...]:
        """The median and the two ends of the interval."""
        return tuple(self.prior.value_at(np.quantile(self.quantiles, (0.5, *ENDS))).tolist())

    @property
    def width(self) -> float:
        return float(np.ptp(np.quantile(self.quantiles, ENDS))) / CONFIDENCE

    @property
    def is_informed(self) -> bool:
        return self.width <= UNINFORMED_WIDTH

    @property
    def edge(self) -> Literal["lower", "upper"] | None:
        if np.mean(self.quantiles < _EDGE) > _PRESSING:
            return "lower"
        return "upper" if np.mean(self.quantiles > 1 - _EDGE) > _PRESSING else None


@dataclass(frozen=True)
class Pair:
    first: Parameter
    second: Parameter
    correlation: float

    @property
    def is_confounded(self) -> bool:
        is_open = min(self.first.width, self.second.width) > _PINNED_WIDTH
        return is_open and abs(self.correlation) >= STRONG_CORRELATION


@dataclass(frozen=True, eq=False)
class Fit:
    results: Results
    design: Design
    posterior: Posterior
    replicas: Floats

    @cached_property
    def parameters(self) -> list[Parameter]:
        sample, chosen = self.posterior.sample, self.posterior.chosen
        return [
            Parameter(
                prior, np.array(sample[key]), rounded(float(prior.value_at(np.array(chosen[key]))))
            )
            for key, prior in self.design.fitted.items()
        ]

    @cached_property
    def pairs(self) -> list[Pair]:
        """Of the parameters that were fitted together, the hardest to tell apart first."""
        by_key = {each.key: each for each in self.parameters if each.quantiles.std() > 0}
        pairs = [
            Pair(one, other, float(np.corrcoef(one.quantiles, other.quantiles)[0, 1]))
            for part in self.design.parts
            for one, other in combinations(
                [by_key[prior.key] for prior in part.priors if prior.key in by_key], 2
            )
        ]
        return sorted(pairs, key=lambda pair: (not pair.is_confounded, -abs(pair.correlation)))

    @cached_property
    def checks(self) -> list[Check]:
        return check(self.design.cohorts, self.replicas)

    @property
    def misfits(self) -> list[Check]:
        """The worst first."""
        return sorted((c for c in self.checks if c.is_misfit), key=lambda c: -c.distance)

    @property
    def start(self) -> Scenario:
        return self.results.scenario(self.design.cohorts[0].assumed)

    @property
    def settings(self) -> dict[str, float]:
        """The fitted values under the keys of a scenario."""
        return self._settings({each.key: each.written for each in self.parameters})

    @property
    def calibration(self) -> Calibration:
        lows, highs = (
            self._settings({each.key: each.estimate[end] for each in self.parameters})
            for end in (1, 2)
        )
        values = self.settings
        loose = {each.key: each.written for each in self.parameters if not each.is_informed}
        return Calibration(
            games=len(self.design.log),
            simulated=self.design.simulated,
            reproduced=not self.misfits,
            intervals={
                key: (min(lows[key], value), max(highs[key], value))
                for key, value in values.items()
            },
            values=values,
            uninformed=tuple(self._settings(loose)),
        )

    @property
    def is_played(self) -> bool:
        """Whether the fitted tables have games."""
        return all(cohort.fitted in self.results.scenarios for cohort in self.design.cohorts)

    def _settings(self, values: dict[str, float]) -> dict[str, float]:
        settings = real_keys(values, self.start, self.design.paced)
        return {key: rounded(value) for key, value in settings.items()}


def read_fit(results: Results) -> Fit | None:
    """None until the fit and its check are both stored."""
    design = Design.of(results.manifest)
    posterior, replicas = results.ledger.read(POSTERIOR), results.ledger.read(REPLICAS)
    if posterior is None or replicas is None:
        return None
    return Fit(results, design, Posterior.model_validate(posterior), np.array(replicas["tallies"]))
