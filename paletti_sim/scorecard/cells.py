"""A cell: one goal at one table, as a rulebook meets or misses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.goals import Goal
from paletti_sim.judge.status import Status
from paletti_sim.scorecard.parts import GoalPart
from paletti_sim.scorecard.tables import Table

Span = tuple[float, float]
_NEARLY, _ROUNDING = 0.8, 1e-6


class Effect(StrEnum):
    MENDS = "mends"
    HARMS = "harms"
    NONE = "none"
    OPEN = "open"


@dataclass(frozen=True)
class Mark:
    """How one rulebook does in a cell, on the games of `names`.

    `loss` is of the goal's first bound, and None if there was nothing to count. `levels` has
    what each part measures, and `excesses` by how many margins that misses its bound.
    """

    names: tuple[str, ...]
    games: int
    status: Status = Status.OPEN
    wants_games: bool = False
    loss: Estimate | None = None
    levels: Mapping[GoalPart, float] = field(default_factory=dict)
    excesses: Mapping[GoalPart, float] = field(default_factory=dict)
    # The rest are known only across worlds.
    met_in: float | None = None
    usual: Span | None = None  # of `loss`
    score: float = 0.0
    spans: Mapping[GoalPart, Span] = field(default_factory=dict)  # the usual range of each level
    # Of a fault that is no change's: the worst part's level and the excess, by draw and world.
    draws: tuple[Floats, Floats] | None = field(default=None, compare=False, repr=False)

    @property
    def worst(self) -> GoalPart | None:
        return worst_part(self.excesses)

    @property
    def excess(self) -> float:
        return max(self.excesses.values(), default=0)


def worst_part(excesses: Mapping[GoalPart, float]) -> GoalPart | None:
    """Of parts that are as bad, choose the child, the seat that is ahead, or the simplest trick."""
    most = max(excesses.values(), default=0)
    for part, excess in excesses.items():
        if part.trick is not None and excess >= _NEARLY * most > 0:
            return part
    tied = [part for part, excess in excesses.items() if excess > most - _ROUNDING]
    is_of_players = bool(tied) and tied[0].metric.family is Family.PLAYER_WINS
    return next((part for part in tied if part.scale > 0 or is_of_players), next(iter(tied), None))


@dataclass(frozen=True, eq=False)
class CellChange:
    """What a change does to a cell. Arrays are of draws, or of (draws, worlds)."""

    rise: Floats  # of the average shortfall, on the side where that grows most
    cut: Floats
    score: Floats
    is_grave: NDArray[np.bool_]
    is_moved: NDArray[np.bool_]  # for each world: clearly, and by a whole margin


@dataclass(frozen=True, eq=False)
class Cell:
    """`lead` is the part to tell of, and `size` how far the change moves it, in score."""

    table: Table
    case: str
    parts: tuple[GoalPart, ...]
    own: Mark
    printed: Mark | None = None
    effect: Effect | None = None
    is_grave: bool = False
    size: float = 0.0
    lead: GoalPart | None = None
    shift: CellChange | None = None

    @property
    def goal(self) -> Goal:
        return self.parts[0].goal

    @property
    def limit(self) -> float:
        return self.parts[0].limit

    @property
    def is_moved(self) -> bool:
        return self.effect in (Effect.MENDS, Effect.HARMS)

    @property
    def names(self) -> tuple[str, ...]:
        """The scenarios on both sides."""
        return tuple(dict.fromkeys((*self.own.names, *(self.printed or self.own).names)))

    def estimate(self, mark: Mark) -> Estimate | None:
        """Give a mark in the goal's own direction."""
        return -mark.loss if mark.loss and self.goal.is_floor else mark.loss
