"""What a command has yet to play. This only tells the time left, and never changes a game."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from paletti_sim.runner.workers import game_seconds
from paletti_sim.store.manifest import Manifest

# About this share of the built-in study's tables go on from one look to the next.
_STILL_OPEN = 2 / 3


class Work(NamedTuple):
    """Seconds of one core, at the rough cost of each game."""

    likely: float = 0
    most: float = 0

    @classmethod
    def exactly(cls, seconds: float) -> "Work":
        return cls(seconds, seconds)


# What follows the planned games, in order, under the names that `Run.begin` is given.
Stages = dict[str, Work]


def in_all(works: Iterable[Work]) -> Work:
    return Work(*map(math.fsum, zip(*works, strict=True)))


def seconds_of(names: Iterable[str], manifest: Manifest) -> float:
    """Cost the games that are now asked of these scenarios."""
    tables = ((manifest.scenarios[name], manifest.batch_of(name).games) for name in names)
    return sum(games * table.rotations * game_seconds(table) for table, games in tables)


def further_looks(names: Iterable[str], manifest: Manifest) -> Work:
    def of(name: str) -> Work:
        growth = max(manifest.ceilings.get(name, 0) / manifest.batch_of(name).games, 1)
        # Each look doubles the games of those that are left, which makes a geometric series.
        ratio = 2 * _STILL_OPEN
        likely = _STILL_OPEN * (ratio ** math.log2(growth) - 1) / (ratio - 1)
        seconds = seconds_of([name], manifest)
        return Work(seconds * min(likely, growth - 1), seconds * (growth - 1))

    return in_all(map(of, names))
