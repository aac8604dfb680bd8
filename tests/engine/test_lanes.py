"""Every vector and set instruction gives the same bits as its plain Python body."""

import inspect
import itertools
import math
from types import FunctionType

import numpy as np
import pytest

from paletti_sim.engine.machine import lanes
from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import LANES, WIDE, load, load_ints, store
from paletti_sim.engine.machine.picking import best_lane, mask_of, nth_member
from paletti_sim.engine.machine.sets import count, has, lowest, members, only

NEEDS_THE_JIT = pytest.mark.skipif(JIT_IS_OFF, reason="compares compiled code with plain Python")

# 1e-42 is subnormal, and 3e38 overflows at the next step.
ODD_FLOATS = [0.0, -0.0, 1.0, -1.0, 0.1, 1e-42, 3e38, -3e38, math.inf, -math.inf, math.nan]
ODD_INTS = [0, 1, -1, 31, 2**24 + 1, 2**30, 2**31 - 1, -(2**31)]
# Beside lanes, a number is first rounded to their precision.
NUMBERS = [*ODD_FLOATS, 1 + 2.0**-24, 1e-60, math.pi]
WHOLES = [*ODD_INTS, 0x9E3779B9, 2**53 + 2**29 + 1, -(2**63)]
MOST_RESULTS = 32
WIDTH = LANES


def arithmetic(floats, ints, first, number, whole, out):
    a, b = load(floats[0], first, WIDTH), load(floats[1], first, WIDTH)
    total = a
    total += b
    total *= a
    total -= number
    total /= b
    paired = (a + b, a - b, a * b, a / b, a * b + a, total)
    after = (a + number, a - number, a * number, a / number, a * whole, a * (whole > 0))
    before = (number + a, number - a, number * a, number / a)
    for row, result in enumerate(paired + after + before):
        store(out, row * WIDTH, result)


def float_functions(floats, ints, first, number, whole, out):
    a, b, mask = (
        load(floats[0], first, WIDTH),
        load(floats[1], first, WIDTH),
        load_ints(ints[0], first, WIDTH),
    )
    results = (
        lanes.spread(number, WIDTH),
        lanes.spread(a[whole % WIDTH], WIDTH),
        lanes.with_lane(a, whole % WIDTH, number),
        lanes.where(mask, a, b),
        lanes.where(mask, number, whole),
        lanes.lesser(a, b),
        lanes.lesser(a, number),
        lanes.greater(a, b),
        lanes.greater(a, number),
        lanes.root(a),
        lanes.floats(mask),
        lanes.spread(lanes.total(a), WIDTH),
        # `largest` takes no NaN, and may give either zero.
        lanes.spread(lanes.largest(lanes.where(a <= math.inf, a, -math.inf)) + 0.0, WIDTH),
    )
    for row, result in enumerate(results):
        store(out, row * WIDTH, result)


def comparisons(floats, ints, first, number, whole, out):
    a, b = load(floats[0], first, WIDTH), load(floats[1], first, WIDTH)
    i, j = load_ints(ints[0], first, WIDTH), load_ints(ints[1], first, WIDTH)
    paired = (a < b, a <= b, a > b, a >= b)
    mixed = (a < number, a <= number, a > number, a >= number, number < a, number >= a)
    of_integers = (i > j, i > whole, lanes.equal(i, j), lanes.equal(i, whole))
    for row, result in enumerate(paired + mixed + of_integers):
        store(out, row * WIDTH, result)


def integer_operations(floats, ints, first, number, whole, out):
    i, j = load_ints(ints[0], first, WIDTH), load_ints(ints[1], first, WIDTH)
    total = i
    total |= j
    total ^= whole
    total &= i
    paired = (i + j, i - j, i * j, i & j, i | j, i ^ j, ~i, i << (j & 31), total)
    mixed = (i + whole, i - whole, i * whole, i & whole, i | whole, i ^ whole)
    bits = (i << (whole & 31), i >> (whole & 31), lanes.counts(i))
    spreads = (
        lanes.spread_int(i[whole % WIDTH] >> 16, WIDTH),
        lanes.spread_int(lanes.lane_set(i), WIDTH),
    )
    for row, result in enumerate(paired + mixed + bits + spreads):
        store(out, row * WIDTH, result)


