"""A plugin as plain Python: running its file, and finding out why a score failed."""

import ast
import importlib
import math
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from paletti_sim.plugins.outline import FEATURE_NAMES, GIVEN_MODULES, Outline
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import show_value

# What tracebacks and the compiler call a plugin's file, whatever its name.
CODE_NAME = "<plugin>"
MAX_SCORE = 1e30
# Lines of Python that one option may take.
MAX_STEPS = 1_000_000
_AS_TEXT = "__as_text__"

Namespace = dict[str, Any]


class PluginOption(SimpleNamespace):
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


def as_text(value: object, template: str = "{}") -> str:
    """What a plugin's f-strings call. Numba's own show a float as `<object type:float64>`."""
    return template.format(value)


def _format_in_python(node: ast.FormattedValue) -> None:
    conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
    spec = getattr(node.format_spec, "values", [])
    template = ast.JoinedStr([ast.Constant(f"{{{conversion}:"), *spec, ast.Constant("}")])
    node.value = ast.Call(ast.Name(_AS_TEXT, ast.Load()), [node.value, template], [])
    node.conversion, node.format_spec = -1, None


def run_file(outline: Outline) -> Namespace:
    """The file's names, with its functions as plain Python even if the user applied `njit`."""
    namespace: Namespace = {"__name__": "plugin", "print": print_aside, _AS_TEXT: as_text}
    namespace |= {name: importlib.import_module(module) for name, module in GIVEN_MODULES.items()}
    try:
        with redirect_stdout(sys.stderr):
            execute(ast.parse(outline.source), namespace)
    except (Exception, SystemExit) as error:
        raise outline.fault(_line_of(error), f"loading it raised {_named(error)}.") from None
    for name, value in namespace.items():
        if getattr(getattr(value, "py_func", None), "__globals__", None) is namespace:
            namespace[name] = value.py_func
    return namespace


def execute(tree: ast.Module, namespace: Namespace) -> None:
    """Run a tree of the plugin's code, which is changed in passing."""
    for node in [node for node in ast.walk(tree) if isinstance(node, ast.FormattedValue)]:
        _format_in_python(node)
    exec(compile(ast.fix_missing_locations(tree), CODE_NAME, "exec", dont_inherit=True), namespace)


class _EndlessError(BaseException):
    """No `except Exception` of a plugin may swallow this."""


class TracedCall(NamedTuple):
    """One call of a function as Python: what it returned or raised, and on which line."""

    returned: Any
    error: BaseException | None
    line: int | None
    steps: int

    @property
    def score(self) -> float:
        """NaN if the call failed."""
        try:
            return usable(float(self.returned + 0.0))
        except Exception:
            return math.nan


@dataclass(frozen=True)
class PolicyFunction:
    """A function of a plugin, with the file that defines it and the names that it can use."""

    outline: Outline
    namespace: Namespace
    definition: ast.FunctionDef

    @property
    def name(self) -> str:
        return self.definition.name

    def fault(self, sentence: str, line: int | None = None) -> BadInputError:
        return self.outline.fault(line or self.definition.lineno, sentence)

    def attempt(self, option: PluginOption) -> TracedCall:
        """Call it as Python, whose loops can be stopped. One that does not return is refused."""
        steps, line = 0, self.definition.lineno

        def follow(frame: Any, _event: str, _value: object) -> Any:
            nonlocal steps, line
            if frame.f_code.co_filename != CODE_NAME:
                return None
            steps, line = steps + 1, frame.f_lineno
            if steps > MAX_STEPS:
                raise _EndlessError
            return follow

        tracer = sys.gettrace()
        sys.settrace(follow)
        try:
            returned = self.namespace[self.name](option)
        except _EndlessError:
            sentence = f"'{self.name}' did not return within {MAX_STEPS:,} steps."
            raise self.fault(f"{sentence} The option had {option}.", line) from None
        except (Exception, SystemExit) as error:
            return TracedCall(None, error, _line_of(error), steps)
        finally:
            sys.settrace(tracer)
        return TracedCall(returned, None, line, steps)

    def explain_score(self, features: np.void, *, is_made_up: bool = False) -> BadInputError:
        """Say why these features get no usable score."""
        option = PluginOption(features)
        with np.errstate(all="ignore"):
            returned, error, line, _ = self.attempt(option)
        deed = _bad_score(returned) if error is None else f"raised {_named(error)}"
        given = "" if is_made_up else f" The option had {option}."
        return self.fault(f"'{self.name}' {deed}.{given}", line)


def usable(score: float) -> float:
    return score if abs(score) <= MAX_SCORE else math.nan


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
