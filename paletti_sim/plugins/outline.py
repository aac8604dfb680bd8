"""What a plugin's text says before any of it runs: its policies, and what they may not do."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.features import FEATURES
from paletti_sim.scenario.text import fold

FEATURE_NAMES: tuple[str, ...] = FEATURES.names or ()
# A plugin has these modules without importing them.
GIVEN_MODULES = {"math": "math", "np": "numpy", "numpy": "numpy"}
NOT_REPEATABLE = (
    "so its games could not be played again. For a player who varies, set the policy's whim, "
    "which is part of option.value."
)
_CHANCE_AND_CLOCKS = (
    "random",
    "numpy.random",
    "secrets",
    "uuid",
    "os.urandom",
    "time.time",
    "time.time_ns",
    "datetime",
)


@dataclass(frozen=True)
class Outline:
    file: str
    source: str
    tree: ast.Module

    @classmethod
    def parse(cls, file: str, source: str) -> "Outline":
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(source, file, "exec", dont_inherit=True)  # Finds more than parsing does.
                return cls(file, source, ast.parse(source))
        except SyntaxError as error:
            blank = cls(file, source, ast.Module([], []))
            raise blank.fault(error.lineno, f"this is not valid Python ({error.msg}).") from None
        except (RecursionError, MemoryError):
            raise BadInputError(f"{file} is nested too deeply to be read.") from None

    def fault(self, line: int | None, sentence: str) -> BadInputError:
        lines = self.source.split("\n")
        if line is None or not 0 < line <= len(lines):
            return BadInputError(f"{self.file}: {sentence}")
        text = lines[line - 1].strip()[:100]
        return BadInputError(f"{self.file}, line {line}: {sentence} The line is: {text}")

    def policies(self) -> dict[str, ast.FunctionDef]:
        """The functions that are policies, by their names in lower case."""
        found: dict[str, ast.FunctionDef] = {}
        for function in self.functions():
            name = fold(function.name)
            if name.startswith("_") or not _has_one_parameter(function):
                continue
            if name in found:
                earlier = found[name].lineno
                raise self.fault(function.lineno, f"'{name}' is defined on line {earlier} too.")
            found[name] = function
        return found

    def check_repeatable(self, function: ast.FunctionDef) -> None:
        modules = self._imported()
        for node in self.reached_from(function):
            if isinstance(node, ast.Name | ast.Attribute):
                first, dot, rest = ast.unparse(node).partition(".")
                name = f"{modules.get(first, '')}{dot}{rest}"
                if any(f"{name}.".startswith(f"{word}.") for word in _CHANCE_AND_CLOCKS):
                    sentence = f"'{function.name}' depends on {name}, {NOT_REPEATABLE}"
                    raise self.fault(node.lineno, sentence)

    def check_reads_only(self, function: ast.FunctionDef) -> None:
        """The features are the engine's own record, not a copy."""
        option = (function.args.posonlyargs + function.args.args)[0].arg
        for node in ast.walk(function):
            match node:
                case ast.Attribute(ast.Name(name), _, ast.Store()) if name == option:
                    sentence = f"{ast.unparse(node)} cannot be changed. Copy it to a variable."
                    raise self.fault(node.lineno, sentence)

    def line_naming(self, word: str, function: ast.FunctionDef) -> int | None:
        """Where the function or a helper first has the word as a name, an attribute or a key."""
        for node in self.reached_from(function):
            match node:
                case ast.Name(name) | ast.Attribute(_, name) | ast.Constant(name) if name == word:
                    return node.lineno
        return None

    def functions(self) -> list[ast.FunctionDef]:
        return [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]

    def _imported(self) -> dict[str, str]:
        """The full name of whatever each imported name stands for."""
        names = dict(GIVEN_MODULES)
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    package = alias.name.partition(".")[0]
                    names[alias.asname or package] = alias.name if alias.asname else package
            elif isinstance(node, ast.ImportFrom):
                names |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        return names

    def reached_from(self, function: ast.FunctionDef) -> Iterator[ast.AST]:
        """Every node of the function, of its helpers and of what runs when the file is loaded."""
        unvisited = {other.name: other for other in self.functions() if other is not function}
        waiting: list[ast.AST] = [
            *(node for node in self.tree.body if not isinstance(node, ast.FunctionDef)),
            function,
        ]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
                waiting += node.orelse
                continue
            yield node
            waiting += reversed(list(ast.iter_child_nodes(node)))
            if isinstance(node, ast.Name) and node.id in unvisited:
                waiting.append(unvisited.pop(node.id))


def _has_one_parameter(function: ast.FunctionDef) -> bool:
    given = function.args
    others = given.vararg or given.kwarg or given.kwonlyargs
    return len(given.posonlyargs + given.args) == 1 and not others
