import json
import shutil
import tarfile
import tomllib
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from paletti_sim import Scenario
from paletti_sim.cli import main
from paletti_sim.playtests.blank_log import template
from paletti_sim.playtests.log import read_log
from paletti_sim.report.replay.example import typical_example
from paletti_sim.runner.run import PlayingRun
from paletti_sim.store.stored_games import StoredGames
from tests.experiments.folders import find

EXAMPLE = Path(__file__).parents[2] / "analysis" / "simulated_log.csv"
QUICK = "--draws 200 --games 100"
MIXED = """Simulated games
players,minutes,turns,top_floor,ending,hands
4,31,45,4,collapse,
4,22,,3,,
2,,38,3,blocked,
3,12,17,2,collapse,child
"""
# The time for a floor is given, and happens to be the default.
KNOWN = "base_radius_mm = 118\nset_up_s = 60\nfloor_s = 35\n[hands.child]\nreaction = 0.4\n"


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """A folder whose log is gone, and the document that was printed."""
    home = tmp_path_factory.mktemp("fitted")
    (home / "log.csv").write_text(MIXED)
    (home / "known.toml").write_text(KNOWN)
    files = [home / "log.csv", "--settings", home / "known.toml", "--out", home / "fit"]
    result = CliRunner().invoke(main, ["calibrate", *QUICK.split(), "--json", *map(str, files)])
    assert result.exit_code == 0, result.output
    (home / "log.csv").unlink()
    return home / "fit", json.loads(result.stdout)


@pytest.fixture
def again(fitted, paletti, monkeypatch):
    """The command for a copy of that folder."""
    shutil.copytree(fitted[0], "fit")
    Path("log.csv").write_text(MIXED)
    Path("known.toml").write_text(KNOWN)
    return f"calibrate log.csv --settings known.toml {QUICK} --out fit"


def test_each_kind_of_hands_is_fitted_but_for_what_was_set(fitted):
    parameters = fitted[1]["parameters"]
    casual = [f"hands.casual.{name}" for name in ("jolt", "eye_mm", "reaction")]
    assert list(parameters) == [*casual, "hands.child.jolt", "hands.child.eye_mm", "pace"]
    assert all(each["low"] < each["median"] < each["high"] for each in parameters.values())


def test_the_file_has_the_fit_and_what_it_was_given(fitted):
    folder, document = fitted
    written = tomllib.loads((folder / "fitted.toml").read_text())
    pace = document["parameters"]["pace"]["written"]
    assert written["timing"]["pull_s"] == pytest.approx(14 * pace, rel=0.01)
    assert (written["timing"]["set_up_s"], written["hands"]["child"]["reaction"]) == (60, 0.4)
    assert (written["calibration"]["games"], written["calibration"]["simulated"]) == (4, True)
    assert written["timing"]["floor_s"] == 35
    assert "timing.set_up_s" not in written["calibration"]["intervals"]


def test_the_file_plays_the_stored_games_of_the_fitted_table(fitted, paletti):
    paletti.text(f"run {fitted[0]}/fitted.toml --games 100 --out run")
    stored = pd.read_parquet(fitted[0] / "games").query("scenario == '4 players, casual, fitted'")
    assert stored.minutes.tolist() == pd.read_parquet("run/games").minutes.tolist()


def test_the_answers_need_no_csv_and_call_the_log_simulated(fitted):
    findings = find(StoredGames.open(fitted[0]))
    assert findings.shortfall is None
    texts = [findings.title, *(answer.headline for answer in findings.answers)]
    assert all("simulated log" in text for text in texts)


def test_the_typical_game_is_one_of_a_fitted_table(fitted):
    story = typical_example(StoredGames.open(fitted[0]), {}).story
    assert story.sides[0].name == "4 players, casual, fitted"


def test_the_check_is_only_as_strong_as_the_commonest_hands(fitted):
    check = find(StoredGames.open(fitted[0])).answers[1]
    assert "With at most 3 games for each kind of hands, that is a weak test." in check.headline


def test_the_player_counts_of_a_kind_of_hands_are_also_checked_together(fitted):
    pools = {c["figure"]: c for c in fitted[1]["checks"] if c["players"] is None}
    assert {each["hands"] for each in pools.values()} == {"casual"}
    assert (pools["turns"]["games"], pools["turns"]["observed"]) == (2, (45 + 38) / 2)


def test_one_game_changes_no_hands_and_leaves_the_pace_wide(paletti):
    Path("log.csv").write_text("players,minutes,turns,ending\n4,27,42,collapse\n")
    command = "calibrate log.csv --draws 500 --games 50 --set red_outline=none --out fit"
    parameters = paletti.json(command)["parameters"]
    assert parameters["pace"]["high"] > 1.8 * parameters["pace"]["low"]
    assert parameters["hands.casual.jolt"]["written"] == 0.035
    assert tomllib.loads(Path("fit/fitted.toml").read_text()).keys() == {"timing", "calibration"}
    turns = pd.read_parquet("fit/games").groupby("scenario", observed=True).turns.agg(list)
    assert turns["4 players, casual, fitted"] == turns["4 players, casual, assumed"]
    page = Path("fit/report.md").read_text(encoding="utf-8")
    assert "note their top floor and aborts" in page
    assert "paletti study fitted.toml" in page


@pytest.mark.parametrize("name", ["report.md", "report.html"])
def test_the_first_screen_speaks_of_a_fit(fitted, name):
    page = (fitted[0] / name).read_text(encoding="utf-8")
    assert "95% posterior intervals" in page
    assert "endless games" not in page
    assert "Games without the fit are played for comparison." in page
    assert "other values" not in page


