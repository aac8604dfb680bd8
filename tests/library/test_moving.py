"""What the library returns goes on working in another process, and in another working folder."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim import BadInputError, Scenario, open_results
from paletti_sim.library.results import findings_of
from paletti_sim.replays.stored import DifferentGameError
from paletti_sim.scenario.errors import SeveralFaultsError
from paletti_sim.scenario.weights import pack, shipped


@pytest.fixture
def results(paletti):
    paletti_sim.compare(Scenario(players=2), vary={"floors": [5, 4]}, games=30, out="kept")
    return open_results("kept")


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_results_pickle_fresh_used_and_reported(results, protocol):
    for use in (id, repr, type(results).write_report):
        use(results)
        copy = pickle.loads(pickle.dumps(results, protocol))
        assert copy.to_dict() == results.to_dict()
    assert all(table.equals(results.tables[name]) for name, table in copy.tables.items())


def test_a_pickle_keeps_to_its_own_games_when_the_folder_grows(results):
    pickled, document = pickle.dumps(results), results.to_dict()
    paletti_sim.compare(Scenario(players=2), vary={"floors": [5, 4]}, games=45, out="kept")
    assert pickle.loads(pickled).to_dict() == document != open_results("kept").to_dict()


def test_a_lost_folder_is_an_error_of_the_reader_and_not_of_the_process_pool(results):
    pickled = pickle.dumps(results)
    shutil.rmtree("kept")
    copy = pickle.loads(pickled)
    with pytest.raises(BadInputError):
        copy.to_dict()


def test_another_process_finds_the_folder_and_its_weights(paletti):
    nets = {2: shipped("learned").nets[2] * 0.5}
    Path("own.weights").write_bytes(pack(nets).content)
    table = Scenario(players=2, seats="own", policies={"own": {"weights": "own.weights"}})
    paletti_sim.seat_shares(table, games=3, out="kept")
    Path("sub").mkdir()
    program = """import pickle, sys
from paletti_sim.library.results import stored_games_of
from paletti_sim.scenario.weights import weights_of
results = pickle.load(sys.stdin.buffer)
assert results.to_dict()["games"] == 3
weights_of(*stored_games_of(results).scenario("run").nets)
"""
    pickled = pickle.dumps(open_results("kept"))
    subprocess.run([sys.executable, "-c", program], input=pickled, cwd="sub", check=True)


def test_a_scenario_takes_its_net_to_another_process_and_another_folder(paletti, monkeypatch):
    Path("own.weights").write_bytes(pack({2: shipped("learned").nets[2] * 0.25}).content)
    table = Scenario(players=2, seats="own", policies={"own": {"weights": "own.weights"}})
    Path("sub").mkdir()
    monkeypatch.chdir("sub")
    program = "import pickle, sys, paletti_sim\n"
    program += "print(paletti_sim.replay(pickle.load(sys.stdin.buffer), game=0)['result']['trace'])"
    found = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(table, 0))
    assert int(found) == paletti_sim.simulate(table, games=1).loc[0, "trace"]


@pytest.mark.parametrize(
    "error", [BadInputError("a"), SeveralFaultsError("a", "b"), DifferentGameError("a", "b")]
)
def test_an_error_pickles(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (type(error), str(error))


def test_results_keep_their_folder_where_another_has_its_name(results, tmp_path, monkeypatch):
    results.write_report().unlink()
    Path("sub/kept").mkdir(parents=True)
    monkeypatch.chdir("sub")
    folder = tmp_path.resolve() / "kept"
    document = results.to_dict()
    assert results.folder == Path(document["folder"]) == Path(document["report"]).parent == folder
    assert results.write_report() == folder / "report.html"
    assert (folder / "report.html").is_file()
    assert not any(Path("kept").iterdir())
    monkeypatch.chdir(tmp_path)
    assert results.folder == Path("kept")


def test_the_command_that_repairs_a_folder_follows_it(results, tmp_path, monkeypatch):
    Path("kept/games/stray.parquet").touch()
    lack = findings_of(open_results("kept")).shortfall
    monkeypatch.chdir("kept")
    assert lack.command.endswith(str(tmp_path.resolve() / "kept"))


def test_results_outlive_the_working_folder(results, tmp_path, monkeypatch):
    Path("sub").mkdir()
    monkeypatch.chdir("sub")
    opened = open_results("../kept")
    (tmp_path / "sub").rmdir()
    assert opened.to_dict()["variants"]
