"""Seating a net at a laid table: its code and weights by address, and its view of the rules."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from paletti_sim.engine.game import Game
from paletti_sim.engine.learned.choosing import choose
from paletti_sim.engine.learned.network import Net
from paletti_sim.engine.learned.notes import Notes
from paletti_sim.engine.learned.setting import setting_of
from paletti_sim.engine.machine.calling import address_of_function, address_of_record
from paletti_sim.engine.machine.compiling import is_kept
from paletti_sim.engine.machine.records import Records, allocate, layout_of
from paletti_sim.engine.table import GAME, Games
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import weights_of

NET, NOTES = layout_of(Net), layout_of(Notes)
_nets: dict[tuple[str, int], Records] = {}


def seat_policies(tables: Games, scenario: Scenario) -> None:
    """Seat the net of every learned policy, in each rotation."""
    for rotation, game in enumerate(tables):
        for seat, who in enumerate(scenario.seating(rotation)):
            if weights := scenario.policies[who.policy].weights:
                seat_net(game, scenario, rotation, seat, net_of(weights, scenario.players))


def seat_net(game: Game, scenario: Scenario, rotation: int, seat: int, net: Records) -> None:
    """Have `net` make a learned seat's choices, or watch a script's. It must outlive the table."""
    player, seating = game.players[seat], scenario.seating(rotation)
    player.mind, player.net = mind_address(), address_of_record(net)
    player.is_learned = bool(scenario.policies[seating[seat].policy].weights)
    player.setting[:] = setting_of(scenario, seating, seat)
    if player.is_learned:
        player.policy.trust = 1.0  # It decides for itself when to give up a pillar.
        player.may_hold_floor = scenario.nets_may_hold_floors
        player.hopeless = 1.0 if player.may_hold_floor else POLICIES["tactician"].trust


def new_net(values: NDArray[np.float32] | None = None) -> Records:
    """Make an aligned record of weights, or of zeros."""
    record = allocate(NET, 1)
    if values is not None:
        record["values"][0] = values
    return record


def net_of(weights_id: str, players: int) -> Records:
    """Give the record of a policy's net, which lasts as long as the process."""
    if (weights_id, players) not in _nets:
        # Of two threads that come at once, both must use the record that is kept.
        _nets.setdefault((weights_id, players), new_net(weights_of(weights_id).nets[players]))
    return _nets[weights_id, players]


def is_compiled() -> bool:
    return is_kept(choose)


@cache
def mind_address() -> int:
    """Compile or load the code that makes a learned player's choices."""
    return address_of_function(
        choose, *(np.zeros(1, each)[0] for each in (GAME, NET, NOTES)), 0, 0, 0
    )
