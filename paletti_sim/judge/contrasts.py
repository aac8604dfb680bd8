"""A weighted sum of shares, and where it lies against its margin."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.estimates import InWorlds
from paletti_sim.judge.status import Status, status_within


class Place(IntEnum):
    """Of a contrast, against its margin on either side of 0."""

    ABOVE = 0
    BELOW = 1
    WITHIN = 2


@dataclass(frozen=True, eq=False)
class Contrast:
    """It has no estimate if one of its tables is not played yet, or decided no game.

    Across worlds it has `draws`, and its estimate is their average.
    """

    estimate: Estimate | None
    margin: float
    draws: Floats | None = None

    @property
    def value(self) -> float:
        return self.estimate.value if self.estimate else 0.0

    @cached_property
    def place(self) -> Place:
        """Where it seems to be, or is in most worlds."""
        excesses = self._excesses(np.array(self.value) if self.draws is None else self.draws)
        return max(Place, key=lambda place: float(np.mean(excesses[place] <= 0)))

    @cached_property
    def worlds(self) -> InWorlds | None:
        """The worlds in which it is there."""
        return None if self.draws is None else InWorlds(self._excesses(self.draws)[self.place])

    @property
    def status(self) -> Status:
        """It is met if it is known to be there."""
        if self.worlds:
            return self.worlds.standing.status
        status = status_within(self.estimate, 0, self.margin)
        return Status.MET if status is Status.MISSED else status

    @property
    def wants_games(self) -> bool:
        if self.worlds:
            return self.worlds.standing.wants_games
        return self.status is Status.OPEN and self.estimate is not None

    @property
    def is_positive(self) -> bool:
        """Whether it is known to be above 0, by however little."""
        if self.draws is not None:
            return InWorlds(-self.draws).standing.status is Status.MET
        return self.estimate is not None and self.estimate.low > 0

    def word(self, words: Sequence[str]) -> str:
        """Choose among a word for each place, unless that is not known."""
        return words[self.place] if self.status is Status.MET else "undecided"

    def _excesses(self, figures: Floats) -> list[Floats]:
        margins = figures / self.margin
        return [1 - margins, 1 + margins, np.abs(margins) - 1]
