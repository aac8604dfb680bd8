"""The spots on a floor at which players aim their pillars."""

import numpy as np

from paletti_sim.scenario.outlines import Points, depth_inside, grid, length

SPOTS = 64
# Spots that fit each size of pillar, widest first; a narrower pillar can use all earlier ones.
SPOTS_BY_SIZE = (28, 44, SPOTS)
# Keeps every landing legal after rounding.
PLAY_MM = 0.02


def choose_spots(outline: Points, pillar_radii: tuple[float, ...]) -> tuple[Points, Points]:
    """Evenly spread spots, and the radius of the widest pillar that fits on each.

    The first is the deepest, so that an empty floor has room for any pillar that plainly fits it.
    Each next one is the farthest from those before, so any run of them is well spread too.
    """
    candidates = grid(outline.min(axis=0), outline.max(axis=0), 49)
    room = depth_inside(outline, candidates) - PLAY_MM
    chosen = [int(room.argmax())]
    distance = length(candidates - candidates[chosen[0]])
    for radius, quota in zip(sorted(pillar_radii, reverse=True), SPOTS_BY_SIZE, strict=True):
        fits = room >= min(radius, room.max())
        while len(chosen) < quota:
            chosen.append(int(np.where(fits, distance, -1).argmax()))
            distance = np.minimum(distance, length(candidates - candidates[chosen[-1]]))
    # A stride coprime to SPOTS deals the three sizes evenly through the list.
    order = np.array(chosen)[np.arange(SPOTS) * 27 % SPOTS]
    return candidates[order], room[order]
