"""One posterior for the whole log, from the reference table of each kind of hands."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from paletti_sim.experiments.fitting import tallies
from paletti_sim.experiments.fitting.design import Part
from paletti_sim.experiments.fitting.priors import PACE, PACE_PRIOR
from paletti_sim.experiments.fitting.rejection import Reference, within_prior
from paletti_sim.experiments.fitting.tallies import Tally
from paletti_sim.scenario.fields import Section
from paletti_sim.stats.intervals import CONFIDENCE
from paletti_sim.stats.moments import Floats

Sample = dict[str, Floats]
ENDS = ((1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2)
# The pace acts almost linearly, so adjustment corrects for it and rejection need hardly try.
_PACE_WEIGHT = 0.25
# A point is well within a sample if its neighbours are as near as those of this share of draws.
_WELL_WITHIN = 0.8
_NEIGHBOURS = 10
_TINY = 1e-9


class Posterior(Section):
    """In quantiles of the priors. The values at one index of `sample` belong together."""

    sample: dict[str, list[float]]
    chosen: dict[str, float]
    paces_differ: bool

    @classmethod
    def of_parts(cls, samples: Sequence[Sample]) -> Self:
        size = min(len(values) for sample in samples for values in sample.values())
        samples = [{key: own[:size] for key, own in each.items()} for each in samples if each]
        paces = [sample[PACE] for sample in samples if PACE in sample]
        ends = np.array([np.quantile(pace, ENDS) for pace in paces]).reshape(-1, 2)
        differ = bool(paces and ends[:, 0].max() > ends[:, 1].min())
        if len(paces) > 1:
            # Consensus Monte Carlo: the precision-weighted mean of independent draws.
            pace = np.average(paces, axis=0, weights=1 / (np.var(paces, axis=1) + _TINY))
            samples = [_at_pace(sample, pace, is_shared=not differ) for sample in samples]
        picks = [central(sample) for sample in samples]
        chosen = {key: value for pick in picks for key, value in pick.items()}
        if paces:
            chosen[PACE] = float(np.mean([pick[PACE] for pick in picks if PACE in pick]))
        merged = {key: own.round(5).tolist() for each in samples for key, own in each.items()}
        return cls(sample=merged, chosen=chosen, paces_differ=differ)


class Fitter:
    """Fits any log of one make-up. `simulated` has the shape (logs, cohorts, tallies)."""

    def __init__(self, part: Part, quantiles: Floats, simulated: Floats) -> None:
        self.part, self.keys = part, [prior.key for prior in part.priors]
        weights = np.array([_PACE_WEIGHT if key == PACE else 1 for key in self.keys])
        self._reference = Reference(quantiles, self._summaries(simulated), weights)
        self._usual_unevenness = float(self._unevenness(simulated).mean())

    def fit(self, observed: Floats, seed: int) -> Sample:
        drawn = self._reference.posterior(self._summaries(observed))
        rng = np.random.default_rng(seed)
        sample = dict(zip(self.keys, rng.permutation(drawn).T, strict=True))
        if PACE in sample:
            noise = self._pace_error(observed) * rng.standard_normal(len(drawn))
            sample[PACE] = within_prior(sample[PACE] + noise)
        return sample

    def _summaries(self, by_cohort: Floats) -> Floats:
        pooled = tallies.pooled(by_cohort, self.part.counts)
        return tallies.summaries(pooled, with_tempo=PACE in self.keys)

    def _unevenness(self, by_cohort: Floats) -> Floats:
        pooled = tallies.pooled(by_cohort, self.part.counts)
        return tallies.spread(pooled, Tally.LOG_TEMPO, Tally.LOG_TEMPO_SQUARED) ** 2

    def _pace_error(self, observed: Floats) -> float:
        """Real games differ in tempo more than the model's do, which blurs their mean."""
        excess = max(float(self._unevenness(observed)) - self._usual_unevenness, 0)
        games = self.part.counts[:, Tally.LOG_TEMPO].sum()
        return math.sqrt(excess / max(games - 1, 1)) / math.log(PACE_PRIOR.high / PACE_PRIOR.low)


def central(sample: Sample) -> dict[str, float]:
    """The medians, if together they lie well within the sample. On a curved ridge they do not,
    and then it is the nearest draw that does.
    """
    draws = np.column_stack(list(sample.values()))
    points = np.vstack([np.median(draws, axis=0), draws])
    covariance = np.atleast_2d(np.cov(draws.T)) + _TINY * np.eye(len(sample))
    whitened = np.linalg.solve(np.linalg.cholesky(covariance), points.T).T
    distances = np.linalg.norm(whitened[:, np.newaxis] - whitened, axis=-1)
    loneliness = np.sort(distances, axis=1)[:, _NEIGHBOURS]
    dense = np.flatnonzero(loneliness <= np.quantile(loneliness, _WELL_WITHIN))
    return dict(zip(sample, points[dense[distances[0, dense].argmin()]].tolist(), strict=True))


def _at_pace(sample: Sample, pace: Floats, *, is_shared: bool) -> Sample:
    """A pace that the kinds of hands share also tells each how long its games were in turns."""
    if PACE not in sample:
        return sample
    own, moved = sample[PACE], dict(sample)
    for key in sample if is_shared else ():
        slope = np.cov(sample[key], own)[0, 1] / (own.var(ddof=1) + _TINY)
        moved[key] = within_prior(sample[key] + slope * (pace - own))
    return moved | {PACE: pace}
