import json
from pathlib import Path

import pandas as pd
import pytest

from paletti_sim.plugins import loading

SOURCE = """open("ran", "w").close()

def bold(option):
    return option.value + 3 * option.points * option.is_build

def same(option):
    return option.value
"""
RUN = "run --players 2 --seats bold,tactician --games 40 --out out"


@pytest.fixture
def plugin(paletti):
    Path("mine.py").write_text(SOURCE)


@pytest.fixture
def strangers_folder(paletti, plugin, monkeypatch):
    """StoredGames, in a process that knows nothing of their plugin."""
    paletti.text("compare --vary seats=bold,greedy --games 20 --plugin mine.py --out both")
    paletti.text(f"{RUN} --plugin mine.py")
    Path("ran").unlink(missing_ok=True)
    monkeypatch.setattr(loading, "_loaded", {})


def refusal(paletti, line):
    result = paletti.attempt(line)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def test_a_function_changes_the_games_unless_it_returns_the_value(paletti, plugin):
    paletti.text("compare --vary seats=tactician,same,bold --games 100 --plugin mine.py --out out")
    traces = pd.read_parquet("out/games").pivot(index="game", columns="scenario", values="trace")
    assert traces["seats=same"].equals(traces["seats=tactician"])
    assert not traces["seats=bold"].equals(traces["seats=tactician"])


def test_only_the_same_source_resumes_a_folder(paletti, plugin):
    paletti.text(f"{RUN} --plugin mine.py")
    manifest = json.loads(Path("out/manifest.json").read_text())
    assert [scenario["plugin"] for scenario in manifest["scenarios"].values()] == [SOURCE]
    assert "--plugin mine.py" in manifest["command"]

    Path("windows.py").write_bytes(SOURCE.replace("\n", "\r\n").encode("utf-8-sig"))
    paletti.text(f"{RUN} --plugin windows.py --games 60")
    Path("mine.py").write_text(SOURCE.replace("3 *", "4 *"))
    assert "different run" in refusal(paletti, f"{RUN} --plugin mine.py --games 80")
    assert len(pd.read_parquet("out/games")) == 60


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--plugin typo.py", "typo.py, line 4: an option has no feature 'pionts'"),
        ("--plugin mien.py", "Did you mean 'mine.py'?"),
        ("--plugin empty.py", "defines no policy"),
        ("--plugin mine.py --plugin typo.py", "can be given once"),
        ("--set plugin=mine.py", "the option --plugin"),
        ("sly.toml", "the option --plugin"),
    ],
)
def test_a_refused_plugin_leaves_no_folder(paletti, plugin, options, words):
    Path("typo.py").write_text(SOURCE.replace("points", "pionts"))
    Path("empty.py").touch()
    Path("sly.toml").write_text(f"plugin = '''{SOURCE}'''")
    assert words in refusal(paletti, f"{RUN} {options}")
    assert not Path("out").exists()


@pytest.mark.parametrize("command", [RUN, "compare --vary seats=greedy,bold", "tournament"])
def test_no_command_stores_the_games_of_a_function_that_differs_from_its_python(paletti, command):
    Path("mine.py").write_text("def bold(option):\n    return option.value + 4 ** -option.seat")
    assert "mine.py, line 2: " in refusal(paletti, f"{command} --games 4 --plugin mine.py")
    assert not list(Path().rglob("manifest.json"))


def test_a_function_that_raises_fails_the_run_and_stores_no_game(paletti):
    Path("mine.py").write_text("def bold(option):\n    return option.value + 1 / (option.turn - 3)")
    message = refusal(paletti, f"{RUN} --plugin mine.py")
    assert "mine.py, line 2: 'bold' raised ZeroDivisionError" in message
    assert "turn=3" in message
    assert not list(Path("out").glob("games/*.parquet"))


def test_what_a_plugin_prints_stays_out_of_the_json(paletti):
    Path("mine.py").write_text(
        "import sys\nsys.stdout.write('loading')\n"
        "def bold(option):\n    print('turn', option.turn)\n    return option.value"
    )
    result = paletti.attempt(f"{RUN} --games 1 --plugin mine.py --json")
    assert json.loads(result.stdout)["games"] == 1
    assert "loading" in result.stderr
    assert "turn 1\n" in result.stderr


def test_a_report_runs_no_stored_code(paletti, strangers_folder):
    paletti.text("report out")
    assert "The replay is left out. Every table has a plugin" in Path("out/report.md").read_text()
    paletti.text("report both")
    assert "to everybody as greedy" in Path("both/report.md").read_text()
    assert not Path("ran").exists()


def test_a_replay_runs_only_a_file_that_matches_the_stored_source(paletti, strangers_folder):
    assert "--plugin FILE" in refusal(paletti, "replay out")
    Path("other.py").write_text(SOURCE.replace("3 *", "4 *"))
    assert "differ on line 4" in refusal(paletti, "replay out --plugin other.py")
    assert "game 0" in paletti.text("replay both --game 0 --scenario seats=greedy")
    assert not Path("ran").exists()

    assert len(paletti.json("replay out --game 0:40 --plugin mine.py")) == 40
    assert Path("ran").exists()
