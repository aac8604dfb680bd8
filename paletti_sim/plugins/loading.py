"""The plugins that this process has loaded on purpose. No other source is ever run.

A scenario carries its plugin's source, and so does a results folder. Here that text is only a key.
"""

import re
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np

from paletti_sim.plugins.outline import Outline
from paletti_sim.plugins.running import PolicyFunction, run_file
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.plugin import Plugin
from paletti_sim.scenario.reading import read_text

# Every scenario of a run stores the source, and every chunk sent to a cluster carries it.
MAX_PLUGIN_BYTES = 100_000

_lock = RLock()
_loaded: dict[str, "LoadedPlugin"] = {}


class LoadedPlugin(Plugin):
    def __init__(self, outline: Outline) -> None:
        self.source, self.functions = outline.source, _policy_names(outline)
        self.outline = outline
        self._namespace = run_file(outline)
        self._compiled: dict[str, Any] = {}
        self._checked: set[str] = set()

    @property
    def file(self) -> str:
        return self.outline.file

    def prepare(self, function: str) -> None:
        """New games are checked here. Stored ones replay as compiled, whatever Python gives."""
        address = self.address_of(function)
        from paletti_sim.plugins.agreement import check_agreement

        with _lock:
            if function not in self._checked:
                check_agreement(self.policy(function), address)
                self._checked.add(function)

    def address_of(self, function: str) -> int:
        with _lock:
            if function not in self._compiled:
                self._compiled[function] = self._compile(self.policy(function))
            return int(self._compiled[function].address)

    def policy(self, function: str) -> PolicyFunction:
        definition = self.outline.policies().get(function)
        if definition is None:
            advice = suggest(function, self.functions)
            raise BadInputError(f"{self.file} has no policy function '{function}'. {advice}")
        return PolicyFunction(self.outline, self._namespace, definition)

    def _compile(self, function: PolicyFunction) -> Any:
        self.outline.check_repeatable(function.definition)
        self.outline.check_reads_only(function.definition)

        # Imported late, so that other refusals do not wait for numba.
        from paletti_sim.plugins.compiling import compile_function

        return compile_function(function)


def read_source(path: Path) -> str:
    """The same text whichever system saved the file. Nothing is run."""
    return re.sub(r"\r\n?", "\n", read_text(path, ".py", MAX_PLUGIN_BYTES))


def load(source: str, file: str) -> Plugin:
    """Runs the source, once a process. `file` is what messages call it from now on."""
    with _lock:
        if source not in _loaded:
            _loaded[source] = LoadedPlugin(Outline.parse(file, source))
        plugin = _loaded[source]
        plugin.outline = Outline(file, source, plugin.outline.tree)
        return plugin


def load_file(path: Path) -> Plugin:
    return load(read_source(path), str(path))


def loaded(source: str) -> LoadedPlugin:
    if source not in _loaded:
        raise BadInputError(
            "These games need a plugin, and code is run only from a file named by --plugin."
        )
    return _loaded[source]


def address_of(source: str, function: str) -> int:
    """Give the address of a `double (*)(Features *)` that lasts, and returns NaN on an error."""
    return loaded(source).address_of(function)


def failure(source: str, function: str, features: np.void) -> BadInputError:
    """Why the function gave no usable score for these features."""
    return loaded(source).policy(function).explain_score(features)


def _policy_names(outline: Outline) -> tuple[str, ...]:
    policies = outline.policies()
    if not policies:
        raise BadInputError(
            f"{outline.file} defines no policy. Write a function with one parameter, such as: "
            "def bold(option): return option.value + option.points"
        )
    for name, function in policies.items():
        if name in (*POLICIES, "none"):
            taken = "is a built-in policy" if name in POLICIES else "means no function"
            sentence = f"'{name}' {taken}. Give the function another name."
            raise outline.fault(function.lineno, sentence)
    return tuple(policies)
