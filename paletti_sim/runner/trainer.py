"""A net that practises on threads, and comes to the same weights with any number of them.

A step's games are dealt to a fixed number of desks, whose gradients are added in order.
"""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from paletti_sim.engine.learned.desks import Desk
from paletti_sim.engine.learned.seating import new_net
from paletti_sim.methods.adam import Adam
from paletti_sim.runner.workers import map_in_order
from paletti_sim.scenario.learned import Exercise
from paletti_sim.scenario.weights import Net

DESKS = 16


class Trainer:
    """`count` hears of each step's games."""

    def __init__(self, start: Net, threads: int, count: Callable[[int], None]) -> None:
        record = new_net(start)
        self.net: Net = record["values"][0]
        self._desks = [Desk(record) for _ in range(DESKS)]
        self._adam, self._threads, self._count = Adam(self.net), min(threads, DESKS), count
        self._each = 0

    def lay(self, exercises: Sequence[Exercise]) -> None:
        """Lay a table for each game of a step. Their number is a multiple of `DESKS`."""
        self._each = len(exercises) // DESKS
        for index, desk in enumerate(self._desks):
            desk.lay(exercises[index * self._each :][: self._each])

    def step(self, seed: int, games: range, rate: float, curiosity: float) -> None:
        waiting, gradients = iter(range(DESKS)), dict[int, Net]()

        # A desk takes a millisecond or two, which is too little for a task of its own.
        def work(_: int) -> None:
            for index in waiting:
                own = games[index * self._each :][: self._each]
                gradients[index] = self._desks[index].gradient(seed, own, curiosity)

        list(map_in_order(work, range(self._threads), self._threads))
        self._adam.climb(reduce(np.add, (gradients[index] for index in range(DESKS))), rate)
        self._count(len(games))
