"""Checking that a compiled function scores as its Python does.

Numba departs from Python in silence: its whole numbers overflow and have no negative powers, an
unset variable is 0, `~` negates a truth value, and `math` raises nothing.
"""

import ast
import copy
import ctypes
import io
import math
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from numbers import Real
from typing import Any

import numba
import numpy as np
from numba.extending import overload

from paletti_sim.plugins.compiling import NUMBERS, jitted
from paletti_sim.plugins.outline import Outline
from paletti_sim.plugins.running import (
    CODE_NAME,
    MAX_SCORE,
    Namespace,
    Option,
    execute,
    explain_score,
)
from paletti_sim.plugins.sample import sample_options
from paletti_sim.scenario.errors import BadInputError

# Lines of Python: what one option may take, and after how many the sample is cut short.
MAX_STEPS = 1_000_000
# About what the engine's 32-bit values can tell apart.
_TOLERANCE = 1e-6
_Scorer = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)
_ADVICE = "Compiled whole numbers overflow and have no negative powers: write 2.0 for 2."

# The value of each expression as it is worked out, with its number. Loading's lock guards it.
_notes: list[tuple[int, float]] = []


class _EndlessError(BaseException):
    """No `except Exception` of a plugin may swallow this. The argument is the line reached."""


def check_agreement(
    outline: Outline, namespace: Namespace, function: ast.FunctionDef, address: int
) -> None:
    """Refuse a function that differs. An option that fails both ways may never come up in play."""
    compiled, steps = _Scorer(address), 0
    with redirect_stderr(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for record in sample_options()[:, np.newaxis]:
            option = Option(record[0])
            try:
                meant, taken = _in_python(namespace[function.name], option)
            except _EndlessError as error:
                sentence = f"'{function.name}' did not return within {MAX_STEPS:,} steps."
                raise outline.fault(error.args[0], f"{sentence} The option had {option}.") from None
            if not _agree(meant, _usable(compiled(record.ctypes.data))):
                if math.isnan(meant):
                    raise explain_score(outline, namespace, function, record[0])
                raise _explain_difference(outline, namespace, function, record[0])
            if (steps := steps + taken) > MAX_STEPS:
                break


def _in_python(score: Callable[[Option], Any], option: Option) -> tuple[float, int]:
    """The score, or NaN if it failed, and the steps taken. Only Python's loops can be stopped."""
    steps = 0

    def count(frame: Any, _event: str, _value: object) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != CODE_NAME:
            return None
        if (steps := steps + 1) > MAX_STEPS:
            raise _EndlessError(frame.f_lineno)
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        return _usable(float(score(option) + 0.0)), steps
    except (Exception, SystemExit):
        return math.nan, steps
    finally:
        sys.settrace(tracer)


def _usable(score: float) -> float:
    return score if abs(score) <= MAX_SCORE else math.nan


def _agree(one: float, other: float) -> bool:
    is_close = math.isclose(one, other, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    return is_close or (math.isnan(one) and math.isnan(other))


def _explain_difference(
    outline: Outline, namespace: Namespace, function: ast.FunctionDef, features: np.void
) -> BadInputError:
    """Work out the score both ways again, and blame the first expression that differs."""
    noting = _Noting()
    functions: list[ast.stmt] = [noting.visit(copy.deepcopy(f)) for f in outline.functions()]
    noted: Namespace = namespace | {_note.__name__: _note}
    execute(ast.Module(functions, []), noted)
    runs = []
    for names, option in ((noted, Option(features)), (jitted(noted), features)):
        _notes.clear()
        with suppress(Exception):  # The notes so far still tell where.
            names[function.name](option)
        runs.append(list(_notes))
    given = f"The option had {Option(features)}."
    for (number, meant), (other, got) in zip(*runs, strict=False):
        if number == other and not _agree(meant, got):
            line, text = noting.expressions[number]
            sentence = f"{text[:100]} is {meant:g} in Python, but {got:g} once compiled."
            advice = f" {_ADVICE}" if "**" in text else ""
            return outline.fault(line, f"{sentence}{advice} {given}")
    sentence = f"'{function.name}' gives another score once compiled than in Python. {given}"
    return outline.fault(function.lineno, sentence)


class _Noting(ast.NodeTransformer):
    """Passes each step of arithmetic through `_note`."""

    def __init__(self) -> None:
        self.expressions: list[tuple[int, str]] = []

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.FunctionDef):
            node.decorator_list = []
        if not isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call):
            return self.generic_visit(node)
        number = ast.Constant(len(self.expressions))
        self.expressions.append((node.lineno, ast.unparse(node)))
        self.generic_visit(node)
        return ast.Call(ast.Name(_note.__name__, ast.Load()), [number, node], [])


def _note(number: int, value: Any) -> Any:
    if isinstance(value, Real | np.bool_):
        _notes.append((number, float(value)))
    return value


@overload(_note)
def _compiled_note(number: Any, value: Any) -> Any:
    def noted(number: Any, value: Any) -> Any:
        with numba.objmode():
            _note(number, value)
        return value

    def passed(number: Any, value: Any) -> Any:
        return value

    return noted if isinstance(value, NUMBERS) else passed
