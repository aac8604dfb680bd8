"""What divides the worlds: the guesses that a figure follows from one world to the next."""

import math
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.methods.drivers import drivers_of
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.world_recipe import HAND_MODEL, Worlds

CAREFUL_PLAY, STRONG_PLAY = "careful", "strong"
# In standard deviations of an effect, among the draws.
_CLEAR = 2.5


class Divider(NamedTuple):
    """`key` is an assumption's, or a kind of play. The figure rises by `effect` over the
    assumption's range, or where the key has this `choice`.
    """

    key: str
    choice: str
    effect: float


class Failing(NamedTuple):
    """A fact: where a finding fails and what to measure, from dividers whose effect is for it."""

    dividers: list[Divider]


def dividers_of(worlds: Worlds, figure: Floats) -> list[Divider]:
    """Find the guesses that clearly move a figure, from the strongest.

    Give it as (draws, worlds) where there are draws. Pooling makes the worlds of one script alike,
    so that in the draws' mean even an effect that is all noise looks sure.
    """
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
    places, draws = places.reshape(worlds.count, len(keys)), np.atleast_2d(figure)
    found = drivers_of(places, draws.mean(axis=0))
    chosen = places[:, [driver.column for driver in found]]
    doubts = (np.linalg.pinv(chosen - chosen.mean(axis=0)) @ draws.T).std(axis=1)
    return [
        Divider(*keys[driver.column], driver.effect)
        for driver, doubt in zip(found, doubts, strict=True)
        if abs(driver.effect) > _CLEAR * doubt
    ]
