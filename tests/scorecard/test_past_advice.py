"""Questions that once got firm advice which harmed the game."""

import json
import tarfile
from pathlib import Path

import pytest

from paletti_sim import open_results
from paletti_sim.library.results import findings_of
from paletti_sim.report.advice import UNFINISHED
from paletti_sim.report.summary_page import summary_sheet

pytestmark = pytest.mark.usefixtures("quickly")
KID = """
seats = "tactician:child:kid,tactician,tactician,tactician"
players = 4
rotate = true
marker_from = "blue"
points = [1, 2, 3]
[handicaps.kid]
bonus = 3
"""
CHILD = "balance --players 2 --seats tactician:child,tactician --among bonus --max-changes 1"


def harmed(card):
    return {cell["goal"] for cell in card["cells"] if cell["effect"] == "harms"}


def report(paletti, line):
    paletti.json(f"{line} --out asked")
    return paletti.json("report asked")


def all_said(folder="asked"):
    answers = findings_of(open_results(folder)).answers
    return " ".join(f"{a.advice} {a.headline} {a.reason} {a.paragraphs}" for a in answers)


def is_open(found):
    return {each["confidence"] for each in found["decisions"]} == {"open"}


def study(paletti, question, games):
    Path("s.toml").write_text(f'[[question]]\ntitle = "Is the joint book fair?"\n{question}')
    return paletti.json(f"study s.toml --games {games}")


def test_a_win_by_toppling_is_open_at_one_table_and_harms_at_all(paletti):
    found = report(
        paletti, "compare --players 2 --vary first_holder_topples=no-winner,wins --games 2k"
    )
    assert is_open(found)
    assert "paletti check --set first_holder_topples=wins" in found["decisions"][0]["sentence"]
    checked = paletti.json("check --players 2 --set first_holder_topples=wins --games 256")
    assert "toppling" in harmed(checked)
    assert checked["advice"] != "print"


@pytest.mark.parametrize("seats", ["tactician", "tuned"])
def test_one_table_settles_nothing_about_the_seats(paletti, seats):
    found = report(paletti, f"run --players 2 --seats {seats} --games 10k")
    assert (found["answers"][0]["verdict"], is_open(found)) == ("Unfair", True)


@pytest.mark.parametrize("more", ["", "--set marker_ties=builder"])
def test_a_childs_handicap_that_gives_one_seat_the_game_is_not_advised(paletti, more):
    Path("kid.toml").write_text(KID)
    found = paletti.json(f"check kid.toml {more} --games 1024 --out asked")
    assert ("same_game" if more else "seats") in harmed(found)
    assert found["advice"] != "print"
    assert "no cost" not in all_said().lower()


def test_ties_to_the_builder_make_another_game(paletti):
    found = paletti.json("compare --players 3 --vary marker_ties=holder,builder --games 1000")
    assert "same_game" in harmed(found["scorecards"][0])


def test_a_search_names_what_its_fix_costs(paletti):
    found = report(paletti, f"{CHILD} --games 600")
    assert is_open(found)
    assert "no cost" not in all_said().lower()
    best = open_results("asked").to_dict()["best"]
    assert "unwon" in {cost["kind"] for cost in best["costs"]}


def test_a_table_that_may_be_fair_already_gets_no_firm_fix(paletti):
    line = "--seats saboteur,tactician --margin 26 --among bonus --max-changes 1 --games 1000"
    assert is_open(report(paletti, f"balance --players 2 {line} --seed 2"))
    assert open_results("asked").to_dict()["best"]["changes"] == {}


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        (
            "--set floor_overhang=false --vary neutral=per-floor,each-turn",
            "check --set floor_overhang=false --set neutral=each-turn",
        ),
        ("--vary rules=rulebook,french", "check --set rules=rulebook --set floor_overhang=true"),
    ],
)
def test_the_check_that_a_card_asks_for_is_of_the_same_change(paletti, options, hint):
    found = report(paletti, f"compare --players 3 --games 50 {options}")
    assert hint in found["decisions"][0]["sentence"]


def test_that_check_keeps_the_authors_goals(paletti):
    asked = '[[question]]\ntitle = "Low?"\nkind = "compare"\nvary.floors = [5, 3]'
    Path("s.toml").write_text(f'goals = ["minutes<=15"]\nignore = ["flow"]\n{asked}')
    sentence = paletti.json("study s.toml --games 50")["decisions"][0]["sentence"]
    assert "pieces.floors=3 --goal 'minutes<=15' --ignore flow" in sentence


