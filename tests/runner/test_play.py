"""The runner on real games."""

import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from paletti_sim.engine import batch
from paletti_sim.runner import filling, workers
from paletti_sim.runner.run import open_run
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store import parts
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.writing import ClaimedFolder
from tests.made_up import made_up_manifest, table
from tests.runner.playing import play

RUN = {"four": table(), "rotated": table(3, rotate=True)}


@pytest.fixture(autouse=True)
def small_parts_and_chunks(monkeypatch):
    monkeypatch.setattr(parts, "BLOCK_GAMES", 100)
    monkeypatch.setattr(workers, "CHUNK_GAMES", 40)


@pytest.fixture
def played(monkeypatch):
    """The game indices that the engine is asked for."""
    games, play_games = [], batch.play_games

    def counting(scenario, seed, first, count, **kind):
        games.extend(range(first, first + count))
        return play_games(scenario, seed, first, count, **kind)

    monkeypatch.setattr(batch, "play_games", counting)
    return games


def run(folder, games, *, threads=2, scenarios=RUN, seed=1):
    manifest = made_up_manifest(scenarios, games, seed=seed)
    return play(manifest, folder, threads=threads, progress=False)


def rows_of(results, name):
    return np.concatenate(list(results.blocks(name))).ravel()


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_stored_games_are_the_engines(tmp_path):
    results = run(tmp_path, 250, seed=7)
    for name, scenario in RUN.items():
        assert np.array_equal(rows_of(results, name), batch.play_games(scenario, 7, 0, 250))


@pytest.mark.parametrize("threads", [2, 5, None])
def test_any_thread_count_stores_the_same_files(tmp_path, threads):
    run(tmp_path / "one", 250, threads=1)
    run(tmp_path / "more", 250, threads=threads)
    assert files(tmp_path / "more") == files(tmp_path / "one")


def test_a_game_is_the_same_however_many_are_played(tmp_path):
    few, many = run(tmp_path / "few", 57), run(tmp_path / "many", 250)
    assert np.array_equal(rows_of(few, "four"), rows_of(many, "four")[:57])
    assert few.rows("rotated", range(56, 57), 2) == many.rows("rotated", range(56, 57), 2)


def test_only_missing_games_are_played(tmp_path, played):
    run(tmp_path, 250)
    whole = files(tmp_path)
    next((tmp_path / "games").glob("*100-*200.parquet")).unlink()
    played.clear()
    run(tmp_path, 250)
    assert sorted(played) == [*range(100, 200)]
    assert files(tmp_path) == whole


def test_a_smaller_run_in_a_finished_folder_plays_nothing(tmp_path, played):
    larger = run(tmp_path, 250)
    played.clear()
    assert np.array_equal(rows_of(run(tmp_path, 130), "four"), rows_of(larger, "four")[:130])
    assert played == []


def test_slow_games_are_saved_before_a_whole_part_is_played(tmp_path, monkeypatch):
    whole = run(tmp_path / "quick", 250)
    monkeypatch.setattr(filling, "SAVE_EVERY_SECONDS", 0)
    run(tmp_path / "slow", 250)
    slow = StoredGames.open(tmp_path / "slow")
    assert len(files(slow.path)) > 3 * len(files(whole.path))
    assert not slow.faults
    assert all(np.array_equal(rows_of(slow, name), rows_of(whole, name)) for name in RUN)


@pytest.mark.parametrize("held", [0, 300])
def test_each_look_sees_just_the_games_asked_for_and_the_folder_stays_locked(
    tmp_path, played, held
):
    if held:
        run(tmp_path, held)
    seen = []

    with open_run(made_up_manifest(RUN, 30), tmp_path, threads=2, progress=False) as playing:
        for games in (None, 100, 170):
            playing.play(games)
            seen.append(len(rows_of(playing.stored, "four")))
            with pytest.raises(BadInputError, match="in use"):
                run(tmp_path, 1)
    results = playing.stored
    assert (seen, results.games) == ([30, 100, 170], 170)
    assert sorted(played) == sorted([*range(held or 170)] * len(RUN))
    assert StoredGames.open(tmp_path).games == (held or 170)


@pytest.mark.parametrize(
    ("options", "message"), [({"seed": 2}, "seed"), ({"threads": 0}, "thread")]
)
def test_bad_input_is_refused_before_anything_is_played(tmp_path, played, options, message):
    run(tmp_path, 10)
    before = files(tmp_path)
    played.clear()
    with pytest.raises(BadInputError, match=message):
        run(tmp_path, 20, **options)
    assert (played, files(tmp_path)) == ([], before)


def test_ctrl_c_stops_play_and_keeps_the_finished_parts(tmp_path, monkeypatch, played):
    write_part = ClaimedFolder.write

    def write_then_interrupt(*arguments):
        write_part(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(ClaimedFolder, "write", write_then_interrupt)
    # A shell starts background jobs with SIGINT ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run(tmp_path, 100_000)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert len(played) < 1000
    assert pd.read_parquet(tmp_path / "games")["game"].tolist() == [*range(100)]


@pytest.mark.parametrize("compiled", [True, False])
def test_the_compiling_notice_is_shown_only_when_it_is_true(
    tmp_path, monkeypatch, capsys, compiled
):
    monkeypatch.setattr(batch, "is_compiled", lambda: compiled)
    play(made_up_manifest(RUN, 5), tmp_path, threads=1, progress=True)
    assert ("Compiling" in capsys.readouterr().err) != compiled


def test_the_runner_and_the_statistics_import_no_heavy_library():
    code = (
        "import sys, paletti_sim.runner.run, paletti_sim.judge.estimates;"
        "print([m for m in ('numba', 'scipy.stats', 'matplotlib') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
