"""Peak memory at one count of games and at ten times that: `make bench-long`."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from rich.console import Console

from benchmarks.hardware import machine
from benchmarks.measuring import Figure
from benchmarks.showing import SPEED_PAGE, markdown_table, terminal_table, with_figures
from paletti_sim.scenario.runs import parse_games

# A game's row is the same size whoever plays, and these players' games are the quickest.
TABLE = ("--seats", "random")
COMMANDS = {
    "run": TABLE,
    "compare": (*TABLE, "--vary", "upper_supports=3,2"),
    "check": (),
    "study": (),
}
TITLE = "Peak resident memory"
MOST_GROWTH = 1.2
MOST_MB = 1000
# The unit in which the system reports it.
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_mb: float


def cost_of(*arguments: str, **environment: str) -> Cost:
    """Run Python with these arguments, from start to finish."""
    # A child's peak starts at its parent's, so a small process stands in between.
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, "-P", *arguments]
    start = time.perf_counter()
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(arguments)} failed: {done.stderr.decode()}")
    cpu, peak = map(float, done.stdout.split())
    return Cost(cpu, time.perf_counter() - start, peak * MAXRSS_BYTES / 1e6)


def peak_mb(*arguments: str, **environment: str) -> float:
    return cost_of("-m", "paletti_sim", *arguments, **environment).peak_mb


def peaks_mb(games: int, commands: Iterable[str]) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        return {
            name: peak_mb(name, *COMMANDS[name], "--games", str(games), "--out", f"{folder}/{name}")
            for name in commands
        }


def measure(games: int, commands: Sequence[str]) -> list[Figure]:
    peaks_mb(
        100, commands
    )  # Compiling takes more memory than playing, and would flatter the ratio.
    small, large = peaks_mb(games, commands), peaks_mb(10 * games, commands)
    return [
        figure
        for name in small
        for figure in (
            Figure(f"{name}, {games:,} games", [small[name]], "MB", is_shown=True),
            Figure(f"{name}, {10 * games:,} games", [large[name]], "MB", at_most=MOST_MB),
            Figure(f"{name}, growth", [large[name] / small[name]], "x", at_most=MOST_GROWTH),
        )
    ]


@click.command()
@click.option("--games", default="100k", show_default=True, help="The smaller of the two sizes.")
@click.option("--only", type=click.Choice(list(COMMANDS)), multiple=True, help="Repeatable.")
@click.option("--write", is_flag=True, help="Also put the figures into docs/speed.md.")
def main(games: str, only: tuple[str, ...], write: bool) -> None:
    """Measure how peak memory grows with ten times the games."""
    console = Console(highlight=False, markup=False)
    console.print(machine())
    with console.status(f"Measuring: {TITLE}"):
        figures = measure(parse_games(games), only or list(COMMANDS))
    console.print(terminal_table(figures))
    if write:
        table = f"{machine()} One run each.\n\n{markdown_table({TITLE: figures})}"
        page = SPEED_PAGE.read_text(encoding="utf-8")
        SPEED_PAGE.write_text(with_figures(page, table, "memory"), encoding="utf-8")


if __name__ == "__main__":
    main()
