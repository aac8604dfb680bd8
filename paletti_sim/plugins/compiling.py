"""A plugin's function as machine code with the C signature `double (*)(Features *)`."""

import ast
import ctypes
import math
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import overload

from paletti_sim.plugins.complaints import explain_refusal
from paletti_sim.plugins.outline import NOT_REPEATABLE, Outline
from paletti_sim.plugins.running import (
    CODE_NAME,
    Namespace,
    Option,
    as_text,
    explain_score,
    print_aside,
)
from paletti_sim.scenario.features import FEATURES

_RECORD = numba.from_dtype(FEATURES)
NUMBERS = (numba.types.Float, numba.types.Integer, numba.types.Boolean)
_RANDOM_STATE = re.compile(r"numba_get_\w+_random_state")


@dataclass(frozen=True)
class Compiled:
    """The code at `address` lasts as long as its `owner`."""

    address: int
    owner: object


def compile_function(outline: Outline, namespace: Namespace, function: ast.FunctionDef) -> Compiled:
    if getattr(numba.config, "DISABLE_JIT", False):
        return _interpreted(namespace[function.name])
    try:
        with warnings.catch_warnings(action="ignore"):
            score = jitted(namespace)[function.name]
            score.compile((_RECORD,))
    # What numba cannot compile makes it fail in many ways.
    except Exception as error:
        raise explain_refusal(outline, function, error, namespace) from None
    returned = score.nopython_signatures[0].return_type
    # A path with no return is a fault only if an option takes it.
    if not isinstance(getattr(returned, "type", returned), NUMBERS):
        # No option can get a score, so any one of them shows why.
        raise explain_score(outline, namespace, function, np.ones(1, FEATURES)[0], is_made_up=True)
    callback = _guarded(score)
    if _RANDOM_STATE.search(callback.inspect_llvm()):
        sentence = f"'{function.name}' draws random numbers, {NOT_REPEATABLE}"
        raise outline.fault(function.lineno, sentence)
    return Compiled(callback.address, callback)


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


def _interpreted(score: Callable[[Option], float]) -> Compiled:
    """Wrap a function to run as plain Python, for debugging with NUMBA_DISABLE_JIT."""

    def guarded(address: int) -> float:
        features = np.frombuffer(ctypes.string_at(address, FEATURES.itemsize), FEATURES)[0]
        try:
            return float(score(Option(features)))
        except Exception:
            return math.nan

    callback = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)(guarded)
    return Compiled(ctypes.cast(callback, ctypes.c_void_p).value or 0, callback)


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
