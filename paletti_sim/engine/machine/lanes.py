"""Numbers worked on at once: eight pillars, spots or poses, one in each lane.

Long columns take `WIDE` lanes at a time. A processor with narrower vectors splits them up, so the
width changes no result.

Here they are plain NumPy, which runs when the JIT is off. In compiled code each operation is a
vector instruction that gives the same bits; see `lowering`. A number beside lanes stands for
itself in every lane. A comparison gives a mask: `Ints` with all bits set where it holds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

LANES, WIDE = 8, 16


def _lanewise(operation: Callable[[Any, Any], Any], *, swapped: bool = False) -> Any:
    # Much the most of a game's time without the JIT is spent here, so it makes few calls.
    @np.errstate(all="ignore")
    def method(self: "Lanes | Ints", other: Any) -> "Lanes | Ints":
        own = self.values
        theirs = other.values if type(other) in _KINDS else np.asarray(other).astype(own.dtype)
        result = operation(theirs, own) if swapped else operation(own, theirs)
        return Ints(-result.astype(np.int32)) if result.dtype.kind == "b" else type(self)(result)

    return method


def _values(operand: Any, kind: type[np.number[Any]]) -> Any:
    if isinstance(operand, (Lanes, Ints)):
        return operand.values
    return np.asarray(operand).astype(kind)


class Ints:
    """32-bit integers, which wrap around. `>>` shifts zeros in."""

    __array_ufunc__ = None  # so that NumPy's numbers leave arithmetic with lanes to the lanes
    _Operation = Callable[["Ints", "Ints | int"], "Ints"]

    def __init__(self, values: Any) -> None:
        self.values = values

    def __getitem__(self, lane: int) -> int:
        return int(self.values[lane])

    def __invert__(self) -> "Ints":
        return Ints(~self.values)

    def __rshift__(self, bits: int) -> "Ints":
        return Ints((self.values.view(np.uint32) >> bits).view(np.int32))

    __add__: _Operation = _lanewise(operator.add)
    __sub__: _Operation = _lanewise(operator.sub)
    __mul__: _Operation = _lanewise(operator.mul)
    __and__: _Operation = _lanewise(operator.and_)
    __or__: _Operation = _lanewise(operator.or_)
    __xor__: _Operation = _lanewise(operator.xor)
    __lshift__: _Operation = _lanewise(operator.lshift)
    __gt__: _Operation = _lanewise(operator.gt)


class Lanes:
    """32-bit floats: precise to about 0.00001 mm on a table of this size."""

    __array_ufunc__ = None
    _Operation = Callable[["Lanes", "Lanes | float"], "Lanes"]
    _Comparison = Callable[["Lanes", "Lanes | float"], Ints]

    def __init__(self, values: Any) -> None:
        self.values = values

    def __getitem__(self, lane: int) -> float:
        return float(self.values[lane])

    def __neg__(self) -> "Lanes":
        return Lanes(-self.values)

    __add__: _Operation = _lanewise(operator.add)
    __sub__: _Operation = _lanewise(operator.sub)
    __mul__: _Operation = _lanewise(operator.mul)
    __truediv__: _Operation = _lanewise(operator.truediv)
    __radd__: _Operation = _lanewise(operator.add, swapped=True)
    __rsub__: _Operation = _lanewise(operator.sub, swapped=True)
    __rmul__: _Operation = _lanewise(operator.mul, swapped=True)
    __rtruediv__: _Operation = _lanewise(operator.truediv, swapped=True)
    __lt__: _Comparison = _lanewise(operator.lt)
    __le__: _Comparison = _lanewise(operator.le)
    __gt__: _Comparison = _lanewise(operator.gt)
    __ge__: _Comparison = _lanewise(operator.ge)


_KINDS = (Lanes, Ints)


def spread(number: float, width: int = LANES) -> Lanes:
    return Lanes(np.full(width, number, np.float32))


def spread_int(number: int, width: int = LANES) -> Ints:
    return Ints(np.full(width, _values(number, np.int32)))


def lane_numbers() -> Ints:
    return Ints(np.arange(LANES, dtype=np.int32))


def load(column: list[float], first: int, width: int = LANES) -> Lanes:
    return Lanes(np.array(column[first : first + width]).reshape(width))


def load_ints(column: list[int], first: int, width: int = LANES) -> Ints:
    return Ints(np.array(column[first : first + width]).reshape(width))


def store(column: list[float] | list[int], first: int, lanes: Lanes | Ints) -> None:
    column[first : first + len(lanes.values)] = lanes.values


def with_lane(lanes: Lanes, lane: int, number: float) -> Lanes:
    return Lanes(np.where(np.arange(len(lanes.values)) == lane, np.float32(number), lanes.values))


def where(mask: Ints, chosen: Lanes | float, otherwise: Lanes | float) -> Lanes:
    options = _values(chosen, np.float32), _values(otherwise, np.float32)
    return Lanes(np.where(mask.values < 0, *options))


def lesser(first: Lanes, second: Lanes | float) -> Lanes:
    return where(first < second, first, second)


def greater(first: Lanes, second: Lanes | float) -> Lanes:
    return where(first > second, first, second)


def largest(lanes: Lanes) -> float:
    """No lane may be NaN."""
    return float(lanes.values.max())


def total(lanes: Lanes) -> float:
    """The sum of the lanes, added in halves so that every processor rounds alike."""
    values = lanes.values
    while half := len(values) // 2:
        values = values[:half] + values[half:]
    return float(values[0])


def joined(low: Lanes, high: Lanes) -> Lanes:
    return Lanes(np.concatenate([low.values, high.values]))


def narrowed(lanes: Lanes) -> Lanes:
    """The first eight of wide lanes."""
    return Lanes(lanes.values[:LANES])


def root(lanes: Lanes) -> Lanes:
    with np.errstate(invalid="ignore"):
        return Lanes(np.sqrt(lanes.values))


def floats(ints: Ints) -> Lanes:
    return Lanes(ints.values.astype(np.float32))


def equal(first: Ints, second: Ints | int) -> Ints:
    return Ints(-(first.values == _values(second, np.int32)).astype(np.int32))


def counts(sets: Ints) -> Ints:
    return Ints(np.bitwise_count(sets.values.view(np.uint32)).astype(np.int32))


def lane_set(mask: Ints) -> int:
    """The set of the lanes in which a mask holds."""
    return int.from_bytes(np.packbits(mask.values < 0, bitorder="little"), "little")
