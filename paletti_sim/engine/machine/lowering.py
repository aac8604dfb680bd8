"""The machine code behind `lanes`, `sets` and `calling`, as LLVM instructions.

LLVM will not vectorise the engine's short loops by itself without `fastmath`, which would let
results differ between processors. It splits these vectors up where a processor's are narrower.
"""

import operator
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import models, register_model, type_callable
from numba.np.arrayobj import getitem_arraynd_intp, setitem_array

from paletti_sim.engine.machine import calling, lanes, sets
from paletti_sim.engine.machine.lanes import LANES, WIDE

# Takes the builder and the arguments' values, and gives the result's.
Emit = Callable[..., Any]
INDEX = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, element: types.Type, width: int = LANES) -> None:
        self.element, self.width = element, width
        super().__init__(f"{width} x {element}")


class Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


# In a definition these stand for vectors of any one width.
FLOATS, INTS = Vector(types.float32), Vector(types.int32)
WHOLE, REAL, COLUMN = types.int64, types.float64, types.Array


@cache
def register() -> None:
    register_model(Vector)(_vector_model)
    _register_sets()
    _register_indexing()
    _register_operators()
    _register_functions()
    type_callable(calling.call_scorer)(lambda context: lambda address, features: REAL)
    lower_builtin(calling.call_scorer, types.Integer, types.Record)(_call_scorer)
    type_callable(calling.call_mind)(lambda context: lambda a, b, c, d, e, f, g: types.boolean)
    lower_builtin(calling.call_mind, WHOLE, types.Record, *[types.Integer] * 5)(_call_mind)


def _register_indexing() -> None:
    """Spare the engine's columns the check for an index from the end, which they never have."""
    index, column = types.int64, types.NestedArray
    lower_builtin(operator.getitem, column, index)(_from_the_start(getitem_arraynd_intp))
    lower_builtin(operator.setitem, column, index, types.Any)(_from_the_start(setitem_array))


