"""`paletti train`, and learned players in the other commands."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.scenario import weights
from paletti_sim.store.stored_games import StoredGames

TRAIN = "train --players 2 --games 640"


def test_it_learns_and_writes_a_policy_that_plays_from_anywhere(paletti):
    found = paletti.json("train --players 2 --games 30k --against greedy --name Mine --out net")
    assert (found["policy"], found["table"]) == ("mine", "greedy")
    assert found["curve"][0]["high"] < 0.2
    assert 0.5 < found["gain"]["low"] < found["gain"]["share"] < found["gain"]["high"]
    assert "figures/1-learning.svg" in Path("net/report.md").read_text(encoding="utf-8")
    assert paletti_sim.open_results("net").to_dict()["gain"] == found["gain"]

    shutil.move("net", "Moved")
    run = paletti.json("run Moved/policy.toml --seats mine,greedy --rotate --games 2k --out games")
    assert run["by_player"][0]["share"] == pytest.approx(found["gain"]["share"], abs=0.05)

    # Another process knows the weights only from the folder's own copy.
    shutil.rmtree("Moved")
    replay = [sys.executable, "-m", "paletti_sim", "replay", "games", "--game", "3"]
    assert subprocess.run(replay, capture_output=True, check=False).returncode == 0
    next(Path("games/weights").iterdir()).write_bytes(b"paletti weights\n" + bytes(99))
    refused = subprocess.run(replay, capture_output=True, check=False, text=True)
    assert (refused.returncode, "is damaged" in refused.stderr) == (2, True)


def test_the_page_shows_the_new_player_and_a_command_that_seats_it(paletti, monkeypatch):
    paletti.json(f"{TRAIN} --name Mine --out net")
    game = (
        Path("net/report.md")
        .read_text(encoding="utf-8")
        .partition("## What does a game look like?")[2]
    )
    assert "“trained”" in game.partition("<details>")[0]

    monkeypatch.chdir("net")
    page = Path("report.html").read_text(encoding="utf-8")
    (command,) = re.findall(r"<code>paletti (run policy\.toml [^<]*)", page)
    paletti.text(f"{command} --games 5 --out ../next")
    table = StoredGames.open(Path("../next")).scenario("run")
    assert [seat.policy for seat in table.seats] == ["mine"] * 2


def test_the_library_adapts_a_policy_and_tries_it_among_its_former_self(paletti):
    options = {"players": 3, "set": {"upper_supports": 2}, "games": 640, "progress": False}
    found = paletti_sim.train(start="learned", out="net", **options).to_dict()
    assert found["table"] == "learned"
    assert found["gain"]["low"] < 1 / 3 < found["gain"]["high"]
    line = "train --from learned --players 3 --set upper_supports=2 --games 640 --out net"
    assert paletti.json(line) == found


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{TRAIN} --from tuned", "--from takes a learned policy"),
        (f"{TRAIN} --from lerned", "Did you mean 'learned'"),
        (f"{TRAIN} --against nobody", "Unknown policy 'nobody'"),
        (f"{TRAIN} --against lookahead", "too dear"),
        (f"{TRAIN} --name 1st", "--name takes a letter"),
        ("tune --seats learned", "paletti train --from learned"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(paletti, line, cause):
    result = paletti.attempt(f"{line} --out net")
    assert (result.exit_code, Path("net").exists()) == (2, False)
    assert cause in " ".join(result.stderr.split())


def test_damaged_weights_are_a_fault_that_the_same_command_mends(paletti, monkeypatch):
    paletti.json(f"{TRAIN} --seed 77 --out net")
    (path,) = Path("net/weights").iterdir()
    sound = path.read_bytes()
    path.write_bytes(sound[:-1])
    monkeypatch.delitem(weights._known, path.stem)
    assert [fault["kind"] for fault in paletti.json("report net")["faults"]] == ["damaged"]
    assert path.stem not in weights._known
    paletti.json(f"{TRAIN} --seed 77 --out net")
    assert path.read_bytes() == sound


def test_a_finished_training_is_read_from_its_findings_and_repeated_without_a_write(paletti):
    whole = paletti.json(f"{TRAIN} --out net")
    written = Path("net/ledger/findings.json").stat().st_mtime_ns
    paletti.json(f"{TRAIN} --out net")
    assert Path("net/ledger/findings.json").stat().st_mtime_ns == written
    shutil.rmtree("net/ledger/training")
    assert paletti_sim.open_results("net").to_dict() == whole


def test_a_folder_of_another_training_is_refused(paletti):
    paletti.json(f"{TRAIN} --out net")
    for other in ("--games 700", "--against tactician"):
        assert "holds a different run" in paletti.attempt(f"{TRAIN} {other} --out net").stderr


def test_a_script_that_takes_the_name_of_a_learned_player_is_pointed_out(paletti):
    result = paletti.attempt("run --seats learned --set policies.learned.risk=1 --games 10")
    assert result.exit_code == 0
    assert "'learned' is a script of your own" in result.stderr


def test_learned_players_can_enter_a_tournament(paletti):
    found = paletti.json("tournament --policies learned,random --players 2 --games 50")
    assert "learned" in str(found["payoffs"])


@pytest.mark.parametrize("seats", ["tactician", "quick,learned"])
def test_a_replay_gives_the_chances_of_the_same_game(paletti, seats):
    quick = "--set policies.quick.based_on=tactician --set policies.quick.playouts=8"
    paletti.json(f"run --players 2 --seats {seats} {quick} --games 3 --out games")
    plain, judged = (paletti.json(f"replay games --game 1{flag}") for flag in ("", " --chances"))
    assert judged == paletti_sim.replay("games", game=1, chances=True)
    *chances, last = (event.pop("chances") for event in judged["events"])
    assert all(len(each) == 2 and 0 < sum(each) < 1 for each in chances)
    assert last == [plain["result"]["winner"] == seat for seat in (1, 2)]
    causes = {event.pop("turning_point", None) for event in judged["events"]}
    assert {None} < causes <= {None, "luck", "choice"}
    assert judged == plain
    assert "Turning point" in paletti.text("replay games --game 1 --chances")
    paletti.text("replay games --game 1 --chances --html game.html")
    assert Path("game.html").read_text(encoding="utf-8").count("<polyline") == 2
