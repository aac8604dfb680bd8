"""A plugin as plain Python: running its file, and finding out why a score failed."""

import ast
import importlib
import sys
import traceback
from contextlib import redirect_stdout
from types import SimpleNamespace
from typing import Any

import numpy as np

from paletti_sim.plugins.outline import FEATURE_NAMES, GIVEN_MODULES, Outline
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import show_value

# What tracebacks and the compiler call a plugin's file, whatever its name.
CODE_NAME = "<plugin>"
MAX_SCORE = 1e30

Namespace = dict[str, Any]


class Option(SimpleNamespace):
    """Features as Python's own numbers, which raise where NumPy's would only warn."""

    def __init__(self, features: np.void) -> None:
        super().__init__(**dict(zip(FEATURE_NAMES, features.item(), strict=True)))

    def __getitem__(self, name: str) -> object:
        return getattr(self, name)

    def __str__(self) -> str:
        given = [f"{name}={show_value(value)}" for name, value in vars(self).items() if value]
        return f"{', '.join(given)}, and all else 0 or false" if given else "every feature 0"


def print_aside(*values: object, **options: Any) -> None:
    """A plugin's `print`. Standard output is for results."""
    with_file: dict[str, Any] = {"file": sys.stderr} | options
    print(*values, **with_file)


def run_file(outline: Outline) -> Namespace:
    namespace: Namespace = {"__name__": "plugin", "print": print_aside}
    namespace |= {name: importlib.import_module(module) for name, module in GIVEN_MODULES.items()}
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(outline.tree, CODE_NAME, "exec", dont_inherit=True), namespace)
    except (Exception, SystemExit) as error:
        raise outline.fault(_line_of(error), f"loading it raised {_named(error)}.") from None
    return namespace


def explain_score(
    outline: Outline,
    namespace: Namespace,
    definition: ast.FunctionDef,
    features: np.void,
    *,
    is_made_up: bool = False,
) -> BadInputError:
    option = Option(features)
    line: int | None = definition.lineno

    def note_line(frame: Any, event: str, _value: object) -> Any:
        nonlocal line
        if event == "return" and frame.f_code.co_filename == CODE_NAME:
            line = frame.f_lineno

    written = namespace[definition.name]
    in_python: Any = getattr(written, "py_func", written)
    profiler = sys.getprofile()
    sys.setprofile(note_line)  # The last return is that of the score.
    try:
        with np.errstate(all="ignore"):
            score = in_python(option)
    except (Exception, SystemExit) as error:
        line, deed = _line_of(error), f"raised {_named(error)}"
    else:
        deed = _bad_score(score)
    finally:
        sys.setprofile(profiler)
    given = "" if is_made_up else f" The option had {option}."
    return outline.fault(line, f"'{definition.name}' {deed}.{given}")


def _bad_score(score: object) -> str:
    wanted = f"a number from {-MAX_SCORE:g} to {MAX_SCORE:g}"
    number = score.item() if isinstance(score, np.generic) else score
    if isinstance(number, int | float) and abs(number) <= MAX_SCORE:
        return f"returns {score} in Python, but once compiled it failed to give {wanted}"
    shown = repr(score) if isinstance(score, str) else str(score)
    return f"returned {shown[:40]}, which is not {wanted}"


def _line_of(error: BaseException) -> int | None:
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == CODE_NAME), None)


def _named(error: BaseException) -> str:
    name = type(error).__name__
    return f"{name} ({str(error)[:200]})" if str(error) else name
