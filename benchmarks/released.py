"""This version beside the first release, which git unpacks for the run. All is CPU time."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple, cast

from benchmarks.measuring import Figure, cpu_seconds, in_slices, ratios
from paletti_sim.library.commands import study
from paletti_sim.runner.workers import load_nets
from paletti_sim.stats.findings import Status

RELEASE = "9ad5123"
ROOT = Path(__file__).parents[1]
BARE_GAMES, BARE_SLICES = 2_000, 16
RUN_GAMES, RUN_SLICES = 30_000, 2
# Of each scenario in the release's study.
STUDY_GAMES = 200_000
SOONER = {2: 3.3, 4: 2.5}


class Probe(NamedTuple):
    calls: IO[str]
    answers: IO[str]

    def ask(self, name: str, **options: object) -> Any:
        """Give the CPU seconds of a function of `probe`, and its answer."""
        print(json.dumps([name, options]), file=self.calls, flush=True)
        return json.loads(self.answers.readline())

    def bare_seconds(self, games: int) -> float:
        return float(self.ask("bare_games", games=games)[0])

    def time_to_a_width(self, players: int, **options: object) -> float:
        """An interval narrows with the root of the games, so this is the time to a width of 1."""
        options |= {"games": RUN_GAMES, "threads": 1, "progress": False}
        seconds, square = self.ask("squared_width", players=players, **options)
        return float(seconds * square)


def measure(repeats: int) -> list[Figure]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        trees, compiles = (unpacked(RELEASE, Path(folder)), ROOT), []
        for tree in trees:
            with probing(tree, folder) as cold:
                compiles.append(cold.bare_seconds(0))
        # Code that is loaded from the cache, as in every run but the first, is a little faster.
        old, new = (stack.enter_context(probing(tree, folder)) for tree in trees)
        for probe in (old, new):
            probe.ask("squared_width", players=4, games=100, progress=False)
        trials = {p: partial(p.bare_seconds, BARE_GAMES) for p in (old, new)}
        bare = in_slices(trials, repeats, BARE_SLICES)
        return [
            *(_sooner(old, new, players, repeats) for players in SOONER),
            *_study(old),
            Figure("Plain games a second", ratios(bare[old], bare[new]), "x", at_least=1.25),
            Figure("First compile (once)", compiles[1:], "s", at_most=120),
            Figure(
                "The same, against the release's", [compiles[1] / compiles[0]], "x", at_most=1.2
            ),
        ]


def unpacked(commit: str, folder: Path) -> Path:
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", "-o", archive, commit, "paletti_sim"], cwd=ROOT, check=True)
    unpack_archive(archive, folder / "release")
    return folder / "release"


@contextmanager
def probing(tree: Path, cache: str) -> Iterator[Probe]:
    environment = os.environ | {"PYTHONPATH": str(tree), "NUMBA_CACHE_DIR": cache}
    command, pipe = [sys.executable, "-P", str(ROOT / "benchmarks" / "probe.py")], subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        yield Probe(cast(IO[str], process.stdin), cast(IO[str], process.stdout))


def _sooner(old: Probe, new: Probe, players: int, repeats: int) -> Figure:
    trials = {each: partial(each.time_to_a_width, players) for each in (old, new)}
    times = in_slices(trials, repeats, RUN_SLICES)
    label = f"Seat shares to one width, {players} players"
    return Figure(label, ratios(times[old], times[new]), "x sooner", at_least=SOONER[players])


def _study(old: Probe) -> list[Figure]:
    """Play the built-in study once, on every core, between two runs of the release on as many."""

    def game_seconds() -> float:
        seconds, _ = old.ask("squared_width", players=4, games=STUDY_GAMES, progress=False)
        return float(seconds / STUDY_GAMES)

    load_nets(progress=True)
    with TemporaryDirectory() as folder:
        before, results = game_seconds(), []
        seconds = cpu_seconds(lambda: results.append(study(out=folder, progress=False)))
        worth = seconds / ((before + game_seconds()) / 2) / 1e6
        cells = (cell for card in results[0].to_dict()["scorecards"] for cell in card["cells"])
        left_open = sum(cell["status"] == Status.OPEN for cell in cells)
    return [
        Figure("The built-in study (once)", [seconds / 60], "CPU minutes", is_shown=True),
        Figure("The same, in the release's games", [worth], "million", at_most=10),
        Figure("Its cells that are left open", [left_open], "cells", at_most=0),
    ]
