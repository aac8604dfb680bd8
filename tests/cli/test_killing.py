"""Real processes, stopped at random moments or short of room."""

import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

from paletti_sim.runner.workers import load_engine
from paletti_sim.store.stored_games import StoredGames

resource = pytest.importorskip("resource", reason="Signals and limits are those of POSIX")

# The program, with short parts so that a kill often finds it writing.
PROGRAM = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job has it ignored.
from paletti_sim.__main__ import program
{}
program()
"""
SHORT_PARTS = "from paletti_sim.store import parts; parts.BLOCK_GAMES = 100"
RUN = "compare --vary lifting=hand,none --players 2 --seats greedy,tactician --rotate --threads 1"
ENDLESS = f"{RUN} --games 10M --out held"
# Far longer than a stop takes, and far shorter than the work that it cuts short.
PATIENCE_SECONDS = 15


@pytest.fixture
def start(paletti):
    load_engine(progress=False)
    started = []

    def start(line, prelude=SHORT_PARTS, **options):
        command = [sys.executable, "-c", PROGRAM.format(prelude), *line.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, **pipes, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def wait_until(condition, process):
    deadline = time.monotonic() + 60
    while not condition():
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.001)


def stored_files():
    return len(list(Path("held/games").glob("*")))


def wait_for_parts(process, count):
    wanted = stored_files() + count
    wait_until(lambda: stored_files() >= wanted, process)


def stopped(process, how):
    """Its last words."""
    process.send_signal(how)
    printed, said = process.communicate(timeout=PATIENCE_SECONDS)
    assert (process.returncode, printed) == (-how if how == signal.SIGKILL else 130, "")
    assert "Traceback" not in said
    return said


def frame(folder):
    games = pd.read_parquet(f"{folder}/games")
    return games.sort_values(["scenario", "game", "rotation"], ignore_index=True)


def test_a_run_killed_again_and_again_ends_with_the_rows_of_one_left_alone(start, paletti):
    moments = random.Random(5)
    process = start(ENDLESS)
    wait_until(Path("held/games").exists, process)
    stopped(process, signal.SIGKILL)
    saved = len(pd.read_parquet("held/games"))

    for how in moments.sample([signal.SIGKILL] * 3 + [signal.SIGINT, signal.SIGTERM], 5):
        process = start(ENDLESS)
        wait_for_parts(process, 2)
        assert len(pd.read_parquet("held/games")) > saved
        time.sleep(moments.uniform(0, 0.05))
        said = stopped(process, how)
        saved = len(pd.read_parquet("held/games"))
        if how != signal.SIGKILL:
            assert f"Interrupted. {saved:,} of 40,000,000 games are saved in held." in said
            assert "run the same command again" in said
        assert {fault.kind for fault in StoredGames.open(Path("held")).faults} == {"missing"}

    games = frame("held")["game"].max() + 150
    resumed, left_alone = (
        paletti.json(f"{RUN} --games {games} --out {out}") for out in ("held", "whole")
    )
    assert resumed == left_alone | {"folder": "held"}
    assert frame("held").equals(frame("whole"))
    assert not list(Path("held").glob(".writing*"))


def test_a_folder_in_play_refuses_a_second_run_and_can_be_read(start, paletti):
    process = start(ENDLESS)
    wait_for_parts(process, 2)
    second = paletti.attempt(f"{RUN} --games 10 --out held")
    assert second.exit_code == 2
    assert "held is in use" in second.stderr
    assert paletti.json("replay held --game 5")["result"]["game"] == 5
    wait_for_parts(process, 1)
    process.send_signal(signal.SIGSTOP)  # It keeps the lock, and leaves the report a core.
    report = paletti.json("report held")
    assert report["partial"]
    assert {fault["kind"] for fault in report["faults"]} == {"missing"}


def test_ctrl_c_does_not_wait_for_the_compiler(start, tmp_path):
    process = start(ENDLESS, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "empty")})
    assert "Compiling" in process.stderr.readline()
    time.sleep(random.Random(5).uniform(0, 2))
    assert "0 of 40,000,000 games are saved" in stopped(process, signal.SIGINT)


@pytest.mark.parametrize(
    "stubborn",
    [
        "while True:\n        with suppress(BaseException): time.sleep(99)",
        "hashlib.pbkdf2_hmac('sha256', b'', b'', 2**31 - 1)",
    ],
    ids=["swallowing every error", "deep in compiled code"],
)
def test_ctrl_c_stops_a_summary_whatever_it_is_doing(start, stubborn):
    prelude = (
        "import hashlib, time\nfrom contextlib import suppress\n"
        "from paletti_sim.cli import terminal\n"
        f"def find(_):\n    print('Summarising', file=sys.stderr)\n    {stubborn}\n"
        "terminal.findings_of = find"
    )
    process = start("run --games 20 --out held", prelude)
    assert "Summarising" in process.stderr.readline()
    time.sleep(0.05)
    assert "20 of 20 games are saved in held" in stopped(process, signal.SIGINT)


@pytest.mark.parametrize(("limit", "saved"), [(1_000, "No new games"), (50_000, "100 of 5,000")])
def test_a_file_that_cannot_grow_ends_the_run_and_loses_nothing(start, paletti, limit, saved):
    paletti.text("run --games 100 --out held")
    limited = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))"
    process = start("run --games 5k --out held", limited)
    printed, said = process.communicate()
    assert (process.returncode, printed) == (1, "")
    assert re.fullmatch(f"Error: There is no room to write held.*{saved}.*make room.*\n", said)
    assert len(frame("held")) == 100
    assert paletti.json("run --games 5k --out held")["games"] == len(frame("held")) == 5_000


def test_a_training_that_is_killed_again_and_again_ends_with_the_same_weights(paletti, start):
    line = "train --players 2 --games 3000"
    whole = paletti.json(f"{line} --threads 2 --out whole")
    for stages, how in ((2, signal.SIGKILL), (4, signal.SIGINT)):
        process = start(f"{line} --threads 1 --out held")
        wait_until(lambda n=stages: len(list(Path("held/ledger").glob("*/*"))) >= n, process)
        process.send_signal(how)
        assert process.wait(PATIENCE_SECONDS) != 0
    assert paletti.json("report held")["partial"]
    resumed = paletti.json(f"{line} --threads 3 --out held")
    assert (resumed["curve"], resumed["gain"]) == (whole["curve"], whole["gain"])
    (ours,), (theirs,) = (Path(name, "weights").iterdir() for name in ("held", "whole"))
    assert ours.read_bytes() == theirs.read_bytes()
