"""A claim, as figures against thresholds. Nothing here knows of the game.

A claim is true in any of its *ways*, and a way needs all of its *sides*. "Unfair" has a way for
each seat and direction; "fair" has one way, with two sides for each seat.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from paletti_sim.scenario.fields import Section
from paletti_sim.stats.moments import Floats

# What is changed: the assumptions alone, or with them the policy or the hand model.
Arm = Literal["assumptions", "policy", "hand_model"]
ARMS: tuple[Arm, ...] = ("assumptions", "policy", "hand_model")
# A figure's value and standard error; None if there was nothing to count.
Reading = tuple[float, float] | None


class Figure(Section):
    """A weighted sum of metrics. A term is a scenario's name, a metric's key and a weight."""

    label: str
    terms: tuple[tuple[str, str, float], ...]
    offset: float = 0
    margin: float
    unit: str  # "%" or "points" for shares; otherwise what is averaged


class Side(Section):
    """That a figure, given by its index, is above a threshold (+1) or below it (-1)."""

    figure: int
    threshold: float
    sign: int


Way = tuple[Side, ...]


class Claim(Section):
    """One of kind `range` has no ways, and only asks how far its one figure moves.

    `own` has the figures at the study's own table, and `games` is for each point.
    """

    text: str
    kind: Literal["verdict", "direction", "range"]
    figures: tuple[Figure, ...]
    ways: tuple[Way, ...] = ()
    question: int = 0
    own: tuple[Reading, ...] = ()
    games: int = 0
    arms: tuple[Arm, ...] = ARMS
    idle: tuple[str, ...] = ()  # assumptions that its games never read

    @property
    def scenario_names(self) -> list[str]:
        return list(dict.fromkeys(term[0] for figure in self.figures for term in figure.terms))

    def deciding_side(self, readings: Sequence[Reading]) -> Side:
        """The weakest side of the strongest way, measured in margins."""

        def room(side: Side) -> float:
            reading, margin = readings[side.figure], self.figures[side.figure].margin
            return side.sign * (reading[0] - side.threshold) / margin if reading else 0.0

        return max((min(way, key=room) for way in self.ways), key=room)

    @property
    def lead(self) -> int:
        """The figure that the claim turns on at the study's own table."""
        return self.deciding_side(self.own).figure if self.ways else 0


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
        """By how many standard errors each point meets the way's weakest side."""
        sides = [
            side.sign * (self.values[:, side.figure] - side.threshold) / self.errors[:, side.figure]
            for side in way
        ]
        weakest: Floats = np.min(sides, axis=0)
        return weakest

    def support(self, claim: Claim) -> Floats:
        """The same for each point's strongest way: negative where the claim seems false."""
        strongest: Floats = np.max([self.scores(way) for way in claim.ways], axis=0)
        return strongest


def beyond(figures: Sequence[Figure], centre: float = 0) -> tuple[Way, ...]:
    """Some figure is further from the centre than its margin."""
    return tuple(
        (Side(figure=index, threshold=centre + sign * figure.margin, sign=sign),)
        for index, figure in enumerate(figures)
        for sign in (1, -1)
    )


def within(figures: Sequence[Figure], centre: float = 0) -> tuple[Way, ...]:
    """No figure is."""
    sides = (side for (side,) in beyond(figures, centre))
    return (tuple(side.model_copy(update={"sign": -side.sign}) for side in sides),)


def past(threshold: float, sign: int) -> tuple[Way, ...]:
    """The first figure is on one side of a threshold."""
    return ((Side(figure=0, threshold=threshold, sign=sign),),)
