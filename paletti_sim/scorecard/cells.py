"""A cell: one goal at one table, as a rulebook meets or misses it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Metric
from paletti_sim.judge.goals import Goal
from paletti_sim.judge.status import Status
from paletti_sim.scorecard.tables import Table


class Effect(StrEnum):
    MENDS = "mends"
    HARMS = "harms"
    NONE = "none"
    OPEN = "open"


class Part(NamedTuple):
    """A metric, or its move, that is worse the higher `scale * (it - centre)` is."""

    metric: Metric
    scale: float
    centre: float = 0

    def of(self, estimate: Estimate) -> Estimate:
        ends = (self.scale * (end - self.centre) for end in (estimate.low, estimate.high))
        return Estimate(self.scale * (estimate.value - self.centre), *sorted(ends))


@dataclass(frozen=True)
class Mark:
    """How one rulebook does in a cell. `badness` is None if there was nothing to count."""

    names: tuple[str, ...]
    games: int
    status: Status
    badness: Estimate | None = None
    worst: Part | None = None


@dataclass(frozen=True)
class Cell:
    """`possible` has whatever the change may yet be shown to do, and `shown` what it does."""

    goal: Goal
    table: Table
    case: str
    parts: tuple[Part, ...]
    margin: float
    own: Mark
    printed: Mark | None = None
    shown: Effect | None = None
    possible: frozenset[Effect] = frozenset()
    lead: Part | None = None  # the part to tell of
    levels: tuple[float, ...] = ()  # of its metric: under the rulebook, and then as printed

    @property
    def limit(self) -> float:
        return self.goal.limit_at(self.table.players)

    @property
    def effect(self) -> Effect | None:
        if self.printed is None:
            return None
        return self.shown or (Effect.OPEN if self.possible else Effect.NONE)

    def estimate(self, mark: Mark) -> Estimate | None:
        """Give a mark in the goal's own direction."""
        return -mark.badness if mark.badness and self.goal.is_floor else mark.badness
