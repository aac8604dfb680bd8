"""What divides the worlds: the guesses that a figure follows from one world to the next."""

import math
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.methods.drivers import regress
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.world_recipe import HAND_MODEL, Worlds

CAREFUL_PLAY, STRONG_PLAY = "careful", "strong"


class Divider(NamedTuple):
    """`key` is an assumption's, or a kind of play. The figure rises by `effect` over the
    assumption's range, or where the key has this `choice`.
    """

    key: str
    choice: str
    effect: float


def dividers_of(worlds: Worlds, figure: Floats) -> list[Divider]:
    """Find the guesses that clearly move a figure, given for each world, from the strongest."""
    each = [worlds.world(number + 1) for number in range(worlds.count)]
    columns: dict[tuple[str, str], list[float]] = {}
    for key, (low, high) in worlds.ranges.items():
        scale = math.log if low > 0 else float
        values = (scale(float(world.settings[key])) for world in each)
        width = scale(high) - scale(low)
        columns[key, ""] = [(value - scale(low)) / width if width else 0 for value in values]
    if worlds.draws_hand_model:
        constant = HandModel.CONSTANT.word
        columns[HAND_MODEL, constant] = [world.settings[HAND_MODEL] == constant for world in each]
    columns |= {(CAREFUL_PLAY, s): [world.careful == s for world in each] for s in worlds.careful}
    columns |= {(STRONG_PLAY, n): [world.strong == n for world in each] for n in worlds.strong}
    places, keys = np.array([*columns.values()], dtype=np.float64).T, [*columns]
    found = regress(places.reshape(worlds.count, len(keys)), figure).drivers
    return [Divider(*keys[driver.column], driver.effect) for driver in found]
