"""Sets of pillars, spots or lanes, held as the bits of one integer.

In compiled code each function is an instruction or two; see `lowering`.
"""

from collections.abc import Iterator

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


def only(member: int) -> int:
    return 1 << int(member)


def has(group: int, member: int) -> bool:
    return int(group) >> int(member) & 1 == 1
