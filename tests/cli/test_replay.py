import json
from pathlib import Path

import pandas as pd
import pytest


@pytest.fixture(autouse=True)
def _stored(paletti):
    paletti.json(
        "compare --vary lifting=hand,hook --vary players=2 --seats greedy,random --rotate "
        "--games 12 --out stored"
    )


def stored_row(scenario, game, rotation):
    rows = pd.read_parquet("stored/games")
    row = rows[(rows.scenario == scenario) & (rows.game == game) & (rows.rotation == rotation)]
    return row.to_dict("records")[0]


def edit_manifest(change):
    path = Path("stored/manifest.json")
    manifest = json.loads(path.read_text())
    change(manifest)
    path.write_text(json.dumps(manifest))


def test_a_replay_is_the_stored_game(paletti):
    game = paletti.json("replay stored --game 7 --scenario Lifting=hook,players=2 --rotation 1")
    assert game["result"] == stored_row("lifting=hook, players=2", 7, 1)
    assert (game["players"], game["rules"]["lifting"], len(game["pillars"])) == (2, "hook", 20)
    assert game["events"][-1]["turn"] == game["result"]["turns"]


def test_a_range_is_a_list_that_stops_short_of_its_end(paletti):
    games = paletti.json("replay stored --game 9:12")
    assert [game["result"]["game"] for game in games] == [9, 10, 11]
    assert games[0]["rules"]["lifting"] == "hand"
    assert paletti.json("replay stored --game 9:10") == [paletti.json("replay stored --game 9")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--game 12", "games 0 to 11"),
        ("--game 0:13", "games 0 to 11"),
        ("--game 0 --rotation 2", "rotations 0 to 1"),
        ("--game 0 --scenario 'lifting=hok, players=2'", "Did you mean 'lifting=hook, players=2'"),
    ],
)
def test_a_game_that_is_not_stored_is_refused(paletti, options, message):
    result = paletti.attempt(f"replay stored --json {options}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("key", "message"), [("model_version", "model version"), ("seed", "does not replay")]
)
def test_a_different_game_is_never_shown(paletti, key, message):
    edit_manifest(lambda manifest: manifest.update({key: manifest[key] + 1}))
    result = paletti.attempt("replay stored --game 0:3 --json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
