"""Whether a claim holds, flips or is undecided, from its figures at many points.

A claim sets figures against thresholds. It is true in any of its *ways*, and a way needs all of
its *sides*. "Unfair" has a way for each seat and direction; "fair" has one way, with two sides for
each seat.

*Holds* rejects "it is false at k or more of the n points", where k is a tenth of n. If it were, the
scores of those k points would add up to at most a normal variable of variance k, and the k lowest
scores to no more than theirs. So the k lowest must add up to a significant amount: a partial
conjunction test, which assumes nothing about how the figure is spread over the points.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np
from pydantic import BaseModel
from scipy.special import ndtri

from paletti_sim.estimate.intervals import CONFIDENCE, normal_reach
from paletti_sim.estimate.tally import Floats

FEWEST_POINTS = 30
# A claim that holds is false at less than this share of the points.
TOLERANCE = 0.1
# A figure's value and standard error; None if there was nothing to count.
Reading = tuple[float, float] | None


class Fate(StrEnum):
    HOLDS = "holds"
    FLIPS = "flips"
    UNDECIDED = "undecided"


class Side(BaseModel, frozen=True, defer_build=True):
    """That a figure, given by its index, is above a threshold (+1) or below it (-1)."""

    figure: int
    threshold: float
    sign: int


Way = tuple[Side, ...]


def beyond(margins: Sequence[float], centre: float = 0) -> tuple[Way, ...]:
    """Claim that some figure is further from the centre than its margin."""
    return tuple(
        (Side(figure=index, threshold=centre + sign * margin, sign=sign),)
        for index, margin in enumerate(margins)
        for sign in (1, -1)
    )


def within(margins: Sequence[float], centre: float = 0) -> tuple[Way, ...]:
    """Claim that every figure is within its margin of the centre."""
    sides = (side for (side,) in beyond(margins, centre))
    return (tuple(side.model_copy(update={"sign": -side.sign}) for side in sides),)


def past(threshold: float, sign: int) -> tuple[Way, ...]:
    """Claim that the first figure is on one side of a threshold."""
    return ((Side(figure=0, threshold=threshold, sign=sign),),)


@dataclass(frozen=True)
class Readings:
    """A row for each point and a column for each figure. The unknown has an endless error."""

    values: Floats
    errors: Floats

    @classmethod
    def of(cls, points: Sequence[Sequence[Reading]], figures: int) -> Self:
        pairs = [[reading or (0.0, np.inf) for reading in point] for point in points]
        table = np.array(pairs, dtype=np.float64).reshape(len(points), figures, 2)
        return cls(table[..., 0], table[..., 1])

    def __len__(self) -> int:
        return len(self.values)

    def scores(self, way: Way) -> Floats:
        """Measure by how many standard errors each point meets the way's weakest side."""
        sides = [
            side.sign * (self.values[:, side.figure] - side.threshold) / self.errors[:, side.figure]
            for side in way
        ]
        weakest: Floats = np.min(sides, axis=0)
        return weakest

    def support(self, ways: Sequence[Way]) -> Floats:
        """Score each point's strongest way. It is negative where the claim seems false."""
        strongest: Floats = np.max([self.scores(way) for way in ways], axis=0)
        return strongest


def judge_claim(ways: Sequence[Way], points: Readings, *, is_overturned: bool, tests: int) -> Fate:
    """Judge a claim so that `tests` judgements hold together. Only a replay can overturn it."""
    if len(points) < FEWEST_POINTS:
        return Fate.UNDECIDED
    if is_overturned:
        return Fate.FLIPS
    worst = math.ceil(TOLERANCE * len(points))
    needed = _critical(tests * len(ways)) * math.sqrt(worst)
    holds = any(np.sort(points.scores(way))[:worst].sum() > needed for way in ways)
    return Fate.HOLDS if holds else Fate.UNDECIDED


def overturns(ways: Sequence[Way], replay: Sequence[Reading], replays: int) -> bool:
    """Whether every way has a side whose interval is wholly against it, in one of `replays`."""
    readings = Readings.of([replay], len(replay))
    # Even a lone replay must clear the two-sided interval that the report shows of it.
    return all(
        readings.scores(way)[0] < -max(_critical(replays * len(way)), normal_reach(1))
        for way in ways
    )


def overall_fate(outcomes: Sequence[Fate]) -> Fate:
    if Fate.FLIPS in outcomes:
        return Fate.FLIPS
    return Fate.HOLDS if set(outcomes) == {Fate.HOLDS} else Fate.UNDECIDED


def _critical(tests: int) -> float:
    return float(ndtri(1 - (1 - CONFIDENCE) / tests))
