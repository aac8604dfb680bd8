"""The margins of storeys and stacks, as they are or as a change would leave them."""

from typing import NamedTuple

from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.statics.hull import hull_margin
from paletti_sim.engine.statics.patches import exact_margin
from paletti_sim.engine.statics.shape import length
from paletti_sim.engine.statics.tower import Pillar, Tower

# The quick margin never exceeds the exact one, so above this it settles the verdict alone.
NEAR_EDGE_MM = 2.0


class Weight(NamedTuple):
    """A mass to add at a point; a negative one is taken away."""

    mass: float
    x: float
    y: float


NO_WEIGHT = Weight(0.0, 0.0, 0.0)


@compiled
def margin(tower: Tower, level: int, supports: int, extra: Weight, exactly: bool) -> float:
    """The margin of a storey on some of its supports, with `extra` added to its load.

    Partly covered pillars count as a disc inside their patch. With `exactly`, a margin near or
    beyond the edge is worked out again on the true patches, so that its sign is always right.
    """
    storey = tower.storeys[level]
    per_gram = 1 / (storey.load + extra.mass)
    x = (storey.moment_x + extra.mass * extra.x) * per_gram
    y = (storey.moment_y + extra.mass * extra.y) * per_gram
    quick = hull_margin(storey.hull, supports, x, y)
    if exactly and quick < NEAR_EDGE_MM:
        return exact_margin(tower, level, supports, x, y)
    return quick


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
