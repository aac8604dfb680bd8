"""What shows only in a new process: start-up, and the engine uncompiled."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figure, interleaved, ratios, wall_seconds
from benchmarks.pace import Pace, pace_of
from paletti_sim.scenario.model import Scenario

ROOT = Path(__file__).parents[1]
IMPORTS = "import numba, pandas, pyarrow.parquet"
SMALL_RUN_GAMES = 1_000
COMPILED_GAMES = 5_000
UNCOMPILED_GAMES = 2


def measure_start_up(repeats: int) -> list[Figure]:
    _small_run()  # Fills the caches: the engine's, Python's and the disk's.
    seconds = interleaved(
        {
            "run": lambda: wall_seconds(_small_run),
            "imports": lambda: wall_seconds(lambda: _python("-c", IMPORTS)),
        },
        repeats,
    )
    run, imports = seconds["run"], seconds["imports"]
    return [
        Figure(f"paletti run --games {SMALL_RUN_GAMES}", run, "s"),
        Figure("Importing numba, pandas, pyarrow", imports, "s"),
        Figure("Run against imports", ratios(run, imports), "x", at_most=2.5),
    ]


def measure_compiler(repeats: int) -> list[Figure]:

    # By turns, because the few games that plain Python has time for are not of average length.
    turns = interleaved(
        {
            "on": lambda: pace_of(Scenario(), COMPILED_GAMES).turns,
            "off": lambda: _uncompiled_pace().turns,
        },
        repeats,
    )
    return [
        Figure("With the JIT off, CPU time", turns["off"], "turns/s"),
        Figure("Gain from compiling", ratios(turns["on"], turns["off"]), "x"),
    ]


def _small_run() -> None:
    with TemporaryDirectory() as folder:
        options = [f"--games={SMALL_RUN_GAMES}", f"--out={folder}"]
        _python("-m", "paletti_sim", "run", *options)


def _uncompiled_pace() -> Pace:
    printed = _python("-m", "benchmarks.pace", str(UNCOMPILED_GAMES), NUMBA_DISABLE_JIT="1")
    return Pace(*json.loads(printed))


def _python(*arguments: str, **environment: str) -> str:
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed: {done.stderr}")
    return done.stdout
