"""The library and the commands give the same numbers."""

import tempfile

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from paletti_sim import BadInputError, Scenario, compare, load, replay, seat_shares, simulate
from paletti_sim.library import reading

MIXED = Scenario(players=2, seats="greedy:child,tactician", rotate=True)
MIXED_OPTIONS = "--players 2 --seats greedy:child,tactician --rotate"


def records(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


@pytest.mark.parametrize(
    ("scenario", "keywords", "options"),
    [
        (Scenario(), {"games": 10_050}, "--games 10050"),
        (MIXED, {"games": 30, "seed": 5, "threads": 1}, f"{MIXED_OPTIONS} --games 30 --seed 5"),
    ],
)
def test_simulated_and_loaded_rows_are_the_stored_rows(paletti, scenario, keywords, options):
    paletti.json(f"run {options} --no-weighted --out run")
    stored = pd.read_parquet("run/games")
    assert_frame_equal(simulate(scenario, **keywords), stored, check_exact=True)
    assert_frame_equal(load("run").drop(columns="winning_player"), stored, check_exact=True)


def test_seat_shares_are_those_of_run(paletti):
    printed = paletti.json("run --players 3 --games 500 --seed 2 --margin 60")
    seats = seat_shares(Scenario(players=3), games=500, seed=2, margin_percent=60)
    assert records(seats.drop(columns="table_verdict")) == printed["seats"]
    assert set(seats["table_verdict"]) == {printed["verdict"]} == {"fair"}


@pytest.mark.parametrize("jolts", ["0.03:0.05:2", [0.03, 0.05], np.array([0.03, 0.05])])
def test_differences_are_those_of_compare(paletti, jolts):
    axes = "--vary players=3,4 --vary hands.casual.jolt=0.03,0.05"
    printed = paletti.json(f"compare --rules french {axes} --games 200 --margin 20")
    vary = {"players": range(3, 5), "hands.casual.jolt": jolts}
    found = compare(Scenario(rules="french"), vary=vary, games=200, margin_percent=20)
    rows = [row for pair in printed["comparisons"] for row in pair["differences"]]
    assert records(found.drop(columns="games_changed")) == rows
    changed = {pair["scenario"]: pair["games_changed"] for pair in printed["comparisons"]}
    assert dict(zip(found["scenario"], found["games_changed"], strict=True)) == changed


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning, match="may be diameters") as heard:
        compare(Scenario(thin_radius_mm=9.5), vary={"lifting": ["hand", "none"]}, games=10)
    assert heard[0].filename == __file__


def test_a_folder_loads_in_the_order_of_its_scenarios_or_one_at_a_time(paletti, tmp_path):
    paletti.json("compare --vary players=4,2,3 --games 5 --out run")
    assert list(load(tmp_path / "run")["players"]) == [4] * 5 + [2] * 5 + [3] * 5
    assert list(load("run", scenario="Players = 2")["players"]) == [2] * 5
    with pytest.raises(BadInputError, match="Did you mean 'players=3'"):
        load("run", scenario="player=3")


@pytest.mark.parametrize("harm", [lambda part: part.unlink(), lambda part: part.write_text("PAR1")])
def test_an_unfinished_or_damaged_folder_is_not_loaded(paletti, tmp_path, harm):
    paletti.json("run --games 10 --out run")
    paletti.json("run --games 20 --out run")
    harm(max((tmp_path / "run/games").iterdir()))
    with pytest.raises(BadInputError, match=r"unfinished.*games 10 to 19.*--out run"):
        load("run")


def test_a_duplicated_part_is_loaded_once(paletti, tmp_path):
    paletti.json("run --games 10 --out run")
    (part,) = (tmp_path / "run/games").iterdir()
    part.with_stem(f"{part.stem} copy").write_bytes(part.read_bytes())
    assert list(load("run")["game"]) == list(range(10))


def test_the_limit_on_rows_counts_scenarios_and_rotations(paletti, monkeypatch):
    paletti.json(f"compare {MIXED_OPTIONS} --vary upper_supports=3,2 --games 5 --out run")
    monkeypatch.setattr(reading, "MAX_ROWS", 10)
    assert len(load("run", scenario="upper_supports=2")) == len(simulate(MIXED, games=5)) == 10
    with pytest.raises(BadInputError, match="20 rows"):
        load("run")
    with pytest.raises(BadInputError, match="12 rows"):
        simulate(MIXED, games=6)


def test_a_replay_is_the_document_that_the_command_prints(paletti):
    paletti.json(f"run {MIXED_OPTIONS} --games 20 --seed 3 --no-weighted --out run")
    for game, printed in enumerate(paletti.json("replay run --game 0:20 --rotation 1")):
        assert replay("run", game=game, rotation=1) == printed
        assert replay(MIXED, game=np.int64(game), rotation=1, seed=3) == printed
    with pytest.raises(BadInputError, match="no game 20"):
        replay("run", game=20)


def test_playing_leaves_no_file_and_prints_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    simulate(Scenario(), games=5, progress=False)
    assert not list(tmp_path.iterdir())
    assert capsys.readouterr() == ("", "")
