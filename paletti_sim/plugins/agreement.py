"""Checking that a compiled function scores as its Python does.

Numba departs from Python in silence: its whole numbers overflow and have no negative powers, an
unset variable is 0, `~` negates a truth value, and `math` raises nothing.
"""

import ast
import copy
import ctypes
import io
import math
import warnings
from contextlib import redirect_stderr, suppress
from functools import cache
from numbers import Real
from typing import Any

import numba
import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from paletti_sim.plugins.compiling import NUMBERS, jitted
from paletti_sim.plugins.outline import FEATURE_NAMES
from paletti_sim.plugins.running import (
    MAX_STEPS,
    Namespace,
    PluginOption,
    PolicyFunction,
    execute,
    usable,
)
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.features import FEATURES

_SAMPLE_SIZE = 2_000
_KINDS = FEATURE_NAMES[: FEATURE_NAMES.index("value")]
# About what the engine's 32-bit values can tell apart.
_TOLERANCE = 1e-6
_Scorer = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)
_ADVICE = "Compiled whole numbers overflow and have no negative powers: write 2.0 for 2."

# The value of each expression as it is worked out, with its number. Loading's lock guards it.
_notes: list[tuple[int, float]] = []


def check_agreement(function: PolicyFunction, address: int) -> None:
    """Refuse a function that differs. An option that fails both ways may never come up in play."""
    compiled, steps = _Scorer(address), 0
    with redirect_stderr(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for record in _sample_options()[:, np.newaxis]:
            meant = function.attempt(PluginOption(record[0]))
            if not _agree(meant.score, usable(compiled(record.ctypes.data))):
                if math.isnan(meant.score):
                    raise function.explain_score(record[0])
                raise _explain_difference(function, record[0])
            if (steps := steps + meant.steps) > MAX_STEPS:  # A slow function gets fewer options.
                break


@cache
def _sample_options() -> NDArray[np.void]:
    """Make up options, the same in every process.

    Their features go together as they do in play, since a function may rely on that.
    """
    draw, size = np.random.default_rng(0), _SAMPLE_SIZE
    options, kinds = np.zeros(size, FEATURES), np.resize(_KINDS, size)
    for kind in _KINDS:
        options[kind] = kinds == kind
    in_play = kinds != "is_colour"
    is_risky = in_play & ~np.isin(kinds, ("is_proposal", "is_abort"))
    has_pillar = in_play & ~np.isin(kinds, ("is_proposal", "is_floor"))

    options["value"] = draw.uniform(-30, 12, size) * draw.random(size)
    for chance in ("risk", "danger"):
        options[chance] = is_risky * np.clip(draw.uniform(-0.1, 1.02, size), 0, 1) ** 3
    options["points"] = has_pillar * draw.integers(1, 4, size)
    options["takes_marker"] = np.isin(kinds, ("is_build", "is_spot")) * draw.integers(2, size=size)
    marker = in_play * draw.integers(3, size=size)
    options["holds_marker"], options["is_previous_holder"] = marker == 1, marker == 2
    options["score"], others = in_play * draw.integers(-3, 16, (2, size)).clip(0)
    options["holder_score"] = np.where(marker == 1, options["score"], others)
    is_own = np.isin(kinds, ("is_build", "is_proposal", "is_abort"))
    options["pillars_left"] = draw.integers(is_own, 11)
    options["top_floor"] = draw.integers(1, np.select([~in_play, kinds == "is_floor"], [2, 5], 6))
    options["turn"] = in_play * draw.integers(1, 100, size)
    options["players"] = draw.integers(2, 5, size)
    options["seat"] = draw.integers(1, options["players"] + 1)
    return options


def _agree(one: float, other: float) -> bool:
    is_close = math.isclose(one, other, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    return is_close or (math.isnan(one) and math.isnan(other))


def _explain_difference(function: PolicyFunction, features: np.void) -> BadInputError:
    """Work out the score both ways again, and blame the first expression that differs."""
    noting = _Noting()
    noted: Namespace = function.namespace | {_note.__name__: _note}
    functions = [noting.visit(copy.deepcopy(each)) for each in function.outline.functions()]
    execute(ast.Module(functions, []), noted)
    runs = []
    for names, option in ((noted, PluginOption(features)), (jitted(noted), features)):
        _notes.clear()
        with suppress(Exception):  # The notes so far still tell where.
            names[function.name](option)
        runs.append(list(_notes))
    given = f"The option had {PluginOption(features)}."
    for (number, meant), (other, got) in zip(*runs, strict=False):
        if number == other and not _agree(meant, got):
            line, text = noting.expressions[number]
            sentence = f"{text[:100]} is {meant:g} in Python, but {got:g} once compiled."
            advice = f" {_ADVICE}" if "**" in text else ""
            return function.fault(f"{sentence}{advice} {given}", line)
    sentence = f"'{function.name}' gives another score once compiled than in Python. {given}"
    return function.fault(sentence)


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