def test_a_search_with_nothing_to_try_says_why(paletti):
    result = paletti.attempt(f"{CHILD} --set win_rule=last-builder --games 600")
    assert result.exit_code == 2
    assert "bonus does nothing under win_rule = last-builder" in result.stderr


def test_a_handicap_that_evens_a_table_is_said_to_work(paletti):
    line = "--seats tactician,tactician::kid --rotate --set handicaps.kid.unchallenged=true"
    found = report(paletti, f"run --players 2 {line} --games 1000")
    cells = (cell for card in found["scorecards"] for cell in card["cells"])
    assert {cell["status"] for cell in cells if cell["goal"] == "players"} == {"met"}
    assert "no further help" in found["decisions"][0]["advice"]


def test_a_stopped_run_is_open_and_asks_only_to_be_finished(paletti):
    line = "compare --players 3 --vary rules=rulebook,french --games 12k --out asked"
    finished = report(paletti, line.removesuffix(" --out asked"))
    assert UNFINISHED.text not in {each["advice"] for each in finished["decisions"]}
    max(Path("asked/games").iterdir()).unlink()
    stopped, text = paletti.json("report asked"), paletti.text("report asked")
    assert {each["advice"] for each in stopped["decisions"]} == {UNFINISHED.text}
    assert is_open(stopped)
    assert "paletti compare --players 3" in text
    assert ".parquet" not in text
    assert "more games" not in text


def test_a_ladder_is_advised_on_its_seats(paletti):
    found = study(paletti, 'kind = "ladder"\nset = { players = 2 }', 600)
    assert {cell["goal"] for cell in found["scorecards"][0]["cells"]} == {"seats"}


def test_doing_without_objections_harms_the_flow_of_players_who_then_stall(paletti):
    """Today's learned players do not, so these have the weights of 0.2."""
    with tarfile.open(Path(__file__).parents[1] / "released/d5a3752/learned.tar.xz") as archive:
        archive.extractall(filter="data")
    (weights,) = Path("folder/weights").iterdir()
    early = f'policies.early = {{ based_on = "learned", weights = "{weights.as_posix()}" }}'
    table = f'set = {{ seats = "early", players = 3, {early} }}'
    found = study(paletti, f'kind = "compare"\n{table}\nvary.challenges = [true, false]', 3000)
    assert "flow" in harmed(found["scorecards"][0])


def test_one_colour_each_is_a_trade(paletti):
    found = paletti.json("check --players 2 --set two_player=one-colour --games 1024")
    assert found["advice"] == "trade"
    assert "same_game" in harmed(found)


def test_a_marker_that_decides_nothing_moves_no_cell(paletti):
    found = report(
        paletti, "compare --games 1000 --set win_rule=most-points --vary marker_from=green,red"
    )
    assert {cell["effect"] for cell in found["scorecards"][0]["cells"]} == {"none"}
    assert found["answers"][0]["verdict"] == "Hardly matters"


def test_other_hands_get_figures_and_no_advice(paletti):
    found = report(paletti, "compare --vary hands.casual.jolt=0.035,0.08 --games 500")
    assert found["answers"][0]["verdict"] == "Matters"
    assert found["decisions"][0]["advice"].startswith("No rule is varied")


def test_a_childs_page_names_the_players_and_a_rule_that_can_be_played(paletti):
    found = paletti.json(f"{CHILD} --games 300 --out asked")
    (answer,) = findings_of(open_results("asked")).answers
    assert answer.charts[0].panels[0].labels == ("Player 1 (child)", "Player 2 (adult)")
    assert "must still build to take the marker" in json.dumps(found["candidates"])


def test_a_summary_page_is_headed_by_its_study_and_a_chart_by_its_question(paletti):
    asked = '[[question]]\ntitle = "{}?"\nkind = "compare"\nvary.{}\n'
    questions = asked.format("Two", "upper_supports = [3, 2]") + asked.format(
        "Low", "floors = [5, 3]"
    )
    Path("s.toml").write_text(f'title = "Ours"\n{questions}')
    paletti.json("study s.toml --games 200 --out asked")
    findings = findings_of(open_results("asked"))
    lines = sorted(summary_sheet(findings)[0].figure.texts, key=lambda t: -t.get_position()[1])
    written = " ".join(line.get_text() for line in lines)
    places = [written.index(each) for each in ("Ours", "Two?", findings.front.title, "Low?")]
    assert places == sorted(places)


def test_the_sentence_under_a_card_has_the_cards_status(paletti):
    line = "run --players 2 --seats tactician:child,tactician --rotate --games 1000"
    report(paletti, line)
    seats = findings_of(open_results("asked")).answers[1]
    assert "no change" in seats.advice.text
    assert seats.verdict == "Fair"
