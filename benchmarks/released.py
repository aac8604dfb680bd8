"""This version beside the last release, which git unpacks for the run."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from shutil import copytree, ignore_patterns, unpack_archive
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple, cast

from benchmarks.measuring import ROOT, Figure, in_slices, interleaved, ratios
from benchmarks.memory import MOST_MB, Cost, cost_of

RELEASE = "4a88391"
COLD, WARM = "check --players 2 --games 1k", "run --games 1000"
# Each kind of player, with its policy and its games in one slice.
PLAYERS = {"scripts": ("tactician", 2_000), "learned players": ("learned", 1_000)}
SLICES = 8
# Each command that gives advice, and the most CPU time that it may take, against the release's.
ADVICE = {"check": 0.4, "check --set first_holder_topples=runner-up": 0.55, "study": 0.4}
SEARCH = {"balance --all-tables": 1.0}


class Version(NamedTuple):
    """A tree of sources, and a folder for its machine code."""

    tree: Path
    cache: Path

    @property
    def environment(self) -> dict[str, str]:
        """Python keeps its bytecode, as it does for an installed package."""
        paths = {"PYTHONPATH": str(self.tree), "NUMBA_CACHE_DIR": str(self.cache)}
        return paths | {"PYTHONDONTWRITEBYTECODE": ""}

    def cost(self, command: str) -> Cost:
        with TemporaryDirectory() as out:
            return cost_of("-m", "paletti_sim", *command.split(), "--out", out, **self.environment)


class Probe(NamedTuple):
    calls: IO[str]
    answers: IO[str]

    def seconds(self, seats: str, games: int) -> float:
        print(seats, games, file=self.calls, flush=True)
        return float(self.answers.readline())


def measure(repeats: int) -> Iterator[Figure]:
    with TemporaryDirectory() as name, ExitStack() as stack:
        old, new = _versions(Path(name))

        # Only once, as it is slow. It also fills the caches for all that follows.
        before, now = (each.cost(COLD).wall for each in (old, new))
        yield Figure(f"`{COLD}` from an empty cache, wall time", [now], "s")
        yield Figure("How many times sooner than the release", [before / now], "x", at_least=2.5)

        runs = interleaved({each: partial(each.cost, WARM) for each in (old, new)}, 2 * repeats)
        earlier, own = ([cost.cpu for cost in costs] for costs in runs.values())
        yield Figure(f"`{WARM}` with a warm cache, CPU time", own, "s")
        yield Figure("The same, against the release", ratios(own, earlier), "x", at_most=0.7)

        probes = [stack.enter_context(_probing(each)) for each in (old, new)]
        for players, (seats, games) in PLAYERS.items():
            trials = {probe: partial(probe.seconds, seats, games) for probe in probes}
            gains = ratios(*in_slices(trials, repeats, SLICES).values())
            yield Figure(f"Games a second of {players}", gains, "x", at_least=1.2)


def measure_commands(targets: Mapping[str, float], _repeats: int) -> Iterator[Figure]:
    """Each takes a minute or more in the release, so it runs once."""
    with TemporaryDirectory() as name:
        versions = _versions(Path(name))
        for each in versions:
            each.cost(COLD)
        for command, most in targets.items():
            before, now = (each.cost(command) for each in versions)
            yield Figure(f"`{command}`, CPU time", [now.cpu], "s")
            yield Figure("The same, against the release", [now.cpu / before.cpu], "x", at_most=most)
            yield Figure("Its peak memory", [now.peak_mb], "MB", at_most=MOST_MB)


def _versions(folder: Path) -> tuple[Version, Version]:
    old = Version(_unpacked(folder), folder / "release-cache")
    return old, Version(_copied(folder), folder / "own-cache")


@contextmanager
def _probing(version: Version) -> Iterator[Probe]:
    command, pipe = [sys.executable, "-P", str(ROOT / "benchmarks" / "probe.py")], subprocess.PIPE
    environment = os.environ | version.environment
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        yield Probe(cast(IO[str], process.stdin), cast(IO[str], process.stdout))


def _copied(folder: Path) -> Path:
    """Copy this version without its bytecode, so that it starts as cold as the release."""
    own = folder / "own"
    copytree(ROOT / "paletti_sim", own / "paletti_sim", ignore=ignore_patterns("__pycache__"))
    return own


def _unpacked(folder: Path) -> Path:
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", "-o", archive, RELEASE, "paletti_sim"], cwd=ROOT, check=True)
    unpack_archive(archive, folder / "release")
    return folder / "release"
