"""What the two main answers cost: whole commands with their defaults, and a warm cache."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figure
from benchmarks.memory import MOST_MB, cost_of
from paletti_sim.runner.workers import load_nets

COMMANDS = {"check": "`check`", "study": "The built-in study"}


def measure(_: int) -> Iterator[Figure]:
    """Take each command once, since it runs for long enough to be steady."""
    load_nets(progress=True, to_train=True)
    for command, label in COMMANDS.items():
        with TemporaryDirectory() as folder:
            cost = cost_of("-m", "paletti_sim", command, "--out", folder)
        yield Figure(f"{label}, CPU time", [cost.cpu], "s", is_shown=True)
        yield Figure(f"{label}, wall time", [cost.wall], "s", is_shown=True)
        yield Figure(f"{label}, peak memory", [cost.peak_mb], "MB", at_most=MOST_MB)
