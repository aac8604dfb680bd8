import json
import shutil
import tarfile
import tomllib
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from paletti_sim import Scenario, open_results, simulate
from paletti_sim.cli import main
from paletti_sim.playtests.columns import TEMPLATE
from paletti_sim.playtests.log import read_log
from paletti_sim.report.replay.example import typical_example
from paletti_sim.runner.run import PlayingRun, Run
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.answers import Answers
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


def found_in(folder):
    return [each.result for each in Answers(Run(StoredGames.open(Path(folder))))]


def templates(statements):
    return [each.template for each in statements]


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
    story = typical_example(StoredGames.open(fitted[0]), str).story
    assert story.sides[0].name == "4 players, casual, fitted"


def test_the_check_is_only_as_strong_as_the_commonest_hands(fitted):
    check = found_in(fitted[0])[1]
    assert (check.verdict, check.trust[0], check.trust[1].facts["games"]) == (
        "Barely tested",
        "open",
        3,
    )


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
    fit = found_in("fit")[0]
    told = templates(fit.details)
    assert [name for name in told if ".note." in name] == [
        "calibration.note.aborts",
        "calibration.note.top_floor",
    ]
    assert "calibration.use" in told


@pytest.mark.usefixtures("without_report")
@pytest.mark.parametrize(
    ("minutes", "way"), [(50, "up.pace"), (11, "down.pace"), (28, "perhaps.up")]
)
def test_the_answer_leads_with_what_the_log_changed(paletti, minutes, way):
    Path("log.csv").write_text("players,minutes,turns\n" + f"4,{minutes},40\n" * 3)
    pace = paletti.json(f"calibrate log.csv {QUICK} --out fit")["parameters"]["pace"]["written"]
    change, *_, games = found_in("fit")[0].answer
    assert change.template == f"calibration.{way}"
    assert change.facts["by"] == pytest.approx(abs(pace - 1), abs=0.006)
    stored = pd.read_parquet("fit/games").groupby("scenario", observed=True).minutes.mean()
    assert [
        games.facts["said"][0].facts[name].value for name in ("old_minutes", "minutes")
    ] == pytest.approx([stored[f"4 players, casual, {when}"] for when in ("assumed", "fitted")])


@pytest.mark.parametrize("name", ["report.md", "report.html"])
def test_the_page_says_what_its_ranges_and_games_are(fitted, name):
    page = (fitted[0] / name).read_text(encoding="utf-8")
    assert "95% posterior interval" in page
    assert "we also simulated games under the old guesses." in page
    assert "other values than" not in page


@pytest.mark.parametrize("release", ["9ad5123", "4a88391"])
def test_a_released_folder_gives_its_fit_and_takes_no_more_games(paletti, release):
    archive = Path(__file__).parents[1] / "released" / release / "calibrate.tar.xz"
    with tarfile.open(archive) as files:
        files.extractall(filter="data")
    then = json.loads(Path("expected.json").read_text())["finished"]
    refused = paletti.attempt("calibrate log.csv --draws 200 --games 60 --out folder")
    assert (refused.exit_code, "method" in refused.stderr) == (2, True)
    now = open_results("folder").to_dict()
    assert now["parameters"] == {key: pytest.approx(own) for key, own in then["parameters"].items()}
    tables = [each["predicted"] for each in now["checks"] if each["players"]]
    assert tables == pytest.approx(
        [each["predicted"] for each in then["checks"] if each["players"]]
    )


@pytest.mark.usefixtures("again")
def test_opening_a_folder_needs_only_its_findings(fitted):
    for steps in Path("fit/ledger").glob("table-*"):
        shutil.rmtree(steps)
    document = open_results("fit").to_dict()
    assert (document["parameters"], document["partial"]) == (fitted[1]["parameters"], False)


def test_a_logged_mark_among_the_predictions_is_the_average_at_its_table(fitted):
    panels = find(StoredGames.open(fitted[0])).answers[1].charts[0].panels
    assert len({panel.labels for panel in panels}) == 1
    (minutes,) = (panel for panel in panels if panel.title == "Minutes")
    _, logged = minutes.series
    known = [amount.value for amount in logged.amounts if amount.known]
    assert known == pytest.approx([(31 + 22) / 2, 12])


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
    for entry in ("findings.json", "table-2/step-001.json"):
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
    paletti.text(f"calibrate log.csv {QUICK} --out fit")
    fit, check = found_in("fit")
    assert (fit.verdict, check.verdict) == ("Not to be trusted", "Not reproduced")
    assert fit.answer[0].template == "calibration.misfit"
    worst = check.answer[1]
    assert (worst.template, worst.facts["logged"].estimate) == ("prediction.miss.turns", 300)
    assert not tomllib.loads(Path("fit/fitted.toml").read_text())["calibration"]["reproduced"]


@pytest.mark.usefixtures("without_report")
def test_an_uninformative_log_is_named_as_such(paletti):
    Path("log.csv").write_text("players,ending\n4,collapse\n")
    found = paletti.json("calibrate log.csv --draws 500 --games 100 --set hand_model=constant")
    assert templates(found_in(found["folder"])[0].answer) == ["calibration.too_little"]
    assert not found["parameters"]["hands.casual.slip"]["informed"]
    (file,) = Path("results").glob("*/fitted.toml")
    assert Scenario(file) == Scenario(hand_model="constant")


@pytest.mark.usefixtures("without_report")
def test_a_pace_beyond_the_prior_presses_on_its_edge(paletti):
    Path("log.csv").write_text("players,minutes,turns\n" + "4,180,40\n" * 4)
    assert paletti.json(f"calibrate log.csv {QUICK}")["parameters"]["pace"]["edge"] == "upper"


def test_the_template_is_printed_or_written_but_never_over_a_file(paletti):
    assert paletti.text("calibrate --template") == TEMPLATE
    paletti.text("calibrate --template games.csv")
    assert Path("games.csv").read_text(encoding="utf-8") == TEMPLATE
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


@pytest.mark.parametrize("names_culprits", [True, False])
def test_a_child_among_adults_is_fitted_and_leads_the_page(paletti, names_culprits):
    table = {"players": 2, "seats": "tactician:casual,tactician:child", "rotate": False}
    shaky = Scenario(**table, hands={"child": {"jolt": 0.4, "reaction": 0.2}})
    games = simulate(shaky, games=40, seed=1, progress=False).assign(hands="adult, child")
    columns = ["players", "turns", "top_floor", "ending", "hands", *["culprit"] * names_culprits]
    games[columns].to_csv("log.csv", index=False)
    document = json.loads(
        paletti.text("calibrate log.csv --draws 600 --games 200 --out fit --json")
    )
    said = found_in("fit")[0].answer
    assert ("calibration.no_culprit" in templates(said)) != names_culprits
    assert any(each["figure"] == "culprit" for each in document["checks"]) == names_culprits
    if names_culprits:
        assert document["reproduced"]
        assert document["parameters"]["hands.child.jolt"]["median"] > 0.15
        assert said[0].facts["who"].facts["hands"] == "child"
        assert {each["hands"] for each in document["seats"]} == {"casual, child"}