def changes_of_width(floats, ints, first, number, whole, out):
    low, high = load(floats[0], first), load(floats[1], first)
    store(out, 0, lanes.joined(low, high))
    store(out, WIDE, lanes.narrowed(lanes.joined(high, low)))
    store(out, 2 * WIDE, lanes.floats(lanes.lane_numbers()))


FAMILIES = {
    changes_of_width: np.float32,
    arithmetic: np.float32,
    float_functions: np.float32,
    comparisons: np.int32,
    integer_operations: np.int32,
}


def operands(odd, kind):
    """Two columns: every pair of odd values, then random bits, then numbers of ordinary size."""
    random = np.random.default_rng(1)
    pairs = np.array(list(itertools.product(odd, repeat=2)), kind).T
    bits = random.integers(2**32, size=(2, 300), dtype=np.uint32).view(kind)
    columns = np.hstack([pairs, bits, random.normal(0, 100, (2, 400)).astype(kind)])
    return np.ascontiguousarray(columns[:, :600])


def bits_of(results):
    """Processors may choose which NaN they give, so all count as one."""
    return np.where(np.isnan(results), -1, results.view(np.int32)).reshape(-1, LANES)


@NEEDS_THE_JIT
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
@pytest.mark.parametrize("width", [LANES, WIDE])
def test_compiled_lanes_give_the_same_bits_as_numpy(family, width):
    floats, ints = operands(ODD_FLOATS, np.float32), operands(ODD_INTS, np.int32)
    plain = FunctionType(family.__code__, globals() | {"WIDTH": width})
    fast = compiled(plain)
    for first in range(floats.shape[1] - width + 1):
        inputs = floats, ints, first, NUMBERS[first % len(NUMBERS)], WHOLES[first % len(WHOLES)]
        actual, expected = np.zeros((2, MOST_RESULTS * width), FAMILIES[family])
        fast(*inputs, actual)
        plain(*inputs, expected)
        np.testing.assert_array_equal(bits_of(actual), bits_of(expected), f"from {first} on")


def test_no_function_on_lanes_is_left_out_of_the_comparison():
    functions = {name for name, _ in inspect.getmembers(lanes, inspect.isfunction)}
    compared = {name for family in FAMILIES for name in family.__code__.co_names}
    assert {name for name in functions if not name.startswith("_")} <= compared


def describe_set(group, listed):
    for rank, member in enumerate(members(group)):
        listed[rank] = member if has(group, member) and not has(~only(member), member) else -1
    return count(group), lowest(group) if group else -1


def test_sets_agree_with_lists_of_their_members():
    random, fast = np.random.default_rng(2), compiled(describe_set)
    chosen = [sorted(random.permutation(64)[:size].tolist()) for size in range(65)]
    for expected in [*chosen, [0], [63]]:
        group = sum(1 << member for member in expected)
        # In compiled code the last member is the sign bit.
        held = group if JIT_IS_OFF or group < 2**63 else group - 2**64
        for describe, given in ((describe_set, group), (fast, held)):
            listed = np.full(64, -1)
            assert describe(given, listed) == (len(expected), min(expected, default=-1))
            assert listed[listed >= 0].tolist() == expected
        assert [member for member in range(64) if has(held, member)] == expected
        assert [nth_member(held, rank) for rank in range(len(expected))] == expected
        assert sum(only(member) for member in expected) == group


@compiled
def best_among(values, among):
    return best_lane(load(values, 0), mask_of(among))


def test_the_best_lane_is_the_first_largest_on_offer_and_nan_counts_as_the_worst():
    random = np.random.default_rng(3)
    for among in range(1, 2**LANES):
        values = random.choice([-math.inf, math.nan, -1, 0, 2, math.inf], LANES).astype(np.float32)
        ranked = np.where(np.isnan(values), -math.inf, values)
        offered = [lane for lane in range(LANES) if among >> lane & 1]
        assert best_among(values, among) == max(offered, key=ranked.__getitem__)
