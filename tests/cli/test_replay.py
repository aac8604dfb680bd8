import json
import re
from pathlib import Path

import pandas as pd
import pytest

from paletti_sim.replays import stored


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


@pytest.fixture(params=["model version", "does not replay"])
def message(request, _stored, monkeypatch):
    """Make the folder another model's, or have the engine play other games."""
    if request.param == "model version":
        edit_manifest(lambda manifest: manifest.update(model_version=manifest["model_version"] + 1))
    else:
        play = stored.play_again
        monkeypatch.setattr(
            stored, "play_again", lambda s, name, seed, *a, **k: play(s, name, seed + 1, *a, **k)
        )
    return request.param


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


def test_a_different_game_is_never_shown(paletti, message):
    result = paletti.attempt("replay stored --game 0:3 --json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


ALONE = "--scenario lifting=hand,players=2"


def test_a_game_is_told_turn_by_turn_and_ends_with_its_winner(paletti):
    row = stored_row("lifting=hand, players=2", 3, 0)
    text = paletti.text(f"replay stored --game 3 {ALONE}")
    assert re.findall(r"(?m)^ +(\d+)  ", text) == [str(turn) for turn in range(row["turns"] + 1)]
    winner = "Nobody" if row["winner"] is None else f"Seat {row['winner']}"
    assert f"{winner} wins, because" in " ".join(text.split("\n\n")[-1].split())
    question, answer, table, *_ = text.split("\n\n")
    assert answer.startswith(f"{winner} wins, because")
    assert table.startswith("Seat 1 is a careful adult. Seat 2 is a careless adult.")
    assert not re.search("lifting|rotation|greedy", question)
    assert "greedy:casual and random:casual" in " ".join(text.split())


def test_a_range_is_told_game_after_game_or_not_at_all(paletti):
    told = paletti.text("replay stored --game 10:12")
    assert re.findall(r"(?m)^Who wins game (\d+)", told) == ["10", "11"]
    refused = paletti.attempt("replay stored --game 10:13")
    assert (refused.exit_code, refused.stdout) == (2, "")


def test_a_word_finds_the_same_game_in_text_and_in_json(paletti):
    rows = pd.read_parquet("stored/games").query("scenario == 'lifting=hand, players=2'")
    row = paletti.json("replay stored --game Longest")["result"]
    assert row["turns"] == rows.turns.max()
    paletti.text("replay stored --game longest --html a.html")
    page = Path("a.html").read_text(encoding="utf-8")
    assert re.search(f"--game {row['game']} .* --rotation {row['rotation']}", page)


def test_a_comparison_shows_a_changed_game_from_where_it_parts(paletti):
    paletti.json("compare --vary challenges=true,false --seats saboteur --games 40 --out pair")
    text = paletti.text("replay pair")
    game = re.match(r"Who wins game (\d+)", text)[1]
    turn = int(re.search(r"(?:same until|part in) turn (\d+)", text)[1])
    logs = [
        paletti.json(f"replay pair --game {game} --scenario challenges={value}")["events"]
        for value in ("true", "false")
    ]
    assert turn == next(min(a["turn"], b["turn"]) for a, b in zip(*logs, strict=False) if a != b)
    assert re.search(rf"Turn +objections allowed +no objections *\n +{turn}  ", text)


@pytest.mark.parametrize(
    ("vary", "sentence"),
    [
        ("stack=0.7,0.71", "changed none of them. The two games never part"),
        ("think_s=5,9", "every move is the same. Only the clock differs."),
        ("players=3,4", "part at once"),
    ],
)
def test_games_that_never_part_or_never_meet_say_so(paletti, vary, sentence):
    paletti.json(f"compare --vary {vary} --games 3 --out pair")
    assert sentence in paletti.prose("replay pair")


def test_games_that_part_in_the_first_turn_are_not_said_to_start_alike(paletti):
    paletti.json("compare --vary seats=greedy,cautious --games 8 --out pair")
    told = [paletti.prose(f"replay pair --game {game}") for game in range(8)]
    assert any("The two games part in turn 1" in text for text in told)
    assert not any("until turn 1," in text for text in told)


def test_only_a_replay_page_is_written_over(paletti):
    paletti.text("replay stored --game 1 --html new/game.html")
    assert paletti.json("replay stored --game 2 --html new/game.html")["result"]["game"] == 2
    assert "<h1>Who wins game 2 " in Path("new/game.html").read_text(encoding="utf-8")

    paletti.text("report stored")
    Path("notes.html").write_text("mine")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    for name in ("notes.html", "stored/report.html", "new", "stored/games/a.html", "notes.html/a"):
        assert paletti.attempt(f"replay stored --html {name}").exit_code == 2
    assert before == {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_report_tells_a_typical_game(paletti):
    paletti.text("report stored")
    ending = " ".join(paletti.text(f"replay stored {ALONE}").split("\n\n")[-1].split())
    for name in ("report.html", "report.md"):
        assert ending in Path("stored", name).read_text(encoding="utf-8")


def test_a_report_leaves_out_a_game_that_would_differ(paletti, message):
    assert paletti.attempt("replay stored --html game.html").exit_code == 2
    assert not Path("game.html").exists()
    paletti.text("report stored")
    for name in ("report.html", "report.md"):
        page = Path("stored", name).read_text(encoding="utf-8")
        assert re.search(f"The replay is left out.*{message}", page)
        assert "Risk in fact" not in page
