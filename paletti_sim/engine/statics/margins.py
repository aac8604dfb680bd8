"""The margins of storeys and stacks, as they are or as a change would leave them."""

from typing import NamedTuple

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Ints, Lanes, lane_set, spread, spread_int
from paletti_sim.engine.machine.sets import EMPTY
from paletti_sim.engine.statics.hull import hull_margins
from paletti_sim.engine.statics.patches import exact_margin
from paletti_sim.engine.statics.shape import length
from paletti_sim.engine.statics.tower import Pillar, Storey, Tower

# The quick margin never exceeds the exact one, so above this it settles the verdict alone.
NEAR_EDGE_MM = 2.0
_USUAL_ERROR_MM = 4.0


class Weight(NamedTuple):
    """A mass to add at a point; a negative one is taken away."""

    mass: float
    x: float
    y: float


NO_WEIGHT = Weight(0.0, 0.0, 0.0)


class LaneWeights(NamedTuple):
    mass: Lanes
    x: Lanes
    y: Lanes


@compiled
def spread_weight(weight: Weight) -> LaneWeights:
    return LaneWeights(spread(weight.mass), spread(weight.x), spread(weight.y))


@compiled
def quick_margins(storey: Storey, without: Ints, extra: LaneWeights) -> Lanes:
    """A storey's margin in each lane: with a support or none gone, and `extra` added to its load.

    Partly covered pillars count as a disc inside their patch, which can only understate it.
    """
    per_gram = 1 / (storey.load + extra.mass)
    x = (storey.moment_x + extra.mass * extra.x) * per_gram
    y = (storey.moment_y + extra.mass * extra.y) * per_gram
    present = storey.hull.present
    loses_support = lane_set((without & present) > 0) != 0
    return hull_margins(storey.hull, ~without & present, x, y, loses_support)


@compiled
def true_margin(tower: Tower, level: int, without: int, extra: Weight, quick: float) -> float:
    """The quick margin or, near or beyond the edge, the exact one: its sign is always right."""
    if quick >= NEAR_EDGE_MM:
        return quick
    storey = tower.storeys[level]
    x = (storey.moment_x + extra.mass * extra.x) / (storey.load + extra.mass)
    y = (storey.moment_y + extra.mass * extra.y) / (storey.load + extra.mass)
    return exact_margin(tower, level, storey.hull.present & ~without, x, y, quick + _USUAL_ERROR_MM)


@compiled
def standing_margin(tower: Tower, level: int) -> float:
    quick = quick_margins(tower.storeys[level], spread_int(EMPTY), spread_weight(NO_WEIGHT))
    return true_margin(tower, level, EMPTY, NO_WEIGHT, quick[0])


@compiled
def joint_margin(carried: Weight, x: float, y: float, radius: float, under: Pillar) -> float:
    """The margin of a load on the joint between a pillar at (x, y) and the one under it."""
    within_upper = radius - length(carried.x - x, carried.y - y)
    return min(within_upper, under.radius - length(carried.x - under.x, carried.y - under.y))


@compiled
def together_with(carried: Weight, pillar: Pillar) -> Weight:
    mass = carried.mass + pillar.mass
    x = (carried.mass * carried.x + pillar.mass * pillar.x) / mass
    return Weight(mass, x, (carried.mass * carried.y + pillar.mass * pillar.y) / mass)
