"""Climbing a noisy share of wins: try many points with few games each, fit, step, and repeat."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.stats import qmc

from paletti_sim.experiments.tuning.space import Space
from paletti_sim.experiments.tuning.surface import Trials, best_step, fit_surface
from paletti_sim.stats.moments import Floats

# From the first step to the last, in scales: the spread of the trials, and the trust region.
SPREADS = (1.0, 0.6)
RADII = (3.0, 1.5)
STEPS = (4, 12)
PAIRS = (32, 128)
GAMES_A_STEP = 40_000
GAMES_A_TRIAL = 100

# Given a step's number and its points (pairs, 2, weights), each point's wins and decided games
# (pairs, 2, 2). The two points of a pair play the same seeds, and no other pair plays those.
Play = Callable[[int, Floats], Floats]


@dataclass(frozen=True)
class Schedule:
    steps: int
    pairs: int
    units: int  # game indices for each point

    @classmethod
    def within(cls, games: int, rotations: int) -> Self:
        steps = min(max(games // GAMES_A_STEP, STEPS[0]), STEPS[1])
        # Sobol points are balanced only in powers of two.
        affordable = 2 ** int(math.log2(games / steps / 2 / GAMES_A_TRIAL))
        pairs = int(min(max(affordable, PAIRS[0]), PAIRS[1]))
        return cls(steps, pairs, games // (steps * pairs * 2 * rotations))

    def games_a_step(self, rotations: int) -> int:
        return self.pairs * 2 * self.units * rotations


@dataclass(frozen=True)
class Step:
    """What one step tried, how that went, and where the search moved to."""

    points: Floats
    tallies: Floats
    centre: Floats

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        return cls(*(np.array(document[key], float) for key in ("points", "tallies", "centre")))

    def to_json(self) -> dict[str, Any]:
        return {
            "points": self.points.tolist(),
            "tallies": self.tallies.astype(int).tolist(),
            "centre": self.centre.tolist(),
        }


@dataclass(frozen=True)
class Search:
    space: Space
    start: Floats
    schedule: Schedule
    seed: int

    def next_step(self, done: list[Step], play: Play) -> Step:
        """It follows from the earlier steps alone, so a search can be taken up anywhere."""
        space, number = self.space, len(done)
        centre = done[-1].centre if done else self.start
        spread, radius = (np.geomspace(*ends, self.schedule.steps) for ends in (SPREADS, RADII))

        offsets = self._directions(number) * spread[number] * space.scales
        points = space.snapped(np.stack([centre + offsets, centre - offsets], axis=1))
        tried = Step(points, play(number, points), centre)

        history = [Trials(s.points / space.scales, _shares(s.tallies)) for s in (*done, tried)]
        room = ((limit - centre) / space.scales for limit in (space.lowest, space.highest))
        step = best_step(fit_surface(history, centre / space.scales), radius[number], *room)
        moved = np.where(step == 0, centre, space.snapped(centre + step * space.scales))
        return Step(points, tried.tallies, moved)

    def _directions(self, number: int) -> Floats:
        size = len(self.start)
        sobol = qmc.Sobol(size, seed=np.random.default_rng([self.seed, number]))
        normal = qmc.MultivariateNormalQMC(np.zeros(size), engine=sobol)
        directions: Floats = normal.random(self.schedule.pairs)
        return directions


def _shares(tallies: Floats) -> Floats:
    """Each point's share of decided games, to first order, which a point with none also has."""
    wins, decided = tallies[..., 0], tallies[..., 1]
    if not decided.any():
        return np.zeros_like(wins)
    excess: Floats = (wins - decided * wins.sum() / decided.sum()) / decided.mean()
    return excess
