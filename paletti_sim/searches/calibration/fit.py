"""What a fit found, as the tables that its folder stores, and the scenarios that follow."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Literal

import numpy as np

from paletti_sim.estimate.intervals import CONFIDENCE, normal_reach
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.status import Status
from paletti_sim.scenario.calibration import Calibration
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.posterior import (
    ENDS,
    LOOSE_WIDTH,
    Posterior,
    shared_pace_error,
    width_of,
)
from paletti_sim.searches.calibration.predictive_check import Check, check_log
from paletti_sim.searches.calibration.priors import (
    PACE,
    Prior,
    real_keys,
    rounded,
    with_settings,
)
from paletti_sim.searches.findings import SearchRecord
from paletti_sim.store.manifest import Manifest

_STRONG_CORRELATION = 0.6
# An interval that keeps less of its width than this is known well, whatever it is correlated with.
_PINNED_WIDTH = 0.08
# A posterior presses on an edge if it has this much of its weight in that tenth of the prior.
_EDGE, _PRESSING = 0.1, 0.4
# Over the root of a sample's size, about three times the spread between seeds: of a width, a
# correlation or an edge's weight, and of a check's distance as a share of its limit.
_POSTERIOR_NOISE, _CHECK_NOISE = 3, 6


class Parameter(Section):
    """One fitted key. `chosen` is None where the assumed value stays."""

    prior: Prior
    median: float
    low: float
    high: float
    width: float  # of that interval, as a share of the prior's, in quantiles of the prior
    chosen: float | None
    informed: bool
    edge: Literal["lower", "upper"] | None

    @property
    def written(self) -> float:
        return self.prior.assumed if self.chosen is None else self.chosen


class Confounded(Section):
    """Two parameters of which one can make up for the other."""

    keys: tuple[str, str]
    correlation: float


class Fit(SearchRecord):
    parameters: dict[str, Parameter]
    confounded: list[Confounded]  # the hardest to tell apart first
    checks: list[Check]
    replicas: int  # the fresh logs behind those checks
    paces_differ: bool
    is_check_firm: bool  # whether another seed too would pass the check, or fail it
    is_firm: bool  # whether it too would find a misfit, or a fit with no doubt at all

    @property
    def loose(self) -> list[Parameter]:
        return [each for each in self.parameters.values() if not each.informed]

    @property
    def misfits(self) -> list[Check]:
        """The checks that failed, the worst first."""
        return sorted((each for each in self.checks if each.misfit), key=lambda c: -c.distance)

    @property
    def status(self) -> Status:
        """A fit is open if it pins nothing down, and borderline if it leaves any doubt."""
        if self.misfits:
            return Status.MISSED
        if len(self.loose) == len(self.parameters):
            return Status.OPEN
        presses = any(each.edge for each in self.parameters.values())
        has_doubts = self.loose or self.confounded or presses or self.paces_differ
        return Status.BORDERLINE if has_doubts else Status.MET


def tabulate(design: FitDesign, posterior: Posterior, replicas: Floats) -> Fit:
    """Sum up a posterior, and the means of the fresh logs that were played at its draws."""
    sample = {key: np.array(posterior.sample[key]) for key in design.fitted}
    checks = check_log(design.cohorts, replicas)
    worst = max((each.distance for each in checks), default=0)
    is_check_firm = abs(worst - 1) > _CHECK_NOISE / len(replicas) ** 0.5
    slack = _POSTERIOR_NOISE / min(map(len, sample.values())) ** 0.5
    is_close = (
        posterior.paces_nearly_differ
        or any(width_of(own) + slack > LOOSE_WIDTH or _edge(own, slack) for own in sample.values())
        or any(_confounded(design, sample, slack))
    )
    return Fit(
        parameters=parameters_of(design, posterior),
        confounded=sorted(_confounded(design, sample), key=lambda pair: -abs(pair.correlation)),
        checks=checks,
        replicas=len(replicas),
        paces_differ=posterior.paces_differ,
        is_check_firm=is_check_firm,
        is_firm=is_check_firm and (worst > 1 or not is_close),
        is_finished=True,
    )


def parameters_of(design: FitDesign, posterior: Posterior) -> dict[str, Parameter]:
    found = {}
    for key, prior in design.fitted.items():
        quantiles, chosen = np.array(posterior.sample[key]), posterior.chosen.get(key)
        marks = np.quantile(quantiles, (0.5, *ENDS))
        if key == PACE and (error := shared_pace_error(design)):
            reach = np.hypot(marks - marks[0], normal_reach(1) * error)
            marks = np.clip(marks[0] + reach * (0, -1, 1), 0, 1)
        median, low, high = prior.value_at(marks).tolist()
        found[key] = Parameter(
            prior=prior,
            median=median,
            low=low,
            high=high,
            width=float(np.ptp(marks)) / CONFIDENCE,
            chosen=None if chosen is None else rounded(float(prior.value_at(np.array(chosen)))),
            informed=width_of(quantiles) <= LOOSE_WIDTH,
            edge=_edge(quantiles),
        )
    return found


def fitted_tables(fit: Fit, design: FitDesign, manifest: Manifest) -> dict[str, Scenario]:
    """Give each logged table the chosen values, and the record of where they came from."""
    start = manifest.scenarios[design.cohorts[0].assumed]
    moved = {key: each for key, each in fit.parameters.items() if each.chosen is not None}

    def settings(figure: str) -> dict[str, float]:
        own = {key: getattr(each, figure) for key, each in moved.items()}
        return {key: rounded(v) for key, v in real_keys(own, start, design.paced).items()}

    values, lows, highs = map(settings, ("written", "low", "high"))
    record = Calibration(
        games=len(design.log),
        simulated=design.simulated,
        reproduced=not fit.misfits,
        intervals={key: (min(lows[key], v), max(highs[key], v)) for key, v in values.items()},
        values=values,
    )
    return {
        each.fitted: with_settings(manifest.scenarios[each.assumed], values).model_copy(
            update={"calibration": record}
        )
        for each in design.cohorts
    }


def _edge(quantiles: Floats, slack: float = 0) -> Literal["lower", "upper"] | None:
    if np.mean(quantiles < _EDGE) + slack > _PRESSING:
        return "lower"
    return "upper" if np.mean(quantiles > 1 - _EDGE) + slack > _PRESSING else None


def _confounded(
    design: FitDesign, sample: Mapping[str, Floats], slack: float = 0
) -> Iterator[Confounded]:
    """Look among the parameters that were fitted together. A `slack` finds close calls too."""
    for part in design.parts:
        keys = [p.key for p in part.priors if width_of(sample[p.key]) * (1 + slack) > _PINNED_WIDTH]
        for one, other in combinations(keys, 2):
            correlation = float(np.corrcoef(sample[one], sample[other])[0, 1])
            if abs(correlation) + slack >= _STRONG_CORRELATION:
                yield Confounded(keys=(one, other), correlation=correlation)
