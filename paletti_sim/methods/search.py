"""Climbing a noisy share of wins: try many points with few games each, fit, step, and repeat.

Sobol directions each give a mirrored pair of points, which share their seeds. A quadratic is fitted
to all steps so far. The next step maximises its gain less one standard error, in a trust region.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import BaseModel

from paletti_sim.estimate.tally import Floats
from paletti_sim.methods.response_surface import Trials, best_step, fit_surface

# From the first step to the last, in scales: the spread of the trials, and the trust region.
SPREADS = (1.0, 0.6)
RADII = (3.0, 1.5)
STEPS = (4, 12)
PAIRS = (32, 128)
GAMES_A_STEP = 40_000
GAMES_A_TRIAL = 100
# Given a step's number and its points (pairs, 2, weights), each point's wins and games
# (pairs, 2, 2). The two points of a pair play the same seeds, and no other pair plays those.
Play = Callable[[int, Floats], Floats]


@dataclass(frozen=True)
class SearchSpace:
    scales: Floats
    lowest: Floats
    highest: Floats

    def snapped(self, points: Floats) -> Floats:
        """Bring points within the limits, and round off the decimals that no scale deserves."""
        grid = 10 ** np.maximum(0, 1 - np.floor(np.log10(self.scales)))
        snapped: Floats = np.clip(np.round(points * grid) / grid, self.lowest, self.highest) + 0.0
        return snapped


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


class Generation(BaseModel):
    """What one step tried, how that went, and where the search moved to."""

    points: list[list[list[float]]]
    tallies: list[list[list[float]]]
    centre: list[float]


@dataclass(frozen=True)
class Search:
    space: SearchSpace
    start: Floats
    schedule: Schedule
    seed: int

    def next_step(self, done: list[Generation], play: Play) -> Generation:
        """Take one more step. It follows from the earlier ones alone, so a search can resume."""
        space, number = self.space, len(done)
        centre = np.array(done[-1].centre) if done else self.start
        spread, radius = (np.geomspace(*ends, self.schedule.steps) for ends in (SPREADS, RADII))

        offsets = self._directions(number) * spread[number] * space.scales
        points = space.snapped(np.stack([centre + offsets, centre - offsets], axis=1))
        tallies = play(number, points)
        tried = [
            *((np.array(s.points), np.array(s.tallies, float)) for s in done),
            (points, tallies),
        ]

        history = [Trials(at / space.scales, _shares(counts)) for at, counts in tried]
        room = ((limit - centre) / space.scales for limit in (space.lowest, space.highest))
        step = best_step(fit_surface(history, centre / space.scales), radius[number], *room)
        moved = np.where(step == 0, centre, space.snapped(centre + step * space.scales))
        return Generation(points=points.tolist(), tallies=tallies.tolist(), centre=moved.tolist())

    def _directions(self, number: int) -> Floats:
        from scipy.stats import qmc  # Slow to load.

        size = len(self.start)
        sobol = qmc.Sobol(size, seed=np.random.default_rng([self.seed, number]))
        normal = qmc.MultivariateNormalQMC(np.zeros(size), engine=sobol)
        directions: Floats = normal.random(self.schedule.pairs)
        return directions


def _shares(tallies: Floats) -> Floats:
    """Give each point's share of its games, to first order, so that all points have one."""
    wins, games = tallies[..., 0], tallies[..., 1]
    if not games.any():
        return np.zeros_like(wins)
    excess: Floats = (wins - games * wins.sum() / games.sum()) / games.mean()
    return excess
