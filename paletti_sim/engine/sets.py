"""Sets of pillars, held as the bits of one integer.

Each function has a plain body, which runs when the JIT is off, and a lowering to one or two
machine instructions.
"""

from collections.abc import Iterator
from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import models, register_model, type_callable

from paletti_sim.engine.compiling import compiled

EMPTY = 0


def count(group: int) -> int:
    return int(group).bit_count()


def members(group: int) -> Iterator[int]:
    """The members in rising order."""
    return (bit for bit in range(int(group).bit_length()) if group >> bit & 1)


@compiled
def only(member: int) -> int:
    return 1 << member


@compiled
def has(group: int, member: int) -> bool:
    return group >> member & 1 == 1


@compiled
def nth_member(group: int, rank: int) -> int:
    for member in members(group):
        if rank == 0:
            return member
        rank -= 1
    return -1


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


def _members_model(manager: Any, kind: Any) -> Any:
    return models.StructModel(manager, kind, [("left", types.EphemeralPointer(types.int64))])


def _lower_count(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


def _lower_members(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.left = cgutils.alloca_once_value(builder, args[0])
    return iterator._getvalue()


def _lower_next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], value=args[0])
    left = builder.load(iterator.left)
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), iterator.left)


register_model(_Members)(_members_model)
type_callable(count)(lambda context: lambda group: types.int64)
type_callable(members)(lambda context: lambda group: _Members())
lower_builtin(count, types.int64)(_lower_count)
lower_builtin(members, types.int64)(_lower_members)
lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_lower_next))
