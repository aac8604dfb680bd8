"""Runs every measure and prints its figures: `make bench`."""

import platform
from collections.abc import Callable
from importlib.metadata import version

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

from benchmarks import yardstick
from benchmarks.measuring import Figure
from paletti_sim.runner.pool import usable_cores

MEASURES: dict[str, Callable[[int], list[Figure]]] = {
    "One core, CPU time": yardstick.measure,
}


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"


def _target(figure: Figure) -> str:
    if figure.at_least is None:
        return ""
    return f"{figure.at_least:g}: {'met' if figure.value >= figure.at_least else 'MISSED'}"


def _table(title: str, figures: list[Figure]) -> Table:
    median, spread = Column("Median", justify="right"), Column("Range", justify="right")
    table = Table(title, median, "", spread, "Target", box=box.SIMPLE_HEAD, collapse_padding=True)
    for figure in figures:
        extremes = f"{_number(min(figure.samples))}-{_number(max(figure.samples))}"
        table.add_row(figure.label, _number(figure.value), figure.unit, extremes, _target(figure))
    return table


@click.command()
@click.option("--repeats", type=click.IntRange(min=1), default=9, show_default=True)
def main(repeats: int) -> None:
    """Measure the engine's speed."""
    console = Console(highlight=False)
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "open_spiel"))
    console.print(f"{platform.system()} {platform.machine()}, {usable_cores()} cores")
    console.print(f"Python {platform.python_version()}, {libraries}; {repeats} interleaved repeats")
    for title, measure in MEASURES.items():
        with console.status(f"Measuring: {title}"):
            figures = measure(repeats)
        console.print(_table(title, figures))


if __name__ == "__main__":
    main()
