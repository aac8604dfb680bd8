"""A run of several stages, on real games."""

from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

import paletti_sim
from paletti_sim.engine import batch
from paletti_sim.library.execution import open_plan
from paletti_sim.library.request import request_of
from paletti_sim.runner import progress, stopping
from paletti_sim.runner.run import Job, NotPlayedError, Run
from paletti_sim.runner.workers import chunks_of, game_seconds
from paletti_sim.scenario.building import build_scenario
from paletti_sim.store.manifest import Batch
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.command_plans import plan_comparison
from tests.made_up import made_up_rows, table

PLAN = replace(plan_comparison({"main": table(), "few": table(3)}), own_games={"few": 7})
LATER = {"later": table(2, rotate=True)}


@pytest.fixture
def played(monkeypatch):
    """The size of each chunk. Games in which a seat looks ahead are made up."""
    sizes, play_games = [], batch.play_games

    def counting(scenario, seed, first, count, **kind):
        sizes.extend([count] if count else [])
        if scenario.playouts:
            return made_up_rows(first + count, scenario.players)[first:]
        return play_games(scenario, seed, first, count, **kind)

    monkeypatch.setattr(batch, "play_games", counting)
    return sizes


def opened(folder, plan=PLAN, **options):
    options = {"out": folder, "threads": 2, "weighted": False, **options}
    return open_plan(plan, request_of(None, options), "run")


def stages(folder, **options):
    with opened(folder, **options) as run:
        run.play()
        run.step("step", dict[str, int], lambda: turns_of_a_trial(run))
        run.follow_up(LATER, Batch(9, 13))
        return run.stored


def turns_of_a_trial(run):
    (rows,) = run.trials([Job(table(), Batch(5, 11))])
    return {"turns": int(rows["turns"].sum())}


def looking_ahead(playouts, **settings):
    seats = {"players": 2, "seats": "lookahead,tactician"}
    return build_scenario(seats | settings | {"policies.lookahead.playouts": playouts})


def test_a_follow_up_is_played_and_replayed_on_its_own_seed(tmp_path):
    (rows,) = stages(tmp_path, games=30).blocks("later")
    assert np.array_equal(rows.ravel(), batch.play_games(LATER["later"], 9, 0, 13))
    told = paletti_sim.replay(tmp_path, scenario="later", game=12, rotation=1)
    assert told["result"]["trace"] == rows["trace"][12, 1]


def test_a_stop_between_stages_loses_nothing(tmp_path, played):
    with opened(tmp_path, games=30) as run:
        run.play()
    played.clear()
    assert not stages(tmp_path, games=30).is_partial
    assert played == [11, 13]


@pytest.mark.parametrize("options", [{"games": 30}, {"precision": 40.0}])
def test_a_finished_run_plays_and_writes_nothing(tmp_path, played, options):
    stages(tmp_path, **options)
    paths = [tmp_path, *tmp_path.rglob("[!.]*")]
    for path in paths:
        path.chmod(0o555)
    before = [path.stat().st_mtime_ns for path in paths]
    played.clear()
    try:
        assert stages(tmp_path, **options).games_of("few") == 7
    finally:
        for path in paths:
            path.chmod(0o755)
    assert (played, [path.stat().st_mtime_ns for path in paths]) == ([], before)


def test_unstored_games_come_in_order_and_only_a_few_jobs_ahead(tmp_path):
    taken = count()
    jobs = (Job(LATER["later"], Batch(seed, 300 if seed == 1 else 3)) for seed in taken)
    with opened(tmp_path, games=30) as run:
        for seed, rows in enumerate(islice(run.trials(jobs), 3)):
            whole = batch.play_games(LATER["later"], seed, 0, 300 if seed == 1 else 3)
            assert np.array_equal(rows, whole.reshape(-1, 2))
    assert 3 < next(taken) < 15
    assert not list(tmp_path.glob("games/*"))


def test_a_search_is_counted_and_a_stop_says_what_it_leaves(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_LOG_EVERY_SECONDS", 0)
    with opened(tmp_path, games=30) as run:
        run.play()
        with run.counting(40, "Search [one]"):
            for step, _ in enumerate(run.trials([Job(LATER["later"], Batch(3, 5))] * 2)):
                run.own_ledger.write(f"step-{step}", {})
        assert "2 of those steps, and 37 games" in stopping.last_words()
        run.follow_up(LATER, Batch(9, 13))
        assert "63 of 63 games are saved" in stopping.last_words()
    assert "Search [one] 20 of 40 games" in capsys.readouterr().err


@pytest.mark.parametrize("playouts", [0, 1, 64, 100_000])
def test_a_chunk_is_well_under_a_second_or_else_one_game_index(playouts):
    scenario = looking_ahead(playouts, rotate=True)
    chunks = list(chunks_of(scenario, 1, range(3, 2000)))
    assert [g for c in chunks for g in range(c.first, c.first + c.count)] == [*range(3, 2000)]
    assert all(c.count == 1 or c.count * 2 * game_seconds(scenario) < 0.5 for c in chunks)


def test_looking_ahead_has_fewer_games_by_default_and_says_what_they_cost(tmp_path, played, capsys):
    plan = plan_comparison({"one": looking_ahead(50), "other": looking_ahead(51)})
    with opened(tmp_path, plan) as run:
        run.play()
    assert (StoredGames.open(tmp_path).games, sum(played), max(played)) == (1000, 2000, 12)
    assert "2,000 games will take roughly 40 seconds" in capsys.readouterr().err
    with opened(tmp_path / "cheap", plan, games=10) as run:
        run.play()
    assert "dear" not in capsys.readouterr().err


def test_a_run_that_only_reads_gives_what_is_stored_and_plays_nothing(tmp_path, played):
    run = Run(stages(tmp_path, games=30))
    played.clear()
    assert run.step("step", dict[str, int], None)["turns"] > 11
    run.follow_up(LATER, Batch(9, 13))
    lacking = [
        lambda: run.step("other", dict[str, int], dict),
        lambda: run.follow_up(LATER, Batch(9, 14)),
        lambda: run.follow_up({"new": table()}, Batch(9, 1)),
        lambda: run.trials([Job(table(), Batch(5, 11))]),
    ]
    for ask in lacking:
        with pytest.raises(NotPlayedError):
            ask()
    assert (played, run.stored.ledger.names()) == ([], ["step"])
