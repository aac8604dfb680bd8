"""A version with one more result column leaves the folders of a release whole."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from paletti_sim import load, open_results
from paletti_sim.engine import batch
from paletti_sim.engine.outcome import COLUMNS, Column, row_type
from paletti_sim.estimate import metrics
from paletti_sim.store import columns
from tests.cli.conftest import Shell
from tests.released.freeze import CASES
from tests.released.test_released_folders import (
    assert_plays,
    assert_replays,
    assert_reported,
    released,  # noqa: F401
    without_figures,  # noqa: F401
)

ADDED = Column("int16", "Twice the turns", name="twice")


@pytest.fixture(autouse=True)
def later_version(monkeypatch):
    """The engine fills in the new column, and a new metric reads it."""
    wider, play_games = (*COLUMNS, ADDED), batch.play_games

    def with_the_column(scenario, seed, first, count, **kind):
        played = play_games(scenario, seed, first, count, **kind)
        rows = np.zeros(len(played), row_type(wider))
        rows[list(played.dtype.names)], rows["twice"] = played, 2 * played["turns"]
        return rows

    games = metrics.Denominator.GAMES
    metric = metrics.Metric(
        "twice", "Twice", "turns", games, 1, lambda r: r["twice"], needs=("twice",)
    )
    monkeypatch.setattr(columns, "COLUMNS", wider)
    monkeypatch.setattr(batch, "play_games", with_the_column)
    monkeypatch.setattr(metrics, "GAME_METRICS", (*metrics.GAME_METRICS, metric))
    metrics.catalogue.cache_clear()
    yield
    metrics.catalogue.cache_clear()


@pytest.mark.usefixtures("without_figures")
def test_a_released_folder_keeps_its_columns_and_says_what_it_lacks(released):  # noqa: F811
    case, expected = released
    lacking = assert_reported(case, expected)["notice"].partition("stored without")[2]
    newer = {"idle_turns", "last_builder", "twice"} - set(expected["columns"])
    assert all(name in lacking for name in newer)
    assert_replays(expected)
    if case in (CASES["9ad5123"][name] for name in ("run", "fix", "tune-stopped")):
        assert_plays(case, case.more_games, expected, "topped_up")
        for part in Path("folder/games").iterdir():
            assert list(pd.read_parquet(part)) == expected["columns"]
        assert list(load("folder").loc[:, :"winning_player"])[:-1] == expected["columns"]


def test_a_new_folder_has_the_column_and_an_earlier_version_only_reads_it(tmp_path, monkeypatch):
    line = f"run --games 20 --no-weighted --out {tmp_path}"
    found = Shell().json(line)
    assert found["metrics"]["twice"]["value"] == 2 * found["metrics"]["turns"]["value"]
    assert "stored without" not in found["notice"]
    monkeypatch.undo()
    metrics.catalogue.cache_clear()
    assert open_results(tmp_path).to_dict()["seats"] == found["seats"]
    refused = Shell().attempt(f"{line} --games 30")
    assert (refused.exit_code, "the column 'twice'" in refused.stderr) == (2, True)
