"""What analysts get: the settings as columns, every estimate in one table, and the figures."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from paletti_sim import load, open_results
from paletti_sim.design.scenario_table import write_scenario_table
from paletti_sim.scenario.building import build_scenario
from tests.made_up import made_up_rows, write_results

OUTLINE = [[80.0, 80.0], [-80.0, 80.0], [-80.0, -80.0], [80.0, -80.0]]
RULE = {"when": "build", "then": "points", "amount": 2, "only_if": ["top_floor >= 2"]}
SETTINGS = {
    "2027-01-02": {},
    "other": {
        "players": 2,
        "seats": ["greedy:child", "tactician"],
        "challenges": False,
        "lifting": "hook",
        "points": [1, 1, 1],
        "floor_density_kg_m3": 600,
        "blue_outline": OUTLINE,
        "custom_rules": {"mine": RULE},
    },
}
# For each column, its type in parquet and in pandas, and its value in the second scenario.
COLUMNS = {
    "seats": (pa.string(), "string", "greedy:child,tactician:casual"),
    "rules.challenges": (pa.bool_(), "boolean", False),
    "rules.lifting": (pa.string(), "string", "hook"),
    "rules.points": (pa.list_(pa.int64()), "object", (1, 1, 1)),
    "pieces.floor_density_kg_m3": (pa.float64(), "float64", 600),
    "pieces.blue_outline": (pa.list_(pa.list_(pa.float64())), "object", (*map(tuple, OUTLINE),)),
    "custom_rules.mine.amount": (pa.int64(), "Int64", 2),
    "custom_rules.mine.active": (pa.bool_(), "boolean", True),
}


def test_settings_keep_their_types_though_a_scenario_lacks_them(tmp_path):
    scenarios = {name: build_scenario(own) for name, own in SETTINGS.items()}
    rows = {name: made_up_rows(3, each.players) for name, each in scenarios.items()}
    write_scenario_table(write_results(tmp_path, rows, scenarios=scenarios))
    table, games = pq.read_table(tmp_path / "scenarios.parquet"), load(tmp_path)
    assert table["scenario"].to_pylist() == list(SETTINGS)
    assert table["players"].to_pylist() == [4, 2]
    for key, (arrow_type, dtype, value) in COLUMNS.items():
        assert (table[key].type, games[key].dtype, games[key][5]) == (arrow_type, dtype, value)
    assert games.loc[0, ["custom_rules.mine.amount", "pieces.blue_outline"]].isna().all()
    assert "rules.upper_supports" not in games
    assert load(tmp_path, scenario="other").equals(games[3:].reset_index(drop=True))


def test_the_winning_player_is_followed_through_the_rotations(paletti):
    line = "run --players 3 --seats greedy:child,tactician,random --rotate --games 60 --out run"
    wins = {row["player"]: row["wins"] for row in paletti.json(line)["by_player"] if row["wins"]}
    games = load("run")
    assert games["winning_player"].value_counts().to_dict() == wins
    assert games["winning_player"].isna().equals(games["winner"].isna())


def test_a_grid_has_every_estimate_once_and_its_figures(paletti):
    axes = "--vary upper_supports=3,2 --vary think_s=10,20"
    printed = paletti.json(f"compare {axes} --games 200 --report --out grid")
    results, sheet = open_results("grid"), pd.read_csv("grid/tables/estimates.csv")
    factors = list(pd.read_parquet("grid/scenarios.parquet").columns[1:])
    assert set(factors) == {"rules.upper_supports", "timing.think_s"}
    figure = ["metric", "value", "low", "high", "status"]
    assert list(sheet.columns) == ["question", "scenario", "baseline", *factors, *figure]
    assert not sheet.duplicated(["scenario", "baseline", "metric"]).any()
    frame = results.tables["estimates"]
    assert list(frame.columns) == list(sheet.columns)
    assert frame["value"].tolist() == pytest.approx(sheet["value"].tolist())

    rows = frame.fillna({"baseline": ""}).set_index(["scenario", "baseline", "metric"])
    ends = dict(zip(rows.index, rows[["value", "low", "high"]].to_numpy().tolist(), strict=True))
    for each in printed["differences"]:
        key = each["scenario"], printed["baseline"], each["metric"]
        assert ends[key] == [each["difference"], each["low"], each["high"]]
    for table in printed["scenarios"]:
        for seat in table["seats"]:
            key = table["scenario"], "", f"seat_{seat['seat']}_wins"
            assert ends[key] == [seat["share"], seat["low"], seat["high"]]

    figures = results.figures
    assert set(figures) == {path.stem for path in Path("grid/figures").iterdir()}
    heat = figures["1-heat-map"]
    (title,) = (text for text in heat.texts if text.get_text() == heat.get_suptitle())
    assert title.get_window_extent().y1 <= heat.bbox.y1
