"""A net's arithmetic, forwards and backwards, in lanes: the same bits on every processor.

About half of all inputs and units are zero, and those are skipped.
"""

from typing import Annotated, Protocol

import numpy as np

from paletti_sim.engine.game import Units
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    WIDE,
    Lanes,
    greater,
    joined,
    lane_set,
    load,
    spread,
    store,
    total,
)
from paletti_sim.engine.machine.sets import EMPTY, members, only
from paletti_sim.scenario.net_shape import (
    FIRST_LAYER,
    HEAD_LAYER,
    HEADS,
    NET_SIZE,
    OPTION_FEATURES,
    WIDTH,
)

Singles = list[float]
Sums = tuple[Lanes, ...]
SET_BITS = 64
# exp(x) is taken as (1 + x / 2^n)^(2^n), which needs only multiplication.
SQUARINGS = 10
# Anything less likely than this would soon make numbers too small for full speed.
LEAST_LOGIT = -25.0


class Net(Protocol):
    """Weights, or their gradient."""

    values: Annotated[list[float], NET_SIZE, np.float32]


@compiled
def run_trunk(net: Net, at: int, inputs: Singles, used: int, units: Units) -> None:
    """Fill in both layers of the trunk that starts `at`, from the first `used` inputs."""
    sums = _row(net.values, at)
    for first in range(0, used, SET_BITS):
        sums = _weighed(sums, net, at, inputs, first, _non_zero(inputs, first, used))
    units.first_active = _rectify(sums, units.first)
    at += FIRST_LAYER
    sums = _weighed(_row(net.values, at), net, at, units.first, 0, units.first_active)
    units.second_active = _rectify(sums, units.second)


@compiled
def run_heads(net: Net, one: int, other: int, units: Units) -> tuple[Lanes, Lanes]:
    """Give two heads' sixteen outputs. Each sum waits for its last term, so two cost as one."""
    weights, at, other_at = net.values, HEADS + one * HEAD_LAYER, HEADS + other * HEAD_LAYER
    first, second = load(weights, at, WIDE), load(weights, other_at, WIDE)
    for unit in members(units.second_active):
        row, size = (1 + unit) * OPTION_FEATURES, units.second[unit]
        first += size * load(weights, at + row, WIDE)
        second += size * load(weights, other_at + row, WIDE)
    return first, second


@compiled
def exponentials(logits: Lanes) -> Lanes:
    """Approximate exp, for logits of at most 0."""
    powers = 1 + greater(logits, LEAST_LOGIT) * (1 / (1 << SQUARINGS))
    for _ in range(SQUARINGS):
        powers *= powers
    return powers


@compiled
def back_through_head(
    net: Net, gradient: Net, head: int, units: Units, low: Lanes, high: Lanes, blame: Units
) -> None:
    """Add the gradient of a head's weights, and to `blame.second` that of the units below."""
    at, outputs = HEADS + head * HEAD_LAYER, joined(low, high)
    _add(gradient, at, outputs)
    for unit in members(units.second_active):
        row = at + (1 + unit) * OPTION_FEATURES
        _add(gradient, row, units.second[unit] * outputs)
        through = outputs * load(net.values, row, WIDE)
        blame.second[unit] = np.float64(blame.second[unit]) + total(through)


@compiled
def back_through_trunk(
    net: Net, gradient: Net, at: int, inputs: Singles, used: int, units: Units, blame: Units
) -> None:
    """Add the gradient of a trunk's weights, given `blame.second`, and then clear `blame`."""
    second = at + FIRST_LAYER
    _add_outer(gradient, second, units.first, WIDTH, blame.second)
    for unit in members(units.first_active):
        through = spread(0.0)
        for first in range(0, WIDTH, LANES):
            row = second + (1 + unit) * WIDTH + first
            through += load(net.values, row) * load(blame.second, first)
        blame.first[unit] = total(through)
    _add_outer(gradient, at, inputs, used, blame.first)
    for first in range(0, WIDTH, LANES):
        store(blame.first, first, spread(0.0))
        store(blame.second, first, spread(0.0))


@compiled
def _weighed(sums: Sums, net: Net, at: int, inputs: Singles, first: int, active: int) -> Sums:
    """Add a set of inputs, counted from `first`. The sums are named so as to stay in registers."""
    a, b, c, d = sums
    for index in members(active):
        size, row = inputs[first + index], _row(net.values, at + (1 + first + index) * WIDTH)
        a, b, c, d = a + size * row[0], b + size * row[1], c + size * row[2], d + size * row[3]
    return a, b, c, d


@compiled
def _rectify(sums: Sums, units: Singles) -> int:
    """Store a layer after its ReLU, and give the set of its active units."""
    a, b, c, d = sums
    return _keep(a, units, 0) | _keep(b, units, 16) | _keep(c, units, 32) | _keep(d, units, 48)


@compiled
def _keep(sums: Lanes, units: Singles, first: int) -> int:
    store(units, first, greater(sums, 0.0))
    # The last unit takes the sign bit, in plain Python too.
    return int(np.int64(lane_set(sums > 0.0)) << first)


@compiled
def _add_outer(gradient: Net, at: int, inputs: Singles, used: int, blame: Singles) -> None:
    """Add the gradient of a layer's biases and weights."""
    for part in range(0, WIDTH, WIDE):
        _add(gradient, at + part, load(blame, part, WIDE))
    for first in range(0, used, SET_BITS):
        for index in members(_non_zero(inputs, first, used)):
            size, start = inputs[first + index], at + (1 + first + index) * WIDTH
            for part in range(0, WIDTH, WIDE):
                _add(gradient, start + part, size * load(blame, part, WIDE))


@compiled
def _row(values: Singles, at: int) -> Sums:
    low = load(values, at, WIDE), load(values, at + 16, WIDE)
    return low[0], low[1], load(values, at + 32, WIDE), load(values, at + 48, WIDE)


@compiled
def _add(gradient: Net, at: int, lanes: Lanes) -> None:
    store(gradient.values, at, load(gradient.values, at, WIDE) + lanes)


@compiled
def _non_zero(values: Singles, first: int, stop: int) -> int:
    """Find which values from `first` to `stop` are not zero. It reads 64, which must exist."""
    found = EMPTY
    for offset in range(0, SET_BITS, WIDE):
        lanes = load(values, first + offset, WIDE)
        found |= int(np.int64(lane_set(lanes * lanes > 0.0)) << offset)
    return found if stop - first >= SET_BITS else found & only(stop - first) - 1
