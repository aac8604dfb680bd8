import pickle
import re
import signal
import socket
import sys
from contextlib import closing
from importlib.metadata import version
from itertools import count

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from distributed import Client

from paletti_sim.cli import main
from paletti_sim.runner import cluster
from paletti_sim.runner.run import open_workers
from paletti_sim.runner.workers import Chunk, play_chunk
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import shipped
from tests.across_worlds import TABLES, across
from tests.cluster.dask_processes import (
    OTHER_ENGINE,
    PATIENCE_SECONDS,
    WITHOUT_PALETTI,
    wait_until,
)

# A preload script: the worker logs each chunk in place of playing it.
LOGGING_CHUNKS = """
import numpy
from paletti_sim.runner import remote, workers
remote._compile_once = lambda: None
workers.play_chunk = lambda chunk: print("chunk", chunk.first, flush=True) or numpy.zeros(0)
"""


def paletti(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def stored(folder):
    games = pd.read_parquet(folder / "games")
    return games.sort_values(["scenario", "game", "rotation"], ignore_index=True)


def has_games(folder):
    return any(folder.glob("games/*.parquet"))


def refusal(address, tmp_path):
    result = paletti("run", "--games", 10, "--scheduler", address, "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert not (tmp_path / "out").exists()
    return result.stderr


def test_a_killed_worker_changes_no_row_and_the_client_loads_no_compiler(
    dask, start_paletti, tmp_path
):
    doomed, _ = dask.start_workers(2)
    line = "compare --vary players=2,4 --games 30k --seed 7 --weighted"
    run = start_paletti(f"{line} --out far --scheduler {dask.address}", ["-X", "importtime"])
    wait_until(lambda: has_games(tmp_path / "far") or run.poll() is not None)
    doomed.kill()
    assert len(stored(tmp_path / "far")) < 60_000
    assert run.wait(PATIENCE_SECONDS) == 0, run.errors()

    imported = {line.split("|")[-1].strip() for line in run.errors().splitlines()}
    assert "distributed" in imported
    assert "numba" not in imported
    assert paletti(*line.split(), "--out", tmp_path / "near").exit_code == 0
    pd.testing.assert_frame_equal(stored(tmp_path / "far"), stored(tmp_path / "near"))


def test_auto_stops_at_the_same_game_as_on_threads(dask, tmp_path):
    dask.start_workers(1)
    line = ["run", "--players", 2, "--games", "auto", "--out"]
    assert paletti(*line, tmp_path / "far", "--scheduler", dask.address).exit_code == 0
    assert paletti(*line, tmp_path / "near").exit_code == 0
    assert 1_000 < len(stored(tmp_path / "far")) < 100_000
    pd.testing.assert_frame_equal(stored(tmp_path / "far"), stored(tmp_path / "near"))


def test_the_chunks_in_flight_are_bounded_and_a_latecomer_is_checked(dask, monkeypatch):
    monkeypatch.setattr(cluster, "CHUNKS_IN_FLIGHT", 32)
    sent, received = [], []

    def chunks():
        for first in count():
            sent.append(Chunk(Scenario(), 1, first, 1))
            yield sent[-1]

    dask.start_workers(1)
    with (
        open_workers(threads=None, scheduler=dask.address, progress=False) as workers,
        closing(workers.play(chunks())) as played,
    ):
        for _ in range(100):
            received.append(next(played))
            assert 16 <= len(sent) - len(received) < 32
        dask.start_workers(1, OTHER_ENGINE)
        with pytest.raises(cluster.ClusterError, match=r"another engine version.* 999"):
            received.extend(next(played) for _ in range(2_000))
    local = play_chunk(Chunk(Scenario(), 1, 0, len(received)))
    assert np.array_equal(np.concatenate(received), local)


def test_batches_are_played_in_order_and_weights_are_sent_once(dask, monkeypatch):
    scenario, size = build_scenario({"seats": "learned"}), cluster.BATCH_SIZES[0]
    sent, started = [], []

    def weigh(send):
        def sending(client, function, content, **options):
            sent.append(len(pickle.dumps(content)))
            return send(client, function, content, **options)

        return sending

    def chunks():
        yield from (Chunk(scenario, 1, first, 1) for first in range(8 * size))
        started.extend(dask.start_workers(1, LOGGING_CHUNKS))  # Once all the work is waiting.

    for name in ("map", "submit"):
        monkeypatch.setattr(Client, name, weigh(getattr(Client, name)))
    with open_workers(threads=None, scheduler=dask.address, progress=False) as workers:
        assert len(list(workers.play(chunks()))) == 8 * size
    played = re.findall(r"^chunk (\d+)", started[0].log.read_text(), re.MULTILINE)
    assert [int(first) // size for first in played] == sorted([*range(8)] * size)
    assert sum(each >= len(shipped("learned").content) for each in sent) == 1


def test_an_empty_cluster_is_waited_for_and_losing_it_keeps_the_stored_games(
    dask, start_paletti, tmp_path
):
    line = f"run --seats random --games 50M --out out --scheduler {dask.address}"
    run = start_paletti(line)
    wait_until(lambda: "Waiting for workers" in run.errors() or run.poll() is not None)
    run.send_signal(signal.SIGINT)
    assert run.wait(PATIENCE_SECONDS) == 130
    assert "Traceback" not in run.errors()

    run = start_paletti(line)
    dask.start_workers(1)
    wait_until(lambda: has_games(tmp_path / "out") or run.poll() is not None)
    before = stored(tmp_path / "out")
    dask.scheduler.kill()
    assert run.wait(PATIENCE_SECONDS) == 1
    assert f"Lost the Dask scheduler at {dask.address}" in run.errors()
    assert "Traceback" not in run.errors()
    pd.testing.assert_frame_equal(stored(tmp_path / "out").head(len(before)), before)


def test_unfit_workers_are_refused_before_anything_is_written(dask, tmp_path):
    (worker,) = dask.start_workers(1, OTHER_ENGINE)
    message = refusal(dask.address, tmp_path)
    assert "The worker at tcp://127.0.0.1:" in message
    assert "another engine version" in message
    assert "model version 999" in message
    worker.kill()

    with open_workers(threads=None, scheduler=dask.address, progress=False) as workers:
        dask.start_workers(1, WITHOUT_PALETTI)
        with pytest.raises(cluster.ClusterError, match="cannot load paletti-sim"):
            workers.prepare()
    assert "cannot load paletti-sim" in refusal(dask.address, tmp_path)


def test_an_unreachable_scheduler_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
    assert f"Cannot reach a Dask scheduler at {address}" in refusal(address, tmp_path)


def test_a_port_that_stays_silent_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert "no answer" in refusal(f"127.0.0.1:{server.getsockname()[1]}", tmp_path)


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "tcp://", "tcp://127.0.0.1:port", "tcp://127.0.0.1:99999"]
)
def test_a_malformed_address_is_refused(address, tmp_path):
    assert "tcp://HOST:PORT" in refusal(address, tmp_path)


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, cluster.__name__)
    assert ".[cluster]" in refusal("tcp://", tmp_path)


def test_enough_work_waits_for_an_adaptive_cluster_to_grow(dask, start_paletti):
    dask.start_workers(1)
    start_paletti(f"run --games 50M --out out --scheduler {dask.address}")
    with Client(dask.address, set_as_default=False) as client:
        wait_until(lambda: client.sync(client.scheduler.adaptive_target) > 2)


def test_a_scheduler_with_another_dask_is_named_with_both_versions(dask, monkeypatch, tmp_path):
    def incompatible(*_, **__):
        raise TypeError("unexpected keyword argument")

    monkeypatch.setattr(cluster, "version", lambda _: "2020.1")
    monkeypatch.setattr(cluster, "Client", incompatible)
    said = refusal(dask.address, tmp_path)
    assert f"has Dask {version('distributed')}, and this machine 2020.1" in said


def test_worlds_and_all_their_nets_reach_the_workers(dask):
    dask.start_workers(1)
    chunks = [Chunk(across(TABLES["nets"]), 1, first, 15) for first in (0, 15)]
    with open_workers(threads=None, scheduler=dask.address, progress=False) as workers:
        rows = np.concatenate(list(workers.play(chunks)))
    assert np.array_equal(rows, play_chunk(Chunk(chunks[0].scenario, 1, 0, 30)))