@pytest.mark.usefixtures("without_report")
def test_a_released_folder_goes_on_with_the_log_that_it_stores(paletti):
    with tarfile.open(Path(__file__).parents[1] / "released/9ad5123/calibrate.tar.xz") as archive:
        archive.extractall(filter="data")
    then = json.loads(Path("expected.json").read_text())["finished"]["parameters"]
    command, log = "calibrate log.csv --draws 200 --games 60 --out folder", Path("log.csv")
    # Its release read neither of these columns.
    log.write_text(
        "players,minutes,turns,top_floor,ending,hands,winner,incomplete\n"
        "4,31,45,4,collapse,,1,\n4,22,,3,,,,yes\n2,,38,3,blocked,,2,\n3,12,17,2,collapse,child,,\n"
    )
    now = paletti.json(command)
    assert now["games"] == 4
    assert all(now["parameters"][key] == pytest.approx(then[key]) for key in then)
    written = tomllib.loads(Path(now["fitted_file"]).read_text())
    assert "hands.casual.jolt" in written["calibration"]["uninformed"]

    log.write_text(log.read_text() + "4,20,30,3,collapse,,,\n")
    refused = paletti.attempt(command)
    assert (refused.exit_code, "another log" in refused.stderr) == (2, True)


def test_the_line_among_the_predictions_is_the_average_of_the_log(fitted):
    minutes = find(StoredGames.open(fitted[0])).answers[1].charts[0].panels[0]
    assert minutes.reference == pytest.approx((31 + 22 + 12) / 3)


@pytest.mark.usefixtures("without_report")
def test_a_second_run_plays_nothing_and_keeps_a_changed_file(fitted, again, paletti, monkeypatch):
    monkeypatch.setattr(PlayingRun, "trials", None)
    Path("fit/fitted.toml").write_text("players = 3\n")
    document = paletti.json(again)
    assert document["parameters"] == fitted[1]["parameters"]
    assert Path(document["fitted_file"]) == Path("fit/fitted-2.toml")
    assert Path("fit/fitted.toml").read_text() == "players = 3\n"


@pytest.mark.usefixtures("without_report")
def test_an_unfinished_fit_says_so_and_resumes_to_the_same_result(fitted, again, paletti):
    for entry in ("posterior.json", "table-2/step-001.json"):
        Path("fit/ledger", entry).unlink()
    findings = find(StoredGames.open(Path("fit")))
    assert findings.shortfall.is_partial
    assert {answer.verdict for answer in findings.answers} == {"Unfinished"}
    assert paletti.json(again)["parameters"] == fitted[1]["parameters"]


def test_a_changed_log_never_shows_the_old_fit(again, paletti):
    Path("log.csv").write_text(MIXED.replace("45", "46"))
    result = paletti.attempt(again)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "another 'log'" in result.stderr


@pytest.mark.usefixtures("without_report")
def test_an_impossible_log_is_named_as_such(paletti):
    Path("log.csv").write_text("players,turns,top_floor\n" + "4,300,1\n" * 6)
    prose = paletti.prose(f"calibrate log.csv {QUICK} --out fit")
    assert "The model cannot produce the log" in prose
    assert "the mean number of turns is 300.0" in prose
    assert not tomllib.loads(Path("fit/fitted.toml").read_text())["calibration"]["reproduced"]


@pytest.mark.usefixtures("without_report")
def test_an_uninformative_log_is_named_as_such(paletti):
    Path("log.csv").write_text("players,ending\n4,collapse\n")
    prose = paletti.prose("calibrate log.csv --draws 500 --games 100 --set hand_model=constant")
    assert "Little can be learnt from 1 logged game" in prose
    assert "cannot pin down chance of a slip (casual hands)" in prose
    (file,) = Path("results").glob("*/fitted.toml")
    assert Scenario(file) == Scenario(hand_model="constant")


@pytest.mark.usefixtures("without_report")
def test_a_pace_beyond_the_prior_presses_on_its_edge(paletti):
    Path("log.csv").write_text("players,minutes,turns\n" + "4,180,40\n" * 4)
    assert paletti.json(f"calibrate log.csv {QUICK}")["parameters"]["pace"]["edge"] == "upper"


def test_the_template_is_printed_or_written_but_never_over_a_file(paletti):
    assert paletti.text("calibrate --template") == template()
    paletti.text("calibrate --template games.csv")
    assert Path("games.csv").read_text(encoding="utf-8") == template()
    Path("games.csv").write_text("mine")
    assert paletti.attempt("calibrate --template games.csv").exit_code == 2
    assert Path("games.csv").read_text() == "mine"


ALL_SET = " ".join(f"--set hands.casual.{name}=0.5" for name in ("jolt", "eye_mm", "reaction"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Name a log"),
        ("log.csv --draws 5", "'--draws': 5 is not in the range 200<="),
        ("log.csv --seats greedy,random,random,random", "who sat where"),
        (f"log.csv {ALL_SET}", "Nothing is left to fit"),
        ("log.csv --settings {folder}/fitted.toml", "fitted already"),
    ],
)
def test_bad_input_writes_nothing(fitted, paletti, words, cause):
    Path("log.csv").write_text("players,turns\n4,40\n")
    result = paletti.attempt(f"calibrate {words.format(folder=fitted[0])} --out fit")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not Path("fit").exists()


def test_the_example_is_marked_as_simulated():
    log = read_log(EXAMPLE, ["casual"])
    assert (len(log.games), log.is_simulated, log.notes) == (30, True, ())
