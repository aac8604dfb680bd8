"""One posterior for the whole log, from the reference table of each kind of hands."""

import math
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from paletti_sim.estimate.intervals import CONFIDENCE
from paletti_sim.estimate.tally import Floats
from paletti_sim.methods.approximate_bayes import (
    TINY_VARIANCE,
    ReferenceTable,
    Sample,
    central,
    given,
    within_prior,
)
from paletti_sim.scenario.fields import Section
from paletti_sim.searches.calibration import sheets
from paletti_sim.searches.calibration.design import FitDesign, HandsLog, companies
from paletti_sim.searches.calibration.priors import PACE, PACE_PRIOR
from paletti_sim.searches.calibration.sheets import Mean

ENDS = ((1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2)
# The pace acts almost linearly, so adjustment corrects for it and rejection need hardly try.
_PACE_WEIGHT = 0.25
# An interval that keeps more of its prior's width than this does not pin its key down.
LOOSE_WIDTH = 0.7
# Guesses: how far one evening's pace is from a group's usual one, and how many games share it.
EVENING_SPREAD = 0.2
GAMES_AN_EVENING = 3
_PACE_RANGE = math.log(PACE_PRIOR.high / PACE_PRIOR.low)


def width_of(quantiles: Floats) -> float:
    return float(np.ptp(np.quantile(quantiles, ENDS))) / CONFIDENCE


def shared_pace_error(design: FitDesign) -> float:
    """Give the error, in quantiles, of a log whose games share fewer evenings than a fit supposes.

    Games without a date may all be of one evening. Every game of an evening has the same error, so
    it widens the pace's interval and has no part in the check of the fit.
    """
    if not design.evenings:
        return 0
    timed = (part.counts[:, Mean.MINUTES].sum() for part in design.parts)
    supposed = sum(math.ceil(games / GAMES_AN_EVENING) for games in timed)
    shares = np.array(design.evenings) / sum(design.evenings)
    return EVENING_SPREAD * math.sqrt(max(shares @ shares - 1 / supposed, 0)) / _PACE_RANGE


class Posterior(Section):
    """A sample in quantiles of the priors. The values at one index of `sample` belong together.

    `chosen` has the values to write. A key that it lacks keeps its assumed value.
    """

    sample: dict[str, list[float]]
    chosen: dict[str, float]
    paces_differ: bool
    paces_nearly_differ: bool = False  # so that with another seed they might

    @classmethod
    def of_parts(cls, samples: Sequence[Sample], assumed: Mapping[str, float]) -> Self:
        """Merge the kinds of hands. A key that stays loose is held where it is `assumed`."""
        size = min(len(values) for sample in samples for values in sample.values())
        samples = [{key: own[:size] for key, own in each.items()} for each in samples if each]
        paces = [sample[PACE] for sample in samples if PACE in sample]
        differ, nearly = _are_apart(paces, ENDS), _are_apart(paces, (0.1, 0.9))
        if len(paces) > 1:
            # Consensus Monte Carlo: the precision-weighted mean of independent draws.
            pace = np.average(paces, axis=0, weights=1 / (np.var(paces, axis=1) + TINY_VARIANCE))
            samples = [_at_pace(sample, pace, is_shared=not differ) for sample in samples]
        merged = {key: own.round(5) for each in samples for key, own in each.items()}
        loose = {key: at for key, at in assumed.items() if width_of(merged[key]) > LOOSE_WIDTH}
        picks = [central(rest) for sample in samples if (rest := given(sample, loose))]
        chosen = {key: value for pick in picks for key, value in pick.items()}
        if PACE in chosen:
            chosen[PACE] = float(np.mean([pick[PACE] for pick in picks if PACE in pick]))
        lists = {key: own.tolist() for key, own in merged.items()}
        return cls(sample=lists, chosen=chosen, paces_differ=differ, paces_nearly_differ=nearly)


class Fitter:
    """Fits any log of one make-up. `simulated` has the shape (logs, cohorts, means)."""

    def __init__(self, part: HandsLog, quantiles: Floats, simulated: Floats) -> None:
        self.part, self.keys = part, [prior.key for prior in part.priors]
        weights = np.array([_PACE_WEIGHT if key == PACE else 1 for key in self.keys])
        self._reference = ReferenceTable(quantiles, self._summaries(simulated), weights)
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
        found = []
        for own in companies(self.part.cohorts).values():
            counts = self.part.counts[own]
            pooled = sheets.pooled(by_cohort[..., own, :], counts)
            found.append(sheets.summaries(pooled, with_tempo=PACE in self.keys))
            if counts[:, Mean.TOPPLED :].any() and self.part.observed[own, Mean.TOPPLED].any():
                found.append(sheets.blame(pooled, counts[:, Mean.TOPPLED].sum()))
        return np.concatenate(found, axis=-1)

    def _unevenness(self, by_cohort: Floats) -> Floats:
        pooled = sheets.pooled(by_cohort, self.part.counts)
        return sheets.spread(pooled, Mean.LOG_TEMPO, Mean.LOG_TEMPO_SQUARED) ** 2

    def _pace_error(self, observed: Floats) -> float:
        """Estimate the blur in the pace: real games are less even than the model's, and a short
        log cannot show how much its few evenings differ from others.
        """
        excess = max(float(self._unevenness(observed)) - self._usual_unevenness, 0)
        games, timed = self.part.counts[:, [Mean.LOG_TEMPO, Mean.MINUTES]].sum(axis=0)
        evenings = math.ceil(timed / GAMES_AN_EVENING)
        variance = excess / max(games - 1, 1) + EVENING_SPREAD**2 / evenings
        return math.sqrt(variance) / _PACE_RANGE


def _are_apart(paces: Sequence[Floats], levels: tuple[float, float]) -> bool:
    ends = np.array([np.quantile(pace, levels) for pace in paces])
    return bool(paces and ends[:, 0].max() > ends[:, 1].min())


def _at_pace(sample: Sample, pace: Floats, *, is_shared: bool) -> Sample:
    """Move a sample to the common pace, which also tells it how many turns its games took."""
    if PACE not in sample:
        return sample
    own, moved = sample[PACE], dict(sample)
    for key in sample if is_shared else ():
        slope = np.cov(sample[key], own)[0, 1] / (own.var(ddof=1) + TINY_VARIANCE)
        moved[key] = within_prior(sample[key] + slope * (pace - own))
    return moved | {PACE: pace}
