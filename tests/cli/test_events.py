"""`paletti events`, and `events` in the library."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import paletti_sim
from paletti_sim.engine.batch import record_games
from paletti_sim.replays.stored import DifferentGameError
from tests.referee.games import moments


@pytest.fixture(autouse=True)
def _stored(paletti):
    paletti.json(
        "compare --vary floors=5,3 --players 2 --seats greedy,tactician --rotate "
        "--set seat_bonus=[0,2] --games 8 --out stored"
    )


def test_every_event_of_the_replay_is_a_row_with_the_scores_and_holder_after_it(paletti):
    told = paletti.json("events stored --game 2:7 --out out/events.parquet")
    rows = pd.read_parquet("out/events.parquet")
    assert (told["games"], told["events"]) == (20, len(rows))
    for (name, index, rotation), own in rows.groupby(["scenario", "game", "rotation"]):
        game = paletti_sim.replay("stored", scenario=name, game=index, rotation=rotation)
        records = own.to_dict("records")
        for (_, event, tower), row in zip(moments(game), records, strict=True):
            assert all(row[k] == v for k, v in event.items() if v is not None and k != "outline")
            is_taken = (
                event["kind"] == "move" and tower.pillars[event["pillar"]].owner != row["seat"]
            )
            after = tower if is_taken else tower.after(event)
            assert [row["score_1"], row["score_2"]] == [after.score(1), after.score(2)]
        assert own.holder.fillna(0).iloc[-1] == (game["result"]["holder"] or 0)
    assert rows.score_3.isna().all()
    assert paletti_sim.events("stored", games=range(2, 7)).equals(rows)


def test_a_scenario_gives_the_events_of_the_games_that_simulate_plays():
    table = paletti_sim.Scenario(players=3)
    turns = paletti_sim.events(table, games=4, seed=5).groupby("game").turn.max()
    assert list(turns) == list(paletti_sim.simulate(table, games=4, seed=5, progress=False).turns)


def test_games_are_counted_and_columns_typed_as_elsewhere_in_the_library():
    rows, games = paletti_sim.events("stored", games=3), paletti_sim.load("stored")
    for count in (np.int64(3), "3", "0:3"):
        assert paletti_sim.events("stored", games=count).equals(rows)
    for name in ("scenario", "game", "rotation", "holder"):
        assert rows[name].dtype == games[name].dtype
    assert [rows[name].dtype for name in ("seat", "level", "on_purpose")] == [
        "Int8",
        "Int8",
        "boolean",
    ]


def test_a_path_with_a_colon_is_written_and_replaced(paletti):
    for games in (1, 2):
        paletti.json(f"events stored --game 0:{games} --out at-9:30/e.parquet")
        assert pd.read_parquet(Path("at-9:30/e.parquet").absolute()).game.nunique() == games


def test_an_interruption_keeps_the_earlier_file_leaves_no_other_and_says_so(paletti):
    paletti.json("events stored --game 0 --out out/e.parquet")
    before = Path("out/e.parquet").read_bytes()
    script = (
        "import signal; from paletti_sim.library import event_rows; "
        "event_rows.stored_events = lambda *_: signal.raise_signal(signal.SIGTERM); "
        "from paletti_sim.__main__ import program; program()"
    )
    line = [sys.executable, "-c", script, "events", "stored", "--out", "out/e.parquet"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.returncode, "To start over" in done.stderr) == (130, True)
    assert [path.read_bytes() for path in Path("out").iterdir()] == [before]


@pytest.mark.parametrize(
    "options",
    [
        "--out mine.parquet",
        "--out stored/games/a.parquet",
        "--out events.csv",
        "--out new.parquet --game 5:9",
        "--out new.parquet --game 3:3",
        "--out new.parquet --scenario floors=4",
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(paletti, options):
    pd.DataFrame({"mine": [1]}).to_parquet("mine.parquet")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert paletti.attempt(f"events stored {options}").exit_code == 2
    assert before == {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_one_game_that_differs_from_its_row_stops_the_whole_file(paletti, monkeypatch):
    def altered(*arguments):
        played, log = record_games(*arguments)
        played["trace"] += (played["game"] == 6) & (played["rotation"] == 1)
        return played, log

    monkeypatch.setattr("paletti_sim.engine.batch.record_games", altered)
    monkeypatch.setattr("paletti_sim.replays.events._GAMES_AT_ONCE", 4)
    paletti_sim.events("stored", games=range(1, 6))
    with pytest.raises(DifferentGameError, match=r"Game 6 of 'floors=5' .* Its trace would"):
        paletti_sim.events("stored", games=range(1, 8))
    assert paletti.attempt("events stored --out e.parquet").exit_code == 2
    assert not Path("e.parquet").exists()
