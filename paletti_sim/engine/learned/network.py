"""A net's arithmetic, forwards and backwards, in lanes: the same bits on every processor.

About half of all inputs and units are zero, and those are skipped.
"""

from typing import Annotated, Protocol

import numpy as np

from paletti_sim.engine.game import Units
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    Lanes,
    greater,
    lane_set,
    load,
    spread,
    store,
    total,
)
from paletti_sim.engine.machine.sets import EMPTY, members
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
def run_head(net: Net, head: int, units: Units) -> tuple[Lanes, Lanes]:
    """Give a head's sixteen outputs."""
    weights, at = net.values, HEADS + head * HEAD_LAYER
    low, high = load(weights, at), load(weights, at + LANES)
    for unit in members(units.second_active):
        row, size = at + (1 + unit) * OPTION_FEATURES, spread(units.second[unit])
        low += size * load(weights, row)
        high += size * load(weights, row + LANES)
    return low, high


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
    at = HEADS + head * HEAD_LAYER
    _add(gradient, at, low)
    _add(gradient, at + LANES, high)
    for unit in members(units.second_active):
        row, size = at + (1 + unit) * OPTION_FEATURES, spread(units.second[unit])
        _add(gradient, row, size * low)
        _add(gradient, row + LANES, size * high)
        through = low * load(net.values, row) + high * load(net.values, row + LANES)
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
    a, b, c, d, e, f, g, h = sums
    for index in members(active):
        size = spread(inputs[first + index])
        row = _row(net.values, at + (1 + first + index) * WIDTH)
        a, b, c, d = a + size * row[0], b + size * row[1], c + size * row[2], d + size * row[3]
        e, f, g, h = e + size * row[4], f + size * row[5], g + size * row[6], h + size * row[7]
    return a, b, c, d, e, f, g, h


@compiled
def _rectify(sums: Sums, units: Singles) -> int:
    """Store a layer after its ReLU, and give the set of its active units."""
    a, b, c, d, e, f, g, h = sums
    low = _keep(a, units, 0) | _keep(b, units, 8) | _keep(c, units, 16) | _keep(d, units, 24)
    high = _keep(e, units, 32) | _keep(f, units, 40) | _keep(g, units, 48) | _keep(h, units, 56)
    return low | high


@compiled
def _keep(sums: Lanes, units: Singles, first: int) -> int:
    store(units, first, greater(sums, 0.0))
    # The last unit takes the sign bit, in plain Python too.
    return int(np.int64(lane_set(sums > 0.0)) << first)


@compiled
def _add_outer(gradient: Net, at: int, inputs: Singles, used: int, blame: Singles) -> None:
    """Add the gradient of a layer's biases and weights."""
    row = _row(blame, 0)
    for part in range(WIDTH // LANES):
        _add(gradient, at + part * LANES, row[part])
    for first in range(0, used, SET_BITS):
        for index in members(_non_zero(inputs, first, used)):
            size, start = spread(inputs[first + index]), at + (1 + first + index) * WIDTH
            for part in range(WIDTH // LANES):
                _add(gradient, start + part * LANES, size * load(blame, part * LANES))


@compiled
def _row(values: Singles, at: int) -> Sums:
    return (
        load(values, at), load(values, at + 8), load(values, at + 16), load(values, at + 24),
        load(values, at + 32), load(values, at + 40), load(values, at + 48), load(values, at + 56),
    )  # fmt: skip


@compiled
def _add(gradient: Net, at: int, lanes: Lanes) -> None:
    store(gradient.values, at, load(gradient.values, at) + lanes)


@compiled
def _non_zero(values: Singles, first: int, stop: int) -> int:
    """Find which of up to 64 values, from `first` on, are not zero."""
    found = EMPTY
    for offset in range(0, min(SET_BITS, stop - first), LANES):
        lanes = load(values, first + offset)
        found |= lane_set(lanes * lanes > 0.0) << offset
    return found
