"""The benchmark of everything leaves nothing out. Nothing here is timed."""

import inspect
import shlex
from importlib import import_module

import pytest

import paletti_sim
from benchmarks.cases import COMMANDS, ENGINE, FUNCTIONS, SIZES
from paletti_sim.cli import main


def test_every_command_has_a_case():
    assert {name.partition(",")[0] for name in COMMANDS} == set(main.commands)


def test_every_public_function_has_a_case():
    # The others are a constant, an error and a class that users never construct.
    functions = set(paletti_sim.__all__) - {"__version__", "BadInputError", "Results"}
    members = (name for name, _ in inspect.getmembers(paletti_sim.Results))
    methods = {f"Results.{name}" for name in members if not name.startswith("_")}
    assert set(FUNCTIONS) == functions | methods - {"Results.folder"}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_case_has_only_options_that_its_command_takes(name):
    line = COMMANDS[name].format(out="out", **SIZES["small"]._asdict())
    command = main.commands[name.partition(",")[0]]
    known = {option for parameter in command.params for option in parameter.opts}
    assert {word for word in shlex.split(line) if word.startswith("--")} <= known


def test_the_loops_that_are_timed_exist():
    for module, loop in ENGINE.items():
        assert callable(getattr(import_module(f"paletti_sim.engine.{module}"), loop))
