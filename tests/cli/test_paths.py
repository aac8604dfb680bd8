"""Paths and ranges as people write them."""

import pwd
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.cli import main
from paletti_sim.scenario.weights import shipped


def test_a_tilde_is_the_home_folder_in_commands_and_in_the_library(paletti, monkeypatch):
    home = Path("home").absolute()
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    (home / "two.toml").write_text("players = 2")
    paletti.json("run ~/two.toml --no-weighted --games 3 --out=~/a")
    paletti.json("events ~/a --out=~/a.parquet")
    paletti_sim.simulate(paletti_sim.Scenario("~/two.toml"), games=3, out="~/b", progress=False)
    assert paletti_sim.load("~/a").equals(paletti_sim.load("~/b"))
    assert {each.name for each in home.iterdir()} >= {"a", "a.parquet", "b"}
    paletti.text("replay ~/a --game 0 --html=~/a.html")
    assert (home / "a.html").exists()
    (home / "own.weights").write_bytes(shipped("learned").content)
    Path("own.toml").write_text('include = "~/two.toml"\npolicies.own.weights = "~/own.weights"')
    assert paletti_sim.Scenario("own.toml", seats="own").settings["players"] == 2
    assert not Path("~").exists()
    paletti.json("run --games 3 --out ./~/c")
    assert Path("~/c/manifest.json").exists()


def test_a_tilde_is_refused_where_there_is_no_home_folder(paletti, monkeypatch):
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    result = paletti.attempt("run --games 3 --out=~/a")
    assert (result.exit_code, "no home folder" in result.stderr) == (2, True)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", main.commands)
def test_no_help_shows_a_range_that_ends_at_none(paletti, command):
    assert "=None" not in paletti.text(f"{command} --help")
