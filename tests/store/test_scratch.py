"""What a killed process leaves is removed by the next, and what a live one writes never is."""

import errno
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import filelock
import pytest

import paletti_sim
from paletti_sim.store.disk import discard_unfinished, scratch_path
from tests.cli.conftest import Shell

# Each waits, until it is killed, at the moment when its first file is whole.
WAITING = "import os, sys; os.fsync = lambda _: (print(flush=True), sys.stdin.read())\n"
EVENTS = "from paletti_sim.__main__ import program; program()"
SIMULATE = """import tempfile, paletti_sim
tempfile.tempdir = "."
paletti_sim.simulate(paletti_sim.Scenario(), games=2)
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def killed_afterwards(program, line=""):
    command = [sys.executable, "-c", WAITING + program, *line.split()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield
        finally:
            process.kill()


def hidden(folder):
    return {path.name for path in Path(folder).glob(".*")} - {".lock"}


def test_events_remove_what_killed_events_left_and_no_command_takes_a_live_file():
    shell = Shell()
    shell.json("run --games 3 --out kept")
    Path("kept/.paletti-notes.lock").touch()
    with killed_afterwards(EVENTS, "events kept --out kept/first.parquet"):
        live = hidden("kept")
        assert len(live) == 3
        shell.json("events kept --out kept/first.parquet")
        shell.json("run --games 4 --out kept")
        assert hidden("kept") == live
    shell.json("events kept --out kept/second.parquet")
    assert hidden("kept") == {".paletti-notes.lock"}


def test_a_call_removes_the_games_of_a_killed_call(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with killed_afterwards(SIMULATE):
        live = set(tmp_path.rglob("*"))
        paletti_sim.simulate(paletti_sim.Scenario(), games=2)
        assert set(tmp_path.rglob("*")) == live != set()
    paletti_sim.simulate(paletti_sim.Scenario(), games=2)
    assert not any(tmp_path.iterdir())


def test_an_interrupt_leaves_nothing(tmp_path):
    with scratch_path(tmp_path) as path:
        path.touch()
        discard_unfinished()
        assert not any(tmp_path.iterdir())


def test_on_a_disk_without_locks_only_its_owner_removes_a_file(tmp_path, monkeypatch):
    def refuse(lock, *_arguments, **_options):
        Path(lock.lock_file).touch()
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(filelock.FileLock, "acquire", refuse)
    with scratch_path(tmp_path) as path:
        path.touch()
        with scratch_path(tmp_path):
            assert path.exists()
    assert not any(tmp_path.iterdir())
