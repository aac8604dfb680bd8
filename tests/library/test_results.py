"""The functions that return `Results` do what their commands do."""

import json
import pickle
from pathlib import Path

import pandas as pd
import pytest

import paletti_sim
from paletti_sim import BadInputError, Scenario, open_results
from paletti_sim.store.writing import ClaimedFolder

STUDY = '[[question]]\ntitle = "Fair <b>$x$?"\nkind = "seats"\n'
CALLS = {
    "study study.toml --players 2 --games 30 --margin 20": lambda **more: paletti_sim.study(
        "study.toml", players=2, games=30, margin_percent=20, **more
    ),
    "sensitivity study.toml --points 1 --games 30": lambda **more: paletti_sim.sensitivity(
        Path("study.toml"), points=1, games=30, **more
    ),
    "tournament --players 2 --policies random,greedy --lookahead 2 --lookahead-games 1 --games 3": (
        lambda **more: paletti_sim.tournament(
            Scenario(players=2),
            policies=["random", "greedy"],
            lookahead=[2],
            lookahead_games=1,
            games=3,
            **more,
        )
    ),
    "tune --players 2 --seats random --search-games 2k --name Bold --games 5 --seed 4": (
        lambda **more: paletti_sim.tune(
            Scenario(seats="random"),
            players=2,
            search_games=2000,
            name="Bold",
            games=5,
            seed=4,
            **more,
        )
    ),
    "calibrate log.csv --set lifting=hook --draws 200 --games 5": lambda **more: (
        paletti_sim.calibrate(
            "log.csv", settings=Scenario(lifting="hook"), draws=200, games=5, **more
        )
    ),
}


@pytest.fixture(autouse=True)
def files(paletti):
    Path("study.toml").write_text(STUDY)
    Path("log.csv").write_text("Simulated games\nplayers,turns\n" + "2,30\n" * 40)
    Path("table.toml").write_text("players = 3\n[hands.granny]\njolt = 0.07\n")


@pytest.fixture
def without_figures(monkeypatch):
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {"report.html": ""})


def recorded_command(folder):
    command = json.loads(Path(folder, "manifest.json").read_text())["command"]
    return command.removeprefix("paletti ").replace(" --report", "")


@pytest.mark.usefixtures("without_figures")
@pytest.mark.parametrize("line", CALLS)
def test_a_function_its_folder_and_its_command_give_one_document(paletti, line):
    results = CALLS[line]()
    document = results.to_dict()
    assert results.folder.parent == Path("results")
    assert open_results(results.folder).to_dict() == document
    assert pickle.loads(pickle.dumps(results)).to_dict() == document
    assert paletti.json(recorded_command(results.folder)) == document
    assert paletti.json(line) == document


@pytest.mark.parametrize(
    "scenario",
    [
        lambda: Scenario(),
        lambda: Scenario(
            Scenario(players=3, points=(1, 2, 3)),
            players=2,
            seats=["greedy", ":child"],
            rotate=True,
        ),
        lambda: Scenario("table.toml", seats=":granny", rules="french"),
        lambda: Scenario(hands={"unseated": {"jolt": 0.2}}, policies={"plain": {}}),
    ],
)
def test_a_kept_folder_is_topped_up_by_the_command_that_it_records(paletti, scenario):
    seats = paletti_sim.seat_shares(scenario(), games=20, out="kept")
    assert open_results("kept").to_dict()["seats"][0]["wins"] == seats["wins"][0]
    paletti.text(f"{recorded_command('kept')} --games 25 --out kept")
    pd.testing.assert_frame_equal(
        paletti_sim.load("kept").drop(columns="winning_player"),
        paletti_sim.simulate(scenario(), games=25, weighted=True),
    )
    assert len(paletti_sim.simulate(scenario(), games=10, out="kept")) == 10 * (
        2 if scenario().settings["rotate"] else 1
    )


