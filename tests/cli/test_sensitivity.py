"""`paletti sensitivity`, from the command to its folder."""

from pathlib import Path

import pandas as pd
import pytest

# Unequal hands give a verdict on few games.
STUDY = """
players = 2
seats = "tactician:expert,tactician:child"

[[question]]
title = "Who wins?"
kind = "seats"

[[question]]
title = "How do games go?"
kind = "course"
"""


def test_a_study_is_played_in_so_many_worlds_and_reported_without_playing(paletti):
    Path("study.toml").write_text(STUDY, encoding="utf-8")
    found = paletti.json("sensitivity study.toml --games 1200 --points 12 --out a")
    assert [(each["question"], each["kind"], each["outcome"]) for each in found["claims"]] == [
        ("Who wins?", "verdict", "holds"),
        ("Who wins?", "direction", "holds"),
    ]
    assert all(each["range"][0] < each["value"] < each["range"][1] for each in found["ranges"])
    assert ["robustness" in answer for answer in found["answers"]] == [False, True, True]
    assert found["answers"][1]["robustness"]["sentence"] in Path("a/report.md").read_text("utf-8")
    assert set(pd.read_parquet("a/games").world) == set(pd.read_csv("a/tables/worlds.csv").world)
    assert paletti.json("report a")["claims"] == found["claims"]

    refused = paletti.attempt("sensitivity study.toml --games 1200 --points 20 --out a")
    assert (refused.exit_code, "played in 12 worlds" in refused.stderr) == (2, True)


@pytest.mark.parametrize("points", ["0", "many", "2.5", "1000000"])
def test_bad_points_are_refused_before_anything_is_written(paletti, points):
    result = paletti.attempt(f"sensitivity --points {points} --out a")
    assert result.exit_code == 2
    assert "Invalid value for '--points'" in result.stderr
    assert not Path("a").exists()
