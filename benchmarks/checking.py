"""What `paletti check` costs, in plain four-player games of the release before it."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figure
from benchmarks.memory import MOST_MB, costs
from benchmarks.released import Probe, probing, unpacked
from paletti_sim.runner.workers import load_nets

RELEASE = "d5a3752"
YARDSTICK_GAMES = 60_000
# Each rulebook's settings, and the most millions of games that it may cost.
RULEBOOKS = {
    "The printed game": ((), 1),
    "A rule that every table feels": (("--set", "first_holder_topples=runner-up"), 3),
}


def measure(_repeats: int) -> list[Figure]:
    load_nets(progress=True)
    with TemporaryDirectory() as folder:
        tree = unpacked(RELEASE, Path(folder))
        with probing(tree, folder) as cold:
            cold.bare_seconds(0)
        with probing(tree, folder) as release:
            release.bare_seconds(0)
            return list(_checks(release, folder))


def _checks(release: Probe, folder: str) -> Iterator[Figure]:
    for label, (settings, most) in RULEBOOKS.items():
        before = release.bare_seconds(YARDSTICK_GAMES)
        seconds, peak = costs("check", *settings, "--out", str(Path(folder, label)))
        a_game = (before + release.bare_seconds(YARDSTICK_GAMES)) / 2 / YARDSTICK_GAMES
        yield Figure(f"{label} (once)", [seconds / a_game / 1e6], "million", at_most=most)
        yield Figure("Its peak memory", [peak], "MB", at_most=MOST_MB)
