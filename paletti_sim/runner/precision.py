"""Playing until the intervals are narrow enough.

The number of games follows from the stored games alone, never from threads or timing. It depends
on the intervals' width and not on where they lie, so stopping does not favour any verdict.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paletti_sim.design.plan import Group
from paletti_sim.estimate.estimator import Estimator
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.precision import widest_points
from paletti_sim.runner.run import PlayingRun
from paletti_sim.scenario.runs import most_games

STEP_GAMES = 1000
# A width from few games is rough, so look again before going much further.
MOST_GROWTH = 10


class Look(NamedTuple):
    """The widest interval after some games, in points, and how many games to go on to, if any."""

    games: int
    widest: float | None
    wanted: int | None


def play_to_precision(run: PlayingRun, points: float, compared: Sequence[Group]) -> Iterator[Look]:
    """Add to the main scenarios' games until they are precise enough, and yield each look."""
    while True:
        manifest = run.manifest
        widest = widest_points(Estimates(Estimator(run.stored.among(manifest.main))), compared)
        most = most_games(manifest.planned.values())
        wanted = None if widest is None else games_wanted(manifest.games, widest, points, most)
        yield Look(manifest.games, widest, wanted)
        if wanted is None:
            return
        run.play(wanted)


def games_wanted(games: int, widest: float, points: float, most: int) -> int | None:
    """Choose the next count to look at; None if `points` is reached, or `most` is too few."""
    needed = games * (widest / points) ** 2
    if widest <= points or needed > most:
        return None
    return STEP_GAMES * math.ceil(min(needed, MOST_GROWTH * games) / STEP_GAMES)
