import json
from pathlib import Path

import pandas as pd
import pytest

from paletti_sim.report.templating import template

SMALL = "tournament --players 2 --policies random,tactician --out out"


def test_a_tournament_resumes_and_is_reported_from_its_folder(paletti):
    Path("mine.toml").write_text('[policies.bold]\nbased_on = "greedy"\nrisk = 1')
    line = "tournament mine.toml --players 3 --policies bold,random --out out --games 40"
    first = paletti.json(line)
    games = pd.read_parquet("out/games")
    payoff = first["payoffs"][1]
    played = games[games.scenario == payoff["scenario"]]
    own, chances = played.dropna(subset="winner"), played.filter(like="chance_").to_numpy()
    wins = chances[range(len(played)), played.rotation].sum()
    assert (payoff["deviator"], payoff["table"]) == ("bold", "random")
    assert payoff["share"] == pytest.approx(wins / chances.sum())
    assert payoff["games"] - payoff["no_winner"] == len(own)
    assert first["payoffs"][0]["share"] == pytest.approx(1 / 3)
    assert first["lookahead"] == []
    assert all(each["share_changed"] > 0 for each in (*first["restrictions"], *first["tricks"]))
    page = Path("out/report.md").read_text(encoding="utf-8")
    assert "--lookahead 32,128,512" in page

    kept, *_, lost = sorted(Path("out/games").iterdir())
    written = kept.stat().st_mtime_ns
    lost.unlink()
    assert paletti.json("report out")["partial"]
    screen = paletti.prose(
        json.loads(Path("out/manifest.json").read_text())["command"][8:] + " --out out --full"
    )
    assert template("tournament.ranking") in screen
    assert template("habits.restrictions.table") in screen
    assert kept.stat().st_mtime_ns == written
    assert Path("out/report.md").read_text(encoding="utf-8") == page


def test_looking_ahead_is_played_only_as_often_as_asked(paletti):
    summary = paletti.json(f"{SMALL} --games 12 --lookahead 4,2 --lookahead-games 3")
    assert [(e["playouts"], e["games"]) for e in summary["lookahead"]] == [(0, 24), (2, 6), (4, 6)]
    assert Path("out/figures/5-lookahead.svg").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--policies gredy,random", "Did you mean 'greedy'"),
        ("--policies greedy,greedy", "2 to 12 policies"),
        ("--policies lookahead,greedy", "--lookahead 32"),
        ("--lookahead 0", "whole numbers of playouts"),
        ("--lookahead 32,lots", "whole numbers of playouts"),
        ("--lookahead-games 10", "needs budgets"),
        ("--set seats=greedy", "seats and rotates its own"),
        ("--set policies.random.playouts=5 --lookahead 4", "too dear"),
        ("--seats greedy", "--seats"),
        ("--players 5", "from 2 to 4"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(paletti, options, message):
    result = paletti.attempt(f"tournament {options} --games 1 --out out")
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.split())
    assert not Path("out").exists()
