"""Peak memory at one million games and at ten million: `make bench-long`."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import click
from rich.console import Console

from benchmarks.hardware import machine
from benchmarks.measuring import Figure
from benchmarks.showing import SPEED_PAGE, markdown_table, terminal_table, with_figures
from paletti_sim.scenario.counts import parse_games

# A game's row is the same size whoever plays, and these players' games are the quickest.
TABLE = ("--seats", "random")
TITLE = "Peak resident memory"
MOST_GROWTH = 1.2
MOST_MB = 1000
# The unit in which the system reports it.
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def costs(*arguments: str) -> tuple[float, float]:
    """Give the CPU seconds and peak MB of one real `paletti` command, from start to finish."""
    command = [sys.executable, "-m", "paletti_sim", *arguments]
    with TemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed: {log.read().decode()}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_BYTES / 1e6


def peak_mb(*arguments: str) -> float:
    return costs(*arguments)[1]


def peaks_mb(games: int) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        size = (*TABLE, "--games", str(games))
        run, pair = (str(Path(folder, name)) for name in ("run", "pair"))
        return {
            "run": peak_mb("run", *size, "--out", run),
            "compare": peak_mb("compare", "--vary", "upper_supports=3,2", *size, "--out", pair),
            "report": peak_mb("report", pair),
        }


def measure(games: int) -> list[Figure]:
    peaks_mb(100)  # Compiling takes more memory than playing, and would flatter the ratio.
    small, large = peaks_mb(games), peaks_mb(10 * games)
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
@click.option("--games", default="1M", show_default=True, help="The smaller of the two sizes.")
@click.option("--write", is_flag=True, help="Also put the figures into docs/speed.md.")
def main(games: str, write: bool) -> None:
    """Measure how peak memory grows with ten times the games."""
    console = Console(highlight=False, markup=False)
    console.print(machine())
    with console.status(f"Measuring: {TITLE}"):
        figures = measure(parse_games(games))
    console.print(terminal_table(figures))
    if write:
        table = f"{machine()} One run each.\n\n{markdown_table({TITLE: figures})}"
        page = SPEED_PAGE.read_text(encoding="utf-8")
        SPEED_PAGE.write_text(with_figures(page, table, "memory"), encoding="utf-8")


if __name__ == "__main__":
    main()
