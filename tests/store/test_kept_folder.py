"""A folder of simulated games that every later version must open. It is never played afresh:
a new layout gets another folder beside it.
"""

import json
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import paletti_sim
from paletti_sim.cli import main
from paletti_sim.engine.version import MODEL_VERSION

KEPT = Path(__file__).parent / "kept" / "format-1"
MANIFEST = json.loads((KEPT / "manifest.json").read_text())
IS_TODAYS_MODEL = MANIFEST["model_version"] == MODEL_VERSION


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(KEPT, tmp_path / "kept")


@pytest.fixture
def later_model(monkeypatch):
    for module in ("store.manifest", "replays.stored"):
        monkeypatch.setattr(f"paletti_sim.{module}.MODEL_VERSION", MODEL_VERSION + 1)


def paletti(*words):
    return CliRunner().invoke(main, [*map(str, words), "--json"], catch_exceptions=False)


def own_command():
    return [word for word in shlex.split(MANIFEST["command"])[1:] if word != "--report"]


def assert_reported(folder):
    report = json.loads(paletti("report", folder).stdout)
    assert (report["partial"], report["faults"], report["games"]) == (False, [], 120)
    page = (folder / "report.html").read_text()
    assert "720 simulated games" in page
    assert len((folder / "tables/scenarios.csv").read_text(encoding="utf-8").splitlines()) == 1 + 2
    return page


def test_its_numbers_never_change():
    summary = paletti_sim.open_results(KEPT).to_dict()
    counts = [
        (one["no_winner"], *([row["wins"] for row in one[key]] for key in ("seats", "by_player")))
        for one in summary["scenarios"]
    ]
    assert counts == [(66, [91, 104, 99], [46, 175, 73]), (85, [87, 104, 84], [27, 180, 68])]
    assert summary["variants"][0]["games_changed"] == 303
    (turns,) = (row for row in summary["differences"] if row["metric"] == "turns")
    assert turns["difference"] == pytest.approx((12_397 - 13_115) / 360)
    by_pandas = pd.read_parquet(KEPT / "games").groupby("scenario")["turns"].sum()
    assert by_pandas.to_dict() == {"lifting=hand": 13_115, "lifting=none": 12_397}


def test_it_is_reported_on(folder):
    assert ("The replay is left out" not in assert_reported(folder)) == IS_TODAYS_MODEL


@pytest.mark.usefixtures("later_model")
def test_a_later_model_reports_on_it_and_adds_nothing_to_it(folder):
    assert "The replay is left out" in assert_reported(folder)
    refused = paletti(*own_command(), "--out", folder)
    assert refused.exit_code == 2
    assert "model_version" in refused.stderr


@pytest.mark.skipif(not IS_TODAYS_MODEL, reason="Another model would play other games")
def test_the_same_model_tops_it_up_and_finds_it_by_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(KEPT, Path("results/3p-seed7-model2-fa707ace749b"))
    for out in ([], ["--out", "afresh"]):
        assert paletti(*own_command(), "--games", 150, "--no-weighted", *out).exit_code == 0
    assert len(list((folder / "games").iterdir())) == 4
    topped_up, afresh = (
        pd.read_parquet(f"{each}/games").sort_values(["scenario", "game", "rotation"])
        for each in (folder, "afresh")
    )
    columns = list(pd.read_parquet(KEPT / "games"))  # A folder keeps those that it began with.
    assert topped_up.reset_index(drop=True).equals(afresh[columns].reset_index(drop=True))