def test_a_kept_comparison_is_the_commands(paletti):
    vary = {"players": [2, 4], "points": [[1, 2, 3]]}
    frame = paletti_sim.compare(Scenario(), vary=vary, each=True, games=40, out="kept")
    assert set(frame["scenario"]) == {f"players={n}, points=[1,2,3]" for n in (2, 4)}
    opened = open_results("kept").to_dict()
    assert opened["ranking"]
    assert paletti.json(f"{recorded_command('kept')} --out kept") == opened


def test_the_tables_are_those_of_the_report_and_opening_writes_nothing():
    paletti_sim.seat_shares(Scenario(), games=50, out="kept")
    results = open_results("kept")
    assert (results.to_dict()["report"], Path("kept/report.html").exists()) == (None, False)
    assert results.write_report() == Path("kept/report.html") == Path(results.to_dict()["report"])
    assert results.tables.keys() == {path.stem for path in Path("kept/tables").iterdir()}
    written = pd.read_csv("kept/tables/1-seat-shares.csv")
    pd.testing.assert_frame_equal(results.tables["1-seat-shares"], written, check_dtype=False)


@pytest.mark.usefixtures("without_figures")
def test_results_show_their_first_screen_with_a_users_words_as_text():
    results = paletti_sim.study("study.toml", games=30)
    sentence = results.to_dict()["answers"][0]["sentence"]
    assert sentence in " ".join(repr(results).split())
    assert sentence in results._repr_html_()
    assert "Fair &lt;b&gt;$x$?" in results._repr_html_()


def test_an_interrupt_promises_no_games_without_a_folder(monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(ClaimedFolder, "write", interrupt)
    with pytest.raises(KeyboardInterrupt) as stop:
        paletti_sim.simulate(Scenario(), games=5)
    assert not getattr(stop.value, "__notes__", None)


@pytest.mark.usefixtures("without_figures")
def test_an_interrupt_keeps_the_games_and_says_so(monkeypatch):
    write = ClaimedFolder.write

    def write_then_interrupt(*arguments):
        write(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(ClaimedFolder, "write", write_then_interrupt)
        with pytest.raises(KeyboardInterrupt) as stop:
            paletti_sim.study(games=5, out="kept")
    assert "games are saved in kept" in stop.value.__notes__[0]
    assert open_results("kept").to_dict()["partial"]
    assert not paletti_sim.study(games=5, out="kept").to_dict()["partial"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: paletti_sim.study(3), "a file or a Scenario"),
        (lambda: paletti_sim.study(margin=5), "Did you mean 'margin_percent'"),
        (lambda: paletti_sim.study(plugin="mine.py"), "no option 'plugin'"),
        (lambda: paletti_sim.study(games=5, precision=1), "Keep one"),
        (lambda: paletti_sim.study(precision=float("nan")), "precision must be"),
        (lambda: paletti_sim.study(set="lifting=hook"), "set must be a mapping"),
        (lambda: paletti_sim.study(out=""), "out must be"),
        (lambda: paletti_sim.sensitivity(points=0), "points must be"),
        (lambda: paletti_sim.tournament(lookahead=[]), "whole numbers of playouts"),
        (lambda: paletti_sim.tournament("study.toml"), "is a study"),
        (lambda: paletti_sim.tune(rounds=0), "rounds must be"),
        (lambda: paletti_sim.tune(name=3), "name must be text"),
        (lambda: paletti_sim.tune(rotate=True), "no option 'rotate'"),
        (lambda: paletti_sim.calibrate("none.csv"), "There is no file"),
        (lambda: paletti_sim.calibrate("log.csv", draws=1), "draws must be"),
        (lambda: open_results("nowhere"), "not a results folder"),
    ],
)
def test_a_bad_argument_is_named_and_nothing_is_written(call, message):
    with pytest.raises(BadInputError, match=message):
        call()
    assert not Path("results").exists()
