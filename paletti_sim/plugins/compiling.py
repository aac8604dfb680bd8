"""A plugin's function as machine code with the C signature `double (*)(Features *)`.

If the compiler refuses it, its pages of complaint are cut down to a line and one sentence.
"""

import ast
import math
import re
import warnings
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import overload

from paletti_sim.plugins.outline import FEATURE_NAMES, NOT_REPEATABLE
from paletti_sim.plugins.running import (
    CODE_NAME,
    Namespace,
    PolicyFunction,
    as_text,
    print_aside,
)
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.features import FEATURES

_RECORD = numba.from_dtype(FEATURES)
NUMBERS = (numba.types.Float, numba.types.Integer, numba.types.Boolean)
_RANDOM_STATE = re.compile(r"numba_get_\w+_random_state")

# What numba's errors say.
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_PLACE = re.compile(rf'{CODE_NAME}(?:", line | \(|:)(\d+)')
_RECORD_TYPE = re.compile(r"Record\(.*?;\d+;(?:True|False)\)")
# An unknown field of a record is a bare KeyError, unless it is given in square brackets.
_FEATURE = re.compile(r"^'(\w+)'$|Field '(\w+)' was not found", re.MULTILINE)
_MEMBER = re.compile(r"module '([\w.]+)' has no attribute '(\w+)'")
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_UNTYPED = re.compile(r"Untyped global name '(\w+)'")
_NO_SUCH_CALL = re.compile(r"No implementation of function .* found for signature:\s+>>> (.*)")
_PREAMBLE = ("Failed in ", "Internal error at", "During: ")
_LIMITS = "A policy may use numbers, if, loops, math, NumPy and the file's other functions."


def compile_function(function: PolicyFunction) -> Any:
    """Make a numba `cfunc`. The code at its `address` lasts only as long as it does."""
    try:
        with warnings.catch_warnings(action="ignore"):
            score = jitted(function.namespace)[function.name]
            score.compile((_RECORD,))
    # What numba cannot compile makes it fail in many ways.
    except Exception as error:
        raise _explain_refusal(function, error) from None
    returned = score.nopython_signatures[0].return_type
    # A path with no return is a fault only if an option takes it.
    if not isinstance(getattr(returned, "type", returned), NUMBERS):
        # No option can get a score, so any one of them shows why.
        raise function.explain_score(np.ones(1, FEATURES)[0], is_made_up=True)
    callback = _guarded(score)
    if _RANDOM_STATE.search(callback.inspect_llvm()):
        raise function.fault(f"'{function.name}' draws random numbers, {NOT_REPEATABLE}")
    return callback


def _guarded(score: Callable[[Any], float]) -> Any:
    """Left alone, a cfunc that raises prints a warning and returns 0, which passes for a score."""

    def guarded(features: Any) -> float:
        try:
            return score(features) + 0.0  # Numba has no float() of a truth value.
        except Exception:
            return math.nan

    return numba.cfunc(numba.float64(_RECORD))(guarded)  # A record is passed by its address.


def jitted(namespace: Namespace) -> Namespace:
    """A copy in which the functions call each other compiled. Each compiles when first needed."""
    copy: Namespace = {"str": as_text, "repr": as_text}
    for name, value in namespace.items():
        if isinstance(value, FunctionType) and value.__code__.co_filename == CODE_NAME:
            twin = FunctionType(value.__code__, copy, name, value.__defaults__, value.__closure__)
            copy[name] = numba.njit(boundscheck=True)(twin)
        else:
            copy[name] = _constant(value)
    return copy


def _constant(value: object) -> object:
    """Numba reads no global list, and indexes no tuple that mixes whole numbers with others."""
    if type(value) not in (list, tuple):
        return value
    try:
        array = np.array(value)
    except ValueError:
        return value
    return array if array.dtype.kind in "bif" else value


@overload(as_text)
def _compiled_text(value: Any, template: Any = "{}") -> Any:
    def in_python(value: Any, template: Any = "{}") -> Any:
        with numba.objmode(text="unicode_type"):
            text = as_text(value, template)
        return text  # noqa: RET504 (numba cannot return from inside the block)

    return in_python


@overload(print_aside)
def _compiled_print(*values: Any) -> Any:
    def in_python(*values: Any) -> None:
        with numba.objmode():
            _print_all(values)

    return in_python


def _print_all(values: tuple[object, ...]) -> None:
    print_aside(*values)


def _explain_refusal(function: PolicyFunction, error: Exception) -> BadInputError:
    text = _RECORD_TYPE.sub("option", _COLOURS.sub("", str(error)))
    place = _PLACE.search(text)  # The innermost comes first.
    line, definition = int(place[1]) if place else None, function.definition

    def unknown(word: str, sentence: str) -> BadInputError:
        return function.fault(sentence, function.outline.line_naming(word, definition) or line)

    if found := _FEATURE.search(text):
        name = found[1] or found[2]
        return unknown(name, f"an option has no feature '{name}'. {suggest(name, FEATURE_NAMES)}")
    if found := _MEMBER.search(text):
        return unknown(found[2], f"{found[1]} has no '{found[2]}'.")
    if found := _UNDEFINED.search(text):
        return unknown(found[1], _undefined(found[1], definition, function.namespace))
    cause = _cause(text, function.namespace)
    sentence = f"'{function.name}' cannot be compiled: {cause}. {_LIMITS}"
    if not any(getattr(node, "attr", "") in FEATURE_NAMES for node in ast.walk(definition)):
        sentence += f" If it is a helper, name it _{function.name}."
    return function.fault(sentence, line)


def _undefined(name: str, function: ast.FunctionDef, namespace: Namespace) -> str:
    if name in FEATURE_NAMES:
        return f"'{name}' is not defined. Did you mean '{ast.unparse(function.args)}.{name}'?"
    known = [other for other in namespace if not other.startswith("__")]
    known += [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]
    known += [
        node.id
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    advice = suggest(name, known)
    return f"'{name}' is not defined." + (f" {advice}" if advice.endswith("?") else "")


def _cause(text: str, namespace: Namespace) -> str:
    if found := _UNTYPED.search(text):
        name = found[1]
        kind = f", a {type(namespace[name]).__name__}," if name in namespace else ""
        return f"'{name}'{kind} is of no use to compiled code"
    if found := _NO_SUCH_CALL.search(text):
        return f"there is no {found[1].strip()[:160]}"
    lines = (line.strip() for line in text.splitlines())
    first = next((line for line in lines if line and not line.startswith(_PREAMBLE)), "")
    return first.partition(" Raised from")[0][:200].rstrip(".:") or "numba gives no reason"
