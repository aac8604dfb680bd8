import pandas as pd
import pytest

from paletti_sim.runner import remote
from paletti_sim.runner.workers import Chunk
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import pack
from paletti_sim.searches.training.lessons import blank_net
from tests.cluster.test_cluster import paletti, stored

# It loops only on a worker, so the client's check passes it.
ENDLESS = """import sys
LAST = 33 if "dask_worker" in sys.argv[0] else -1

def stuck(option):
    n = 2.0
    while option.turn == LAST and n > 0:
        n = math.sqrt(n)
    return n
"""
SOURCE = """def bold(option):
    return option.value + 3 * option.points * option.is_build

def rash(option):
    return 1 / (option.turn - 3)
"""


def test_workers_play_the_plugin_that_the_client_sends_and_say_where_it_fails(dask, tmp_path):
    dask.start_workers(1)
    (tmp_path / "mine.py").write_text(SOURCE)
    run = ["run", "--games", 200, "--plugin", tmp_path / "mine.py"]
    far = [*run, "--scheduler", dask.address]

    assert paletti(*far, "--seats", "bold", "--out", tmp_path / "far").exit_code == 0
    assert paletti(*run, "--seats", "bold", "--out", tmp_path / "near").exit_code == 0
    pd.testing.assert_frame_equal(stored(tmp_path / "far"), stored(tmp_path / "near"))

    failed = paletti(*far, "--seats", "rash", "--out", tmp_path / "failed")
    assert failed.exit_code == 2
    assert "mine.py, line 5: 'rash' raised ZeroDivisionError" in failed.stderr


def test_source_that_the_client_has_not_loaded_is_not_sent():
    stored_only = Scenario(policies={"tactician": Policy(function="f")}, plugin="def f(o): ...")
    with pytest.raises(BadInputError, match="--plugin"):
        remote.task(Chunk(stored_only, seed=1, first=0, count=1), files=0)


def test_workers_play_weights_that_only_the_client_has(dask, tmp_path):
    dask.start_workers(1)
    (tmp_path / "own.weights").write_bytes(pack({2: blank_net(5)}).content)
    (tmp_path / "own.toml").write_text('players = 2\n[policies.own]\nweights = "own.weights"\n')
    run = ["run", tmp_path / "own.toml", "--seats", "own,learned", "--games", 200]

    assert paletti(*run, "--scheduler", dask.address, "--out", tmp_path / "far").exit_code == 0
    assert paletti(*run, "--out", tmp_path / "near").exit_code == 0
    pd.testing.assert_frame_equal(stored(tmp_path / "far"), stored(tmp_path / "near"))

    search = ["balance", "--players", 2, "--among", "marker_ties", "--games", 90]
    assert paletti(*search, "--scheduler", dask.address, "--out", tmp_path / "a").exit_code == 0
    assert paletti(*search, "--out", tmp_path / "b").exit_code == 0
    pd.testing.assert_frame_equal(stored(tmp_path / "a"), stored(tmp_path / "b"))


def test_a_plugin_that_never_returns_ends_the_run_by_name(dask, tmp_path):
    dask.start_workers(1, "import paletti_sim.runner.remote as r; r.PLUGIN_SECONDS = 1")
    (tmp_path / "mine.py").write_text(ENDLESS)
    run = ["run", "--games", 200, "--plugin", tmp_path / "mine.py", "--seats", "stuck"]
    failed = paletti(*run, "--scheduler", dask.address, "--out", tmp_path / "out")
    assert failed.exit_code == 2
    assert "mine.py: 'stuck' did not return" in failed.stderr
    assert "restart" in failed.stderr