def _from_the_start(usual: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        column, _, *rest = signature.args
        # Anybody else's numba code keeps the usual meaning.
        if getattr(context.active_code_library, "is_the_engines", False):
            signature = signature.return_type(column, types.uint64, *rest)
        return usual(context, builder, signature, values)

    return lower


def _register_sets() -> None:
    _define(sets.count, [WHOLE], WHOLE, lambda code, group: code.ctpop(group))
    _define(sets.lowest, [WHOLE], WHOLE, lambda code, group: code.cttz(group, cgutils.false_bit))
    _define(sets.width, [WHOLE], WHOLE, _width)
    _define(sets.only, [WHOLE], WHOLE, lambda code, member: code.shl(member.type(1), member))
    _define(sets.has, [WHOLE, WHOLE], types.boolean, _has)
    register_model(Members)(_members_model)
    type_callable(sets.members)(lambda context: lambda group: Members())
    lower_builtin(sets.members, WHOLE)(_begin_members)
    lower_builtin("iternext", Members)(iternext_impl(RefType.UNTRACKED)(_next_member))


def _register_operators() -> None:
    arithmetic = {
        FLOATS: {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"},
        INTS: {"add": "add", "sub": "sub", "mul": "mul", "lshift": "shl", "rshift": "lshr"}
        | {"and": "and_", "or": "or_", "xor": "xor"},
    }
    for kind, instructions in arithmetic.items():
        for name, instruction in instructions.items():
            for operation in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
                _define(operation, [kind, kind], kind, getattr(ir.IRBuilder, instruction))
    for name, sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
        _define(getattr(operator, name), [FLOATS, FLOATS], INTS, _mask("fcmp_ordered", sign))
    _define(operator.gt, [INTS, INTS], INTS, _mask("icmp_signed", ">"))
    _define(lanes.equal, [INTS, INTS], INTS, _mask("icmp_signed", "=="))
    _define(operator.neg, [FLOATS], FLOATS, ir.IRBuilder.fneg)
    _define(operator.invert, [INTS], INTS, ir.IRBuilder.not_)
    _define(operator.getitem, [FLOATS, WHOLE], REAL, _float_in_lane)
    _define(operator.getitem, [INTS, WHOLE], WHOLE, _int_in_lane)


def _register_functions() -> None:
    _define(lanes.lane_numbers, [], INTS, lambda _: _indices(range(LANES)))
    _define(lanes.with_lane, [FLOATS, WHOLE, types.float32], FLOATS, _with_lane)
    _define(lanes.where, [INTS, FLOATS, FLOATS], FLOATS, _where)
    _define(lanes.lesser, [FLOATS, FLOATS], FLOATS, _extreme("<"))
    _define(lanes.greater, [FLOATS, FLOATS], FLOATS, _extreme(">"))
    _define(lanes.largest, [FLOATS], REAL, _folded(_extreme(">")))
    _define(lanes.total, [FLOATS], REAL, _folded(ir.IRBuilder.fadd))
    _define(lanes.root, [FLOATS], FLOATS, _intrinsic("llvm.sqrt.v{}f32"))
    _define(lanes.counts, [INTS], INTS, _intrinsic("llvm.ctpop.v{}i32"))
    _define(lanes.floats, [INTS], FLOATS, _floats)
    _define(lanes.lane_set, [INTS], WHOLE, _lane_set)
    type_callable(lanes.joined)(lambda context: lambda low, high: Vector(low.element, WIDE))
    lower_builtin(lanes.joined, Vector, Vector)(_first_lanes)
    type_callable(lanes.narrowed)(lambda context: lambda lanes: FLOATS)
    lower_builtin(lanes.narrowed, Vector)(_first_lanes)
    for function, kind in ((lanes.spread, FLOATS), (lanes.spread_int, INTS)):
        type_callable(function)(partial(_spread_typer, kind))
        lower_builtin(function, types.VarArg(types.Any))(_spread)
    for loader, kind in ((lanes.load, FLOATS), (lanes.load_ints, INTS)):
        type_callable(loader)(partial(_load_typer, kind))
        lower_builtin(loader, types.VarArg(types.Any))(_load)
    type_callable(lanes.store)(_store_typer)
    lower_builtin(lanes.store, COLUMN, types.Integer, Vector)(_store)


def _define(function: Any, parameters: list[Any], result: Any, emit: Emit) -> None:
    """Give a function or an operator a compiled form. Numbers are spread to fit `parameters`."""
    is_operator = function.__module__ == "_operator"

    def typer(*given: Any) -> Any:
        *wanted, answer = _as_wide_as(given, [*parameters, result])
        fits = len(given) == len(wanted) and all(map(_converts, given, wanted))
        is_ours = not is_operator or any(isinstance(kind, Vector) for kind in given)
        return answer if fits and is_ours else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        wanted = _as_wide_as(signature.args, parameters)
        arguments = zip(values, signature.args, wanted, strict=True)
        return emit(builder, *(_converted(context, builder, *each) for each in arguments))

    # Numba reads the number of arguments from the typer's own signature.
    typers = (lambda: typer(), lambda a: typer(a), lambda a, b: typer(a, b))
    sized = (*typers, lambda a, b, c: typer(a, b, c))[len(parameters)]
    type_callable(function)(lambda context: sized)
    if not is_operator:
        lower_builtin(function, *[types.Any] * len(parameters))(lower)
        return
    for width in (LANES, WIDE):
        for pattern in _operand_patterns(_as_wide_as([Vector(REAL, width)], parameters)):
            lower_builtin(function, *pattern)(lower)


def _as_wide_as(given: Any, kinds: list[Any]) -> list[Any]:
    width = next((each.width for each in given if isinstance(each, Vector)), LANES)
    return [Vector(kind.element, width) if isinstance(kind, Vector) else kind for kind in kinds]


def _operand_patterns(parameters: list[Any]) -> list[list[Any]]:
    """An operator is ours only if an operand is a vector."""
    numbers = [types.Number, types.Boolean]
    if len(parameters) == 1:
        return [parameters]
    first, second = parameters
    if not isinstance(second, Vector):
        return [[first, types.Integer]]
    return [parameters, *([first, kind] for kind in numbers), *([kind, second] for kind in numbers)]


def _converts(given: Any, wanted: Any) -> bool:
    if isinstance(given, Vector):
        return bool(given == wanted)
    takes_floats = isinstance(getattr(wanted, "element", wanted), types.Float)
    return isinstance(given, (types.Number if takes_floats else types.Integer, types.Boolean))


def _converted(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if not isinstance(wanted, Vector) or given == wanted:
        return context.cast(builder, value, given, wanted)
    vector = context.get_value_type(wanted)(ir.Undefined)
    number = context.cast(builder, value, given, wanted.element)
    return builder.shuffle_vector(
        builder.insert_element(vector, number, INDEX(0)), vector, _indices([0] * wanted.width)
    )


def _vector_model(manager: Any, kind: Vector) -> Any:
    element = ir.FloatType() if kind.element == types.float32 else INDEX
    return models.PrimitiveModel(manager, kind, ir.VectorType(element, kind.width))


def _indices(numbers: Any) -> Any:
    return ir.VectorType(INDEX, len(numbers))(list(numbers))


def _mask(comparison: str, sign: str) -> Emit:
    def emit(builder: Any, first: Any, second: Any) -> Any:
        holds = getattr(builder, comparison)(sign, first, second)
        return builder.sext(holds, ir.VectorType(INDEX, first.type.count))

    return emit


def _floats(builder: Any, ints: Any) -> Any:
    return builder.sitofp(ints, ir.VectorType(ir.FloatType(), ints.type.count))


def _extreme(sign: str) -> Emit:
    return lambda code, a, b: code.select(code.fcmp_ordered(sign, a, b), a, b)


def _intrinsic(name: str) -> Emit:
    def emit(builder: Any, vector: Any) -> Any:
        kind = ir.FunctionType(vector.type, [vector.type])
        sized = name.format(vector.type.count)
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, sized), [vector])

    return emit


def _where(builder: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    return builder.select(builder.icmp_signed("<", mask, mask.type(None)), chosen, otherwise)


def _lane_set(builder: Any, mask: Any) -> Any:
    bits = builder.bitcast(
        builder.icmp_signed("<", mask, mask.type(None)), ir.IntType(mask.type.count)
    )
    return builder.zext(bits, ir.IntType(64))


def _folded(combine: Emit) -> Emit:
    def emit(builder: Any, vector: Any) -> Any:
        distance = width = vector.type.count
        while distance := distance // 2:
            partners = _indices([lane ^ distance for lane in range(width)])
            vector = combine(builder, vector, builder.shuffle_vector(vector, vector, partners))
        return _float_in_lane(builder, vector, INDEX(0))

    return emit


def _float_in_lane(builder: Any, vector: Any, lane: Any) -> Any:
    return builder.fpext(builder.extract_element(vector, lane), ir.DoubleType())


def _int_in_lane(builder: Any, vector: Any, lane: Any) -> Any:
    return builder.sext(builder.extract_element(vector, lane), ir.IntType(64))


def _with_lane(builder: Any, vector: Any, lane: Any, number: Any) -> Any:
    return builder.insert_element(vector, number, lane)


def _first_lanes(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Take as many lanes as the result has, from one vector and then the next."""
    wanted = _indices(range(signature.return_type.width))
    return builder.shuffle_vector(values[0], values[-1], wanted)


def _of_width(kind: Vector, width: Any) -> Vector | None:
    """A width must be a constant. Numba offers its value only once its mere type is refused."""
    if width is None:
        return kind
    return Vector(kind.element, width.literal_value) if isinstance(width, types.Literal) else None


def _spread_typer(kind: Vector, context: Any) -> Any:
    return lambda number, width=None: _of_width(kind, width) if _converts(number, kind) else None


def _spread(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _converted(context, builder, values[0], signature.args[0], signature.return_type)


def _load_typer(kind: Vector, context: Any) -> Any:
    def typer(column: Any, first: Any, width: Any = None) -> Any:
        return _of_width(kind, width) if column.dtype == kind.element else None

    return typer


def _store_typer(context: Any) -> Any:
    return lambda column, first, lanes: types.none if column.dtype == lanes.element else None


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = context.get_value_type(signature.return_type)
    return builder.load(_address(context, builder, signature, values, kind), align=4)


def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = _address(context, builder, signature, values, values[2].type)
    builder.store(values[2], address, align=4)
    return context.get_dummy_value()


def _address(context: Any, builder: Any, signature: Any, values: Any, kind: Any) -> Any:
    column = context.make_array(signature.args[0])(context, builder, values[0])
    first = context.cast(builder, values[1], signature.args[1], WHOLE)
    if context.enable_boundscheck:
        for index in (first, builder.add(first, first.type(kind.count - 1))):
            cgutils.do_boundscheck(context, builder, index, column.nitems)
    return builder.bitcast(builder.gep(column.data, [first]), kind.as_pointer())


def _call_scorer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, features = values
    kind = ir.FunctionType(ir.DoubleType(), [features.type])
    return builder.call(builder.inttoptr(address, kind.as_pointer()), [features])


def _call_mind(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, game, net, notes, *numbers = values
    records = [game, builder.inttoptr(net, game.type), builder.inttoptr(notes, game.type)]
    kind = ir.FunctionType(ir.IntType(1), [each.type for each in (*records, *numbers)])
    return builder.call(builder.inttoptr(address, kind.as_pointer()), [*records, *numbers])


def _has(builder: Any, group: Any, member: Any) -> Any:
    return builder.trunc(builder.ashr(group, member), ir.IntType(1))


def _width(builder: Any, group: Any) -> Any:
    return builder.sub(group.type(64), builder.ctlz(group, cgutils.false_bit))


def _members_model(manager: Any, kind: Members) -> Any:
    return models.StructModel(manager, kind, [("left", types.EphemeralPointer(WHOLE))])


def _begin_members(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.left = cgutils.alloca_once_value(builder, values[0])
    return iterator._getvalue()


def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], value=values[0])
    left = builder.load(iterator.left)
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), iterator.left)
