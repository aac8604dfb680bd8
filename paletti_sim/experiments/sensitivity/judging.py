"""Whether a claim holds, flips or is undecided, from its figures at the points.

*Holds* rejects "it is false at k or more of the n points", where k is a tenth of n. If it were, the
scores of those k points would add up to at most a normal variable of variance k, and the k lowest
scores to no more than theirs. So the k lowest must add up to a significant amount: a partial
conjunction test, which assumes nothing about how the figure is spread over the points.
"""

import math
from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from scipy.special import ndtri

from paletti_sim.experiments.sensitivity.claims import Claim, Reading, Readings
from paletti_sim.stats.intervals import CONFIDENCE, normal_reach

FEWEST_POINTS = 30
# A claim that holds is false at less than this share of the points.
TOLERANCE = 0.1


class Outcome(StrEnum):
    HOLDS = "holds"
    FLIPS = "flips"
    UNDECIDED = "undecided"


def judge(claim: Claim, points: Readings, *, is_overturned: bool, tests: int) -> Outcome:
    """`tests` such judgements hold together. `is_overturned` is the word of a replay."""
    if len(points) < FEWEST_POINTS:
        return Outcome.UNDECIDED
    if is_overturned:
        return Outcome.FLIPS
    worst = math.ceil(TOLERANCE * len(points))
    needed = _critical(tests * len(claim.ways)) * math.sqrt(worst)
    holds = any(np.sort(points.scores(way))[:worst].sum() > needed for way in claim.ways)
    return Outcome.HOLDS if holds else Outcome.UNDECIDED


def overturns(claim: Claim, replay: Sequence[Reading], replays: int) -> bool:
    """Whether every way has a side whose interval is wholly against it, in one of `replays`."""
    readings = Readings.of([replay], len(claim.figures))
    # Even a lone replay must clear the two-sided interval that the report shows of it.
    return all(
        readings.scores(way)[0] < -max(_critical(replays * len(way)), normal_reach(1))
        for way in claim.ways
    )


def overall(outcomes: Sequence[Outcome]) -> Outcome:
    if Outcome.FLIPS in outcomes:
        return Outcome.FLIPS
    return Outcome.HOLDS if set(outcomes) == {Outcome.HOLDS} else Outcome.UNDECIDED


def _critical(tests: int) -> float:
    return float(ndtri(1 - (1 - CONFIDENCE) / tests))
