"""The result of a fit: each assumption's posterior, and how well the model then matches the log."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from paletti_sim.estimate.intervals import CONFIDENCE, normal_reach
from paletti_sim.estimate.tally import Floats
from paletti_sim.experiments.plan import Result
from paletti_sim.scenario.calibration import Calibration
from paletti_sim.scenario.model import Scenario
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.posterior import (
    ENDS,
    LOOSE_WIDTH,
    Posterior,
    shared_pace_error,
    width_of,
)
from paletti_sim.searches.calibration.predictive_check import PredictiveCheck, check_log
from paletti_sim.searches.calibration.priors import PACE, Prior, real_keys, rounded

STRONG_CORRELATION = 0.6
# An interval that keeps less of its width than this is known well, whatever it is correlated with.
_PINNED_WIDTH = 0.08
# A posterior presses on an edge if it has this much of its weight in that tenth of the prior.
_EDGE, _PRESSING = 0.1, 0.4
# Each kind of hands is checked on its own, and with fewer games than this almost any passes.
FEW_GAMES = 10
# Over the root of a sample's size, about three times the spread between seeds: of a width, a
# correlation or an edge's weight, and of a check's distance as a share of its limit.
_POSTERIOR_NOISE, _CHECK_NOISE = 3, 6


class FitVerdict(StrEnum):
    FITTED = "Fitted"
    PARTLY = "Partly fitted"
    TOO_LITTLE = "Too little"
    MISFIT = "Not to be trusted"


class CheckVerdict(StrEnum):
    REPRODUCED = "Reproduced"
    BARELY_TESTED = "Barely tested"
    MISFIT = "Not reproduced"


@dataclass(frozen=True, eq=False)
class Parameter:
    """One fitted key. Widths are measured in quantiles of its prior."""

    prior: Prior
    quantiles: Floats
    written: float
    error: float = 0  # a standard error that the sample leaves out

    @property
    def key(self) -> str:
        return self.prior.key

    @property
    def estimate(self) -> tuple[float, ...]:
        """The median and the two ends of the interval."""
        return tuple(self.prior.value_at(self._marks).tolist())

    @property
    def _marks(self) -> Floats:
        marks = np.quantile(self.quantiles, (0.5, *ENDS))
        reach = np.hypot(marks - marks[0], normal_reach(1) * self.error)
        return np.clip(marks[0] + reach * (0, -1, 1), 0, 1) if self.error else marks

    @property
    def width(self) -> float:
        return float(np.ptp(self._marks)) / CONFIDENCE

    @property
    def is_informed(self) -> bool:
        return width_of(self.quantiles) <= LOOSE_WIDTH

    @property
    def edge_weights(self) -> tuple[float, float]:
        return float(np.mean(self.quantiles < _EDGE)), float(np.mean(self.quantiles > 1 - _EDGE))

    @property
    def edge(self) -> Literal["lower", "upper"] | None:
        lower, upper = self.edge_weights
        return "lower" if lower > _PRESSING else "upper" if upper > _PRESSING else None


@dataclass(frozen=True)
class ParameterPair:
    first: Parameter
    second: Parameter
    correlation: float

    @property
    def is_confounded(self) -> bool:
        return self.is_confounded_within(0)

    def is_confounded_within(self, slack: float) -> bool:
        width = min(width_of(self.first.quantiles), width_of(self.second.quantiles))
        is_open = width * (1 + slack) > _PINNED_WIDTH
        return is_open and abs(self.correlation) + slack >= STRONG_CORRELATION


@dataclass(frozen=True, eq=False)
class Fit(Result):
    """A fit. `start` is the first logged table as assumed, and `replicas` the check's logs."""

    start: Scenario
    design: FitDesign
    posterior: Posterior
    replicas: Floats
    is_played: bool = False  # whether the fitted tables are

    @cached_property
    def parameters(self) -> list[Parameter]:
        priors, sample = self.design.fitted, self.posterior.sample
        written = {
            key: rounded(float(priors[key].value_at(np.array(at))))
            for key, at in self.posterior.chosen.items()
        }
        errors = {PACE: shared_pace_error(self.design)}
        return [
            Parameter(
                prior, np.array(sample[key]), written.get(key, prior.assumed), errors.get(key, 0)
            )
            for key, prior in priors.items()
        ]

    @property
    def loose(self) -> list[Parameter]:
        return [each for each in self.parameters if not each.is_informed]

    @cached_property
    def pairs(self) -> list[ParameterPair]:
        """Pairs of parameters that were fitted together, the hardest to tell apart first."""
        by_key = {each.key: each for each in self.parameters if each.quantiles.std() > 0}
        pairs = [
            ParameterPair(one, other, float(np.corrcoef(one.quantiles, other.quantiles)[0, 1]))
            for part in self.design.parts
            for one, other in combinations(
                [by_key[prior.key] for prior in part.priors if prior.key in by_key], 2
            )
        ]
        return sorted(pairs, key=lambda pair: (not pair.is_confounded, -abs(pair.correlation)))

    @cached_property
    def checks(self) -> list[PredictiveCheck]:
        return check_log(self.design.cohorts, self.replicas)

    @property
    def misfits(self) -> list[PredictiveCheck]:
        """The checks that failed, the worst first."""
        return sorted((c for c in self.checks if c.is_misfit), key=lambda c: -c.distance)

    @property
    def has_doubts(self) -> bool:
        """Whether a pair is confounded, a value presses on an edge, or the paces differ."""
        is_confounded = any(pair.is_confounded for pair in self.pairs)
        return is_confounded or any(p.edge for p in self.parameters) or self.posterior.paces_differ

    @property
    def verdict(self) -> FitVerdict:
        if self.misfits:
            return FitVerdict.MISFIT
        if len(self.loose) == len(self.parameters):
            return FitVerdict.TOO_LITTLE
        return FitVerdict.PARTLY if self.loose or self.has_doubts else FitVerdict.FITTED

    @property
    def is_check_firm(self) -> bool:
        """Whether the check passes or fails by more than another seed could move it."""
        worst = max((each.distance / each.limit for each in self.checks if each.limit), default=0)
        return bool(abs(worst - 1) > _CHECK_NOISE / len(self.replicas) ** 0.5)

    @property
    def is_firm(self) -> bool:
        """Whether another seed too would find a misfit, or a fit with no doubt at all."""
        if self.misfits or not self.is_check_firm:
            return self.is_check_firm
        slack = _POSTERIOR_NOISE / len(self.parameters[0].quantiles) ** 0.5
        return not (
            self.posterior.paces_nearly_differ
            or any(width_of(each.quantiles) + slack > LOOSE_WIDTH for each in self.parameters)
            or any(max(each.edge_weights) + slack > _PRESSING for each in self.parameters)
            or any(pair.is_confounded_within(slack) for pair in self.pairs)
        )

    @property
    def most_games(self) -> int:
        """The logged games of the commonest kind of hands."""
        return max(sum(len(cohort.sheet) for cohort in part.cohorts) for part in self.design.parts)

    @property
    def check_verdict(self) -> CheckVerdict:
        if self.misfits:
            return CheckVerdict.MISFIT
        is_weak = self.most_games < FEW_GAMES or len(self.checks) < 2  # One is simply fitted.
        return CheckVerdict.BARELY_TESTED if is_weak else CheckVerdict.REPRODUCED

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
        loose = {each.key: each.written for each in self.loose}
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
    def is_finished(self) -> bool:
        return self.is_played

    def _settings(self, values: dict[str, float]) -> dict[str, float]:
        moved = {key: value for key, value in values.items() if key in self.posterior.chosen}
        settings = real_keys(moved, self.start, self.design.paced)
        return {key: rounded(value) for key, value in settings.items()}
