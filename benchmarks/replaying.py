"""Every event as a table: its speed against the release before, in CPU time, and its memory."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figure, interleaved, rates, ratios
from benchmarks.memory import MOST_GROWTH, MOST_MB, peak_mb

OLD_GAMES, NEW_GAMES = 400, 10_000
WAYS = ("`events` to a file", "`events` to a DataFrame")
# Prints each way's CPU seconds a game, once the engine is loaded.
TIMING = """
import sys, time
from pathlib import Path
from paletti_sim.library.event_rows import events, write_events

folder, games = Path(sys.argv[1]), int(sys.argv[2])

def seconds(way):
    way(1)
    start = time.process_time()
    way(games)
    return (time.process_time() - start) / games

out = folder.with_suffix(".parquet")
to_file = seconds(lambda count: write_events(folder, out, range(count), [], None))
print([to_file, seconds(lambda count: events(folder, games=count))])
"""


def measure(repeats: int, release: dict[str, str], own: dict[str, str]) -> list[Figure]:
    """Each version is given as the environment that runs it."""
    with TemporaryDirectory() as folder:
        run = str(Path(folder, "run"))
        # The release plays the games, so that both versions can read them.
        _python(release, "-m", "paletti_sim", "run", "--games", str(10 * NEW_GAMES), "--out", run)
        trials = {
            "old": partial(_python, release, "-c", TIMING, run, str(OLD_GAMES)),
            "new": partial(_python, own, "-c", TIMING, run, str(NEW_GAMES)),
        }
        old, new = (
            [list(way) for way in zip(*map(json.loads, printed), strict=True)]
            for printed in interleaved(trials, repeats).values()
        )
        few, many = (
            peak_mb("events", run, "--game", f"0:{games}", "--out", f"{run}.parquet", **own)
            for games in (NEW_GAMES, 10 * NEW_GAMES)
        )
    return [
        *(
            Figure(f"{way}, against the release", ratios(before, now), "x", at_least=10)
            for way, before, now in zip(WAYS, old, new, strict=True)
        ),
        Figure(WAYS[0], rates(1, new[0]), "games/s", is_shown=True),
        Figure(f"Peak memory, {10 * NEW_GAMES:,} games", [many], "MB", at_most=MOST_MB),
        Figure("Its growth from a tenth of the games", [many / few], "x", at_most=MOST_GROWTH),
    ]


def _python(environment: dict[str, str], *arguments: str) -> bytes:
    return subprocess.check_output([sys.executable, "-P", *arguments], env=os.environ | environment)
