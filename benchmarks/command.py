"""The real `paletti run`, parquet and summary included, by the wall clock.

Start-up is left out by calling the command in a process that has already run it once, so that its
imports and the engine are loaded. Nothing is subtracted, and every run has an empty folder.
"""

import io
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from multiprocessing import get_context
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.measuring import SEED, Figure, interleaved, rates, ratios, wall_seconds
from paletti_sim.cli import main
from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.model import Scenario

THREADS = 2
WARM_UP_GAMES = 100
SHARED_GAMES = 100_000
LONG_GAMES = 200_000
SHORT_GAMES = LONG_GAMES // 10
# One short run is over so soon that a moment's noise would decide its time.
SHORT_RUNS = 4


def run_command(games: int, threads: int) -> None:
    output = io.StringIO()
    with TemporaryDirectory() as folder, redirect_stdout(output), redirect_stderr(output):
        options = [f"--games={games}", f"--threads={threads}", f"--seed={SEED}", f"--out={folder}"]
        # Plain, like the bare games that it is set against.
        status = main(["run", "--no-weighted", *options], standalone_mode=False)
    if status:
        raise RuntimeError(f"paletti run failed: {output.getvalue()}")


def run_bare_engine(games: int) -> None:
    """The same games, in one call of the engine for each thread."""
    share = games // THREADS
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(partial(play_games, Scenario(), SEED, count=share), range(0, games, share)))


def measure_threads(repeats: int) -> list[Figure]:
    # A pool each, or one process might be handed both halves.
    spawn = partial(ProcessPoolExecutor, 1, mp_context=get_context("spawn"))
    with spawn() as one, spawn() as other:

        def run_apart(games: int) -> None:
            for half in [process.submit(run_command, games // 2, 1) for process in (one, other)]:
                half.result()

        run_command(WARM_UP_GAMES, THREADS)
        run_apart(WARM_UP_GAMES)
        seconds = interleaved(
            {
                "threads": lambda: wall_seconds(lambda: run_command(SHARED_GAMES, THREADS)),
                "processes": lambda: wall_seconds(lambda: run_apart(SHARED_GAMES)),
            },
            repeats,
        )
    threads, processes = (rates(SHARED_GAMES, seconds[way]) for way in ("threads", "processes"))
    return [
        Figure("One run on two threads", threads, "games/s"),
        Figure("Two processes of one thread", processes, "games/s"),
        Figure("Threads against processes", ratios(threads, processes), "x", at_least=0.9),
    ]


def measure_long_run(repeats: int) -> list[Figure]:
    run_command(WARM_UP_GAMES, THREADS)
    seconds = interleaved(
        {
            "bare": lambda: wall_seconds(lambda: run_bare_engine(LONG_GAMES)),
            "long": lambda: wall_seconds(lambda: run_command(LONG_GAMES, THREADS)),
            "short": lambda: mean(
                wall_seconds(lambda: run_command(SHORT_GAMES, THREADS)) for _ in range(SHORT_RUNS)
            ),
        },
        repeats,
    )
    bare, long, short = seconds["bare"], seconds["long"], seconds["short"]
    return [
        Figure(f"Bare engine, {LONG_GAMES:,} games", bare, "s"),
        Figure(f"paletti run, {LONG_GAMES:,} games", long, "s"),
        Figure(f"paletti run, {SHORT_GAMES:,} games", short, "s"),
        Figure("Run against bare engine", ratios(long, bare), "x", at_most=1.1),
        Figure("Ten times the games", ratios(long, short), "x", at_most=10.5),
    ]
