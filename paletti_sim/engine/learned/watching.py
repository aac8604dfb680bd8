"""A net that watches one game, and gives everybody's chances wherever somebody has a choice."""

from typing import NamedTuple

import numpy as np

from paletti_sim.engine.game import Game
from paletti_sim.engine.learned.notes import clear_notes
from paletti_sim.engine.learned.practice import judge_steps
from paletti_sim.engine.learned.seating import NOTES, net_of, seat_net
from paletti_sim.engine.machine.calling import address_of_record
from paletti_sim.engine.machine.records import allocate
from paletti_sim.scenario.model import Scenario

_STEPS = 10_000


class Judgement(NamedTuple):
    """Each seat's chance to win, after this many events of the turn."""

    events: int
    chances: list[float]


class Watcher:
    """It changes nothing in the game, and must outlive it."""

    def __init__(self, game: Game, scenario: Scenario, rotation: int, weights_id: str) -> None:
        self._game, self._players = game, scenario.players
        self._net, self._notes = net_of(weights_id, scenario.players), allocate(NOTES, 1)
        self._notes["is_for_replay"] = True
        game.notes = address_of_record(self._notes)
        for seat, who in enumerate(scenario.seating(rotation)):
            if not scenario.policies[who.policy].weights:
                seat_net(game, scenario, rotation, seat, self._net)
        self.forget()

    def forget(self) -> None:
        clear_notes(self._notes[0], (1 << self._players) - 1)

    def judge_turn(self) -> list[Judgement]:
        """Judge the choices since it last did, or forgot."""
        notes = self._notes[0]
        judge_steps(self._game, self._net[0], notes, 0)
        steps = notes["steps"][: notes["step_count"]]
        # Rounded down, so that they never add up to 1.
        chances = np.floor(steps["chances"].astype(float) * (_STEPS - 0.01)) / _STEPS
        found = list(
            map(Judgement, steps["events"].tolist(), chances[:, 1:][:, : self._players].tolist())
        )
        self.forget()
        return found
