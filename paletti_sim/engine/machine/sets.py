"""Sets of pillars, spots or lanes, held as the bits of one integer.

The functions that are not `compiled` become single instructions; see `lowering`.
"""

from collections.abc import Iterator

from paletti_sim.engine.machine.compiling import compiled

EMPTY = 0


def count(group: int) -> int:
    return int(group).bit_count()


def width(group: int) -> int:
    """One more than the highest member."""
    return int(group).bit_length()


def lowest(group: int) -> int:
    """The first member of a set that has one."""
    return (int(group) & -int(group)).bit_length() - 1


def members(group: int) -> Iterator[int]:
    """The members in rising order."""
    unsigned = int(group) % 2**64
    return (bit for bit in range(unsigned.bit_length()) if unsigned >> bit & 1)


@compiled
def only(member: int) -> int:
    return 1 << member


@compiled
def has(group: int, member: int) -> bool:
    return group >> member & 1 == 1


@compiled
def nth_member(group: int, rank: int) -> int:
    for _ in range(rank):
        group &= group - 1
    return lowest(group)
