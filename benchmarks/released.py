"""This version beside the last release, which git unpacks for the run."""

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
from typing import IO, NamedTuple, cast

from benchmarks import replaying
from benchmarks.measuring import ROOT, Figure, in_slices, ratios
from benchmarks.memory import MOST_MB, Cost, cost_of

RELEASE = "d5a3752"
BARE_GAMES, BARE_SLICES, YARDSTICK_GAMES = 2_000, 8, 40_000
# Commands that the release lacks, and the most millions of its plain games that each may cost.
NEW_COMMANDS = {
    "check": 1,
    "check --set first_holder_topples=runner-up": 3,
    "balance --all-tables": 15,
}
_COMPILE = (
    "from paletti_sim.runner.workers import *; load_engine(progress=0); load_nets(progress=0)"
)


class Version(NamedTuple):
    """A tree of sources, and a folder for its machine code and its results."""

    tree: Path
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        return {"PYTHONPATH": str(self.tree), "NUMBA_CACHE_DIR": str(self.folder)}

    def cost(self, command: str) -> Cost:
        out = str(self.folder / command)
        return cost_of("-m", "paletti_sim", *command.split(), "--out", out, **self.environment)


class Probe(NamedTuple):
    calls: IO[str]
    answers: IO[str]

    def bare_seconds(self, games: int) -> float:
        print(games, file=self.calls, flush=True)
        return float(json.loads(self.answers.readline()))


def measure(repeats: int) -> Iterator[Figure]:
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        versions = (Version(_unpacked(folder), folder / "old"), Version(ROOT, folder / "new"))
        compiles = [cost_of("-c", _COMPILE, **each.environment).wall for each in versions]
        old, new = (stack.enter_context(probing(each)) for each in versions)
        trials = {probe: partial(probe.bare_seconds, BARE_GAMES) for probe in (old, new)}
        bare = ratios(*in_slices(trials, repeats, BARE_SLICES).values())
        yield Figure("Plain games a second", bare, "x", at_least=1.15)

        before, now = (each.cost("study") for each in versions)
        cold = (compiles[1] + now.wall) / (compiles[0] + before.wall)
        yield Figure("The built-in study, CPU time", [now.cpu], "s", is_shown=True)
        yield Figure("The same, against the release", [now.cpu / before.cpu], "x", at_most=1 / 3)
        yield Figure("Its peak memory", [now.peak_mb], "MB", at_most=MOST_MB)
        yield Figure("Compiling it, wall time", compiles[1:], "s", is_shown=True)
        yield Figure("Compiling and playing it, against the release", [cold], "x", at_most=0.5)

        before, now = (each.cost("balance --players 3") for each in versions)
        yield Figure("`balance --players 3`, CPU time", [now.cpu / before.cpu], "x", at_most=1)
        for command, most in NEW_COMMANDS.items():
            yield from in_plain_games(command, most, versions[1], old)
        yield from replaying.measure(repeats, *(each.environment for each in versions))


def in_plain_games(command: str, most: float, new: Version, release: Probe) -> Iterator[Figure]:
    before, cost = release.bare_seconds(YARDSTICK_GAMES), new.cost(command)
    a_game = (before + release.bare_seconds(YARDSTICK_GAMES)) / 2 / YARDSTICK_GAMES
    worth = cost.cpu / a_game / 1e6
    yield Figure(f"`{command}`, in the release's games", [worth], "million", at_most=most)
    yield Figure("Its peak memory", [cost.peak_mb], "MB", at_most=MOST_MB)


@contextmanager
def probing(version: Version) -> Iterator[Probe]:
    command, pipe = [sys.executable, "-P", str(ROOT / "benchmarks" / "probe.py")], subprocess.PIPE
    environment = os.environ | version.environment
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        probe = Probe(cast(IO[str], process.stdin), cast(IO[str], process.stdout))
        probe.bare_seconds(0)
        yield probe


def _unpacked(folder: Path) -> Path:
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", "-o", archive, RELEASE, "paletti_sim"], cwd=ROOT, check=True)
    unpack_archive(archive, folder / "release")
    return folder / "release"
