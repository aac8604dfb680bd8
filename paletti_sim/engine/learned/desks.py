"""A few tables at which one thread has a net practise, and the gradient of their games."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.engine.learned.practice import practise
from paletti_sim.engine.learned.seating import NOTES, net_of, new_net, seat_net
from paletti_sim.engine.machine.calling import address_of_record
from paletti_sim.engine.machine.compiling import is_kept
from paletti_sim.engine.machine.records import Records, allocate
from paletti_sim.engine.table import GAME, lay_tables
from paletti_sim.scenario.learned import LEARNER, Exercise
from paletti_sim.scenario.weights import Net

# The lambda of TD(lambda): how much of a later surprise is put down to a choice, for each step.
MEMORY = 0.85


@dataclass
class Desk:
    """`net` is the learner's weights, which must not change while games are played."""

    net: Records

    def __post_init__(self) -> None:
        self._notes, self._gradient = allocate(NOTES, 1), new_net()
        self.lay([])

    def lay(self, exercises: Sequence[Exercise]) -> None:
        self._tables = allocate(GAME, len(exercises))
        self._noted = np.zeros(len(exercises), np.int64)
        memory = self._tables.view(np.uint8).reshape(len(exercises), GAME.itemsize)
        # The order of rules matters, and equal dictionaries may differ in it.
        keys = [(each, [*each.scenario.custom_rules]) for each in exercises]
        for index, (scenario, is_watched) in enumerate(exercises):
            # Most exercises are the same table of the learner alone, and a copy is far quicker.
            if (twin := keys.index(keys[index])) < index:
                memory[index], self._noted[index] = memory[twin], self._noted[twin]
                continue
            memory[index] = lay_tables(scenario).view(np.uint8)
            game = self._tables[index]
            game.notes = address_of_record(self._notes)
            for seat, who in enumerate(scenario.seats):
                weights = scenario.policies[who.policy].weights
                if weights == LEARNER or (is_watched and not weights):
                    seat_net(game, scenario, 0, seat, self.net)
                    self._noted[index] |= 1 << seat
                elif weights:
                    seat_net(game, scenario, 0, seat, net_of(weights, scenario.players))

    def gradient(self, seed: int, games: range, curiosity: float) -> Net:
        """Play these games, one at each table, and sum their gradients. Other threads run."""
        values: Net = self._gradient["values"][0]
        values[:] = 0
        tables, notes = self._tables[: len(games)], self._notes[0]
        with np.errstate(over="ignore"):
            practise(
                tables, self._noted, seed, games.start, self.net[0], notes, self._gradient[0],
                MEMORY, curiosity,
            )  # fmt: skip
        return values


def is_compiled() -> bool:
    return is_kept(practise)


def compile_practice() -> None:
    Desk(new_net()).gradient(0, range(0), 0.0)
