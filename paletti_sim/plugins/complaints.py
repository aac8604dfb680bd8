"""The compiler's pages of complaint, cut down to a line of the plugin and one sentence."""

import ast
import re

from paletti_sim.plugins.outline import FEATURE_NAMES, Outline
from paletti_sim.plugins.running import CODE_NAME, Namespace
from paletti_sim.scenario.errors import BadInputError, suggest

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_PLACE = re.compile(rf'{CODE_NAME}(?:", line | \(|:)(\d+)')
_RECORD = re.compile(r"Record\(.*?;\d+;(?:True|False)\)")
# An unknown field of a record is a bare KeyError, unless it is given in square brackets.
_FEATURE = re.compile(r"^'(\w+)'$|Field '(\w+)' was not found", re.MULTILINE)
_MEMBER = re.compile(r"module '([\w.]+)' has no attribute '(\w+)'")
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_UNTYPED = re.compile(r"Untyped global name '(\w+)'")
_NO_SUCH_CALL = re.compile(r"No implementation of function .* found for signature:\s+>>> (.*)")
_PREAMBLE = ("Failed in ", "Internal error at", "During: ")
_LIMITS = "A policy may use numbers, if, loops, math, NumPy and the file's other functions."


def explain_refusal(
    outline: Outline, function: ast.FunctionDef, error: Exception, namespace: Namespace
) -> BadInputError:
    text = _RECORD.sub("option", _COLOURS.sub("", str(error)))
    place = _PLACE.search(text)  # The innermost comes first.
    line = int(place[1]) if place else function.lineno

    def unknown(word: str, sentence: str) -> BadInputError:
        return outline.fault(outline.line_naming(word, function) or line, sentence)

    if found := _FEATURE.search(text):
        name = found[1] or found[2]
        return unknown(name, f"an option has no feature '{name}'. {suggest(name, FEATURE_NAMES)}")
    if found := _MEMBER.search(text):
        return unknown(found[2], f"{found[1]} has no '{found[2]}'.")
    if found := _UNDEFINED.search(text):
        return unknown(found[1], _undefined(found[1], function, namespace))
    sentence = f"'{function.name}' cannot be compiled: {_cause(text, namespace)}. {_LIMITS}"
    if not _reads_a_feature(function):
        sentence += f" If it is a helper, name it _{function.name}."
    return outline.fault(line, sentence)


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


def _reads_a_feature(function: ast.FunctionDef) -> bool:
    return any(getattr(node, "attr", "") in FEATURE_NAMES for node in ast.walk(function))
