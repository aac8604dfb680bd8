"""What the commands make of ordinary input, with no option to put them right."""

import json
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.estimate.metrics import Family
from paletti_sim.library.results import findings_of
from paletti_sim.runner.run import Run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.tournament_plan import plan_tournament
from tests.experiments.folders import prose
from tests.studying import load_study

UNLIKE = "--players 2 --seats random:child,tactician"


@pytest.fixture(autouse=True)
def _headlines_for_a_report(monkeypatch):
    def files(findings, _example):
        return {"report.html": " ".join(answer.headline for answer in findings.answers)}

    monkeypatch.setattr("paletti_sim.report.write.report_files", files)


def write_study(kind, more="", name="mine.toml", top=""):
    Path(name).write_text(f'{top}\n[[question]]\ntitle = "Well?"\nkind = "{kind}"\n{more}')
    return Path(name)


def test_studies_that_ask_other_things_of_the_same_games_get_a_folder_each(paletti):
    files = write_study("seats", name="a.toml"), write_study("course", name="b.toml")
    first, second = (paletti.json(f"study {file} --games 10") for file in files)
    assert first["folder"] != second["folder"]
    assert paletti.json(f"report {first['folder']}")["answers"] == first["answers"]
    assert paletti.json("study a.toml --games 20")["folder"] == first["folder"]


@pytest.mark.parametrize("games", [150, 200, 250])
def test_a_report_is_that_of_the_folders_last_command(paletti, games):
    line = "run --players 2 --out out"
    first = paletti.json(f"{line} --games 200 --margin 1 --report")
    last = paletti.json(f"{line} --games {games} --margin 90")
    assert last["verdict"] == "fair" != first["verdict"]
    assert last["sentence"] in Path("out/report.html").read_text(encoding="utf-8")
    assert paletti_sim.open_results("out").to_dict() == last
    report = paletti.json("report out")
    assert (report["answers"][0]["sentence"], report["partial"]) == (last["sentence"], False)
    assert len(paletti_sim.load("out")) == max(games, 200)

    again = paletti.json(f"{line} --games 200 --margin 1")
    assert paletti_sim.open_results("out").to_dict() == again == first


@pytest.mark.parametrize("command", ["run", "compare --vary seat_bonus=0,5", "study mine.toml"])
def test_unlike_players_who_keep_their_seats_say_nothing_of_seat_order(paletti, command):
    write_study("seats")
    found = paletti.json(f"{command} {UNLIKE} --games 150 --out out")
    results = paletti_sim.open_results("out")
    findings = findings_of(results)
    said = " ".join([json.dumps(found), *prose(findings), *(a.question for a in findings.answers)])
    assert "Uneven" in [answer.verdict for answer in findings.answers]
    assert [w for w in ("seat order", "seat gap", "the seats") if w in said.lower()] == []
    assert not found.get("ranking")


@pytest.mark.parametrize(("kind", "more"), [("fix", "vary = { floors = [5, 4] }"), ("ladder", "")])
def test_a_study_rotates_unlike_players_to_ask_about_their_seats(paletti, kind, more):
    plan = load_study(write_study(kind, more), {"players": 2, "seats": ":child,:expert"})
    assert {scenario.rotate for scenario in plan.scenarios.values()} == {True}


@pytest.mark.parametrize(("option", "points"), [("", (10, 5)), ("--margin 30", (15, 15))])
def test_unlike_players_have_a_wider_margin_than_seats(paletti, option, points):
    def margins(rotation):
        folder = paletti.json(f"run {UNLIKE} {rotation} --games 30 {option}")["folder"]
        estimates = Run(StoredGames.open(Path(folder))).estimates
        splits = (estimates.split("run", each) for each in (Family.PLAYER_WINS, Family.SEAT_WINS))
        return tuple(100 * split.gap.metric.margin for split in splits)

    assert margins("--rotate") == pytest.approx(points)
    assert margins("--no-rotate") == pytest.approx((points[0], points[0]))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compare --vary two_player=two-colours,one-colour", "two_player needs 2 players"),
        ("compare --vary players=2,4 --vary neutral=never,all-first", "neutral needs 3 players"),
        ("compare --vary hands.casual.slip=0.01,0.2", "not used with hand_model = reserve"),
        ("study mine.toml", "drag_by_hook needs lifting = hook"),
    ],
)
def test_a_comparison_in_which_nothing_can_apply_is_refused(paletti, line, cause):
    write_study("compare", "vary = { drag_by_hook = [0.2, 0.9] }")
    result = paletti.attempt(f"{line} --games 5 --out out")
    assert (result.exit_code, cause in result.stderr, Path("out").exists()) == (2, True, False)


def test_variants_that_cannot_apply_are_marked_among_those_that_can(paletti):
    found = paletti.json("compare --vary players=3,4 --vary neutral=never,all-first --games 20")
    assert [each["verdict"] == "does not apply" for each in found["comparisons"]] == [False, True]
    assert {row["verdict"] for row in found["comparisons"][1]["differences"]} == {"does not apply"}


@pytest.mark.parametrize(
    "line", ["compare --vary floors=5,3 --vary players=2,3", "study mine.toml"]
)
def test_each_count_of_players_has_its_own_baseline(paletti, line):
    write_study("compare", "vary = { floors = [5, 3], players = [2, 3] }")
    found = paletti.json(f"{line} --games 10 --out out")
    tables = Manifest.read(Path("out")).scenarios
    pairs = [(tables[each["baseline"]], tables[each["scenario"]]) for each in found["comparisons"]]
    assert [(a.players, a.pieces.floors, b.players, b.pieces.floors) for a, b in pairs] == [
        (2, 5, 2, 3),
        (3, 5, 3, 3),
    ]


def test_sensitivity_plans_the_study_that_study_does(paletti, monkeypatch):
    monkeypatch.setattr("paletti_sim.library.commands.execute_plan", lambda plan, *_: plan)
    tried, study = paletti_sim.sensitivity(), paletti_sim.study()
    assert (tried.scenarios, tried.games, tried.weighted) == (study.scenarios, study.games, None)
    first, last = tried.agenda.questions[0], study.agenda.questions[-1]
    assert first.model_copy(update={"title": last.title}) == last


def test_a_tournament_seats_the_learned_player_unless_others_are_named():
    def field(*policies):
        plan = plan_tournament([{"players": 2}], policies)
        return {
            seat.policy for table in plan.scenarios.values() if table.nets for seat in table.seats
        }

    assert {"learned", "tactician"} <= field()
    assert not field("greedy", "random")


def test_a_learned_player_is_changed_under_its_own_name(paletti):
    vary = "--vary policies.learned.without=objecting"
    found = paletti.json(f"compare --players 2 --seats learned {vary} --games 4 --out out")
    policies = [each.policies["learned"] for each in Manifest.read(Path("out")).scenarios.values()]
    assert [each.without.word for each in policies] == ["nothing", "objecting"]
    assert policies[0].weights == policies[1].weights != ""
    assert found["baseline"] == "baseline"
    assert not build_scenario({"seats": "learned", "policies.learned.risk": 2}).nets
