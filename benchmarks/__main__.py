"""Runs the measures and prints their figures: `make bench`."""

import platform
import time
from collections.abc import Callable, Iterable
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

import click
from rich.console import Console

from benchmarks import (
    answering,
    command,
    custom,
    everything,
    learning,
    released,
    starting,
    verdicts,
    yardstick,
)
from benchmarks.hardware import machine
from benchmarks.measuring import Figure
from benchmarks.showing import SPEED_PAGE, markdown_table, terminal_table, with_figures
from paletti_sim.runner.workers import load_engine

LIBRARIES = ("numba", "open_spiel", "scipy", "mujoco")


class Measure(NamedTuple):
    title: str
    take: Callable[[int], Iterable[Figure]]
    is_in_the_manual: bool = True  # which describes this version alone


MEASURES = {
    "release": Measure(
        f"Beside the last release ({released.RELEASE})", released.measure, is_in_the_manual=False
    ),
    "advice": Measure(
        "Advice beside the last release, once each",
        partial(released.measure_commands, released.ADVICE),
        is_in_the_manual=False,
    ),
    "search": Measure(
        "The whole search beside the last release, once",
        partial(released.measure_commands, released.SEARCH),
        is_in_the_manual=False,
    ),
    "answer": Measure("Whole commands on two cores, once each", answering.measure),
    "everything": Measure("CPU time beyond the engine's, the dearest first", everything.measure),
    "openspiel": Measure("One core against OpenSpiel, CPU time", yardstick.measure),
    "threads": Measure("Two cores, wall time after start-up", command.measure_threads),
    "long-run": Measure(
        "A run on two threads, with parquet and summary, wall time in a process already started",
        command.measure_long_run,
    ),
    "start-up": Measure("Start-up with a warm cache, wall time", starting.measure_start_up),
    "learned": Measure("Learned players on one core, CPU time", learning.measure),
    "training": Measure("Training on one core, CPU time", learning.measure_training),
    "custom": Measure("Custom rules on one core, CPU time", custom.measure),
    "compiler": Measure("The compiler", starting.measure_compiler),
    "verdict": Measure(
        "One tower's verdict, including building it from Python, CPU time", verdicts.measure
    ),
}
# Each takes minutes, and `everything` has a shorter form.
ONLY_WHEN_ASKED = ("advice", "search", "training")


def _conditions(repeats: int) -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return (
        f"{machine()}\n"
        f"Python {platform.python_version()}, {libraries}.\n"
        f"Medians of {repeats} interleaved repeats."
    )


def _page_with(figures: str) -> str:
    try:
        return with_figures(SPEED_PAGE.read_text(encoding="utf-8"), figures)
    except (OSError, ValueError) as error:
        raise click.UsageError(f"The figures cannot go into {SPEED_PAGE}: {error}") from error


@click.command()
@click.option("--repeats", type=click.IntRange(min=1), default=3, show_default=True)
@click.option("--only", type=click.Choice(MEASURES), multiple=True, help="Repeatable.")
@click.option("--write", is_flag=True, help="Also put the figures into docs/speed.md.")
def main(repeats: int, only: tuple[str, ...], write: bool) -> None:
    """Measure the speed of the engine and of the command. It needs two idle cores."""
    if write and only:
        raise click.UsageError("--write replaces every figure, so it cannot go with --only.")
    if write:
        _page_with("")  # Fail now, rather than after minutes of measuring.
    start = time.perf_counter()
    console = Console(highlight=False, markup=False)
    conditions = _conditions(repeats)
    console.print(conditions, end="\n\n")
    load_engine(progress=True)
    measured = {}
    for name in dict.fromkeys(only or (each for each in MEASURES if each not in ONLY_WHEN_ASKED)):
        title, take, is_in_the_manual = MEASURES[name]
        # No spinner: its thread would be timed too.
        console.print(f"{title} ({name})", style="bold")
        began, figures = time.perf_counter(), list(take(repeats))
        console.print(terminal_table(figures))
        console.print(f"This took {time.perf_counter() - began:.0f} s.", end="\n\n", style="dim")
        if is_in_the_manual:
            measured[title] = figures
    if write:
        SPEED_PAGE.write_text(
            _page_with(f"{conditions}\n\n{markdown_table(measured)}"), encoding="utf-8"
        )
    console.print(f"Took {time.perf_counter() - start:.0f} s.")


if __name__ == "__main__":
    main()
