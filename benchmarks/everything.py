"""What every command and public function costs beyond the engine's own time.

Each case has a new process, so that none gains from what another has cached. Its clock starts once
the engine is loaded.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cases import CASES, SIZES
from benchmarks.measuring import ROOT, Figure
from benchmarks.memory import cost_of
from paletti_sim.runner.workers import load_nets

PROCESSES = 2
SHOWN = 5


def measure(_: int) -> list[Figure]:
    """Take each case once, and list the dearest first."""
    load_nets(progress=True, to_train=True)
    with TemporaryDirectory() as top, ThreadPoolExecutor(PROCESSES) as pool:
        folders = [Path(top, size) for size in reversed(SIZES)]
        list(pool.map(_prepare, folders))
        taken = list(pool.map(_take, product(folders, CASES), count()))
    return [
        Figure(f"{label} (engine: {engine:.1f} s)", [overhead], "s", is_shown=rank < SHOWN)
        for rank, (overhead, engine, label) in enumerate(sorted(taken, reverse=True))
    ]


def _prepare(folder: Path) -> None:
    folder.mkdir()
    _cases(str(folder))


def _take(trial: tuple[Path, str], number: int) -> tuple[float, float, str]:
    (folder, case), out = trial, f"out-{number}"
    _cases(str(folder), case, out)
    overhead, engine = json.loads((folder / f"{out}.seconds").read_text(encoding="utf-8"))
    return overhead, engine, f"`{case}`, {folder.name}"


def _cases(*arguments: str) -> None:
    # OpenBLAS's idle threads would be counted, and the program's own setting comes too late here.
    cost_of("-m", "benchmarks.cases", *arguments, PYTHONPATH=str(ROOT), OPENBLAS_NUM_THREADS="1")
