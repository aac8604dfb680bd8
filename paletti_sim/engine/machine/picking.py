"""Going between lanes and sets."""

import math

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    Ints,
    Lanes,
    lane_numbers,
    lane_set,
    largest,
    spread_int,
    where,
)
from paletti_sim.engine.machine.sets import lowest


@compiled
def lane_bits() -> Ints:
    """The set that has only the lane's own number."""
    return spread_int(1) << lane_numbers()


@compiled
def mask_of(lanes: int) -> Ints:
    """The mask that holds in a set of lanes."""
    return (lane_bits() & lanes) > 0


@compiled
def best_lane(values: Lanes, among: Ints) -> int:
    """The first lane with the largest value, among at least one."""
    offered = where(among & (values > -math.inf), values, -math.inf)
    return lowest(lane_set(among & (offered >= largest(offered))))


@compiled
def nth_member(group: int, rank: int) -> int:
    for _ in range(rank):
        group &= group - 1
    return lowest(group)
