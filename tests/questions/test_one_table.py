"""Seats, players and the course of a game, on made-up games with known answers."""

import pytest

from paletti_sim.questions.finding import Case, PlayerAt
from paletti_sim.scenario.building import build_scenario
from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import comparison, found, stored, templates
from tests.made_up import made_up_rows, table
from tests.studying import load_study

MANY = 40_000


def run(folder, kind, scenario, *games, **kinds):
    return found(stored(folder, plan_run(scenario, "plain"), *games, **kinds), kind)


def verdicts(seats):
    """Leave out the cause: in made-up games, a seat that wins more topples less."""
    return [each for each in seats.answer if not each.template.startswith("seats.topples")]


@pytest.mark.parametrize(
    ("shares", "verdict", "told"),
    [
        ([0.2, 0.2, 0.4, 0.2], "Unfair", [("seats.ahead", 3)]),
        ([0.28, 0.1, 0.28, 0.34], "Unfair", [("seats.behind", 2), ("seats.best", 4)]),
        ([0.245, 0.262, 0.247, 0.246], "Fair", [("seats.met", 2)]),
    ],
)
def test_the_seat_that_is_furthest_out_is_named_with_its_side(tmp_path, shares, verdict, told):
    seats = run(tmp_path, "seats", table(), MANY, shares=shares)
    assert seats.verdict == verdict
    assert [(each.template, each.facts["share"].metric.number) for each in verdicts(seats)] == told


@pytest.mark.parametrize(("no_winner", "template"), [(0, "open"), (1, "no_wins")])
def test_more_games_are_wanted_only_if_somebody_wins(tmp_path, no_winner, template):
    seats = run(tmp_path, "seats", table(), 20, no_winner=no_winner)
    assert (seats.verdict, templates(seats.answer)) == ("Undecided", [f"seats.{template}"])
    assert seats.advice.template == f"seats.advice.{template}"
    assert bool(seats.unsettled) == (not no_winner)


def test_the_case_that_decides_the_verdict_is_told_first(tmp_path):
    fair = made_up_rows(MANY, 2, shares=[0.535, 0.465])
    seldom_won = made_up_rows(MANY, 2)
    seldom_won["winner"] = 0
    seldom_won["winner"][:20] = [1, 2] * 10
    plan = comparison(players=[2], challenges=[True, False])
    seats = found(stored(tmp_path, plan, rows=[fair, seldom_won]), "seats")
    assert (seats.verdict, templates(seats.answer)) == (
        "Undecided",
        ["seats.open", "seats.counted"],
    )
    assert seats.answer[0].facts["case"] == Case(list(plan.scenarios)[1])


@pytest.mark.parametrize(
    ("of_three", "counts"), [([0.28, 0.44, 0.28], [3, 4]), ([0.44, 0.28, 0.28], None)]
)
def test_counts_that_favour_the_same_seat_share_one_sentence(tmp_path, of_three, counts):
    rows = [
        made_up_rows(MANY, 3, shares=of_three),
        made_up_rows(MANY, 4, shares=[0.2, 0.4, 0.2, 0.2]),
    ]
    seats = found(stored(tmp_path, comparison(players=[3, 4]), rows=rows), "seats")
    (first,) = seats.highlights
    assert (first, first.facts.get("counts")) == (seats.answer[0], counts)
    assert first.facts["share"].metric.number == 2
    assert len(verdicts(seats)) == (1 if counts else 2)


def test_a_seat_is_set_beside_the_same_seat_with_colours_dealt(tmp_path):
    path = tmp_path / "study.toml"
    path.write_text('players = 2\n[[question]]\ntitle = "?"\nkind = "seats"\nseparate_draft = true')
    rows = [made_up_rows(MANY, 2, shares=[p, 1 - p]) for p in (0.6, 0.67)]
    seats = found(stored(tmp_path / "out", load_study(path, {}), rows=rows), "seats")
    assert seats.details[-1].template == "seats.dealt"
    shares = [each.facts["share"].value for each in (seats.answer[0], seats.details[-1])]
    assert shares == pytest.approx([0.6, 0.67], abs=0.01)


def test_a_seat_is_explained_by_what_falls_to_it_unevenly(tmp_path):
    rows = made_up_rows(MANY, 2, shares=[0.6, 0.4], no_winner=0)
    rows["first_holder"], rows["culprit"] = 1 + (rows["game"] % 4 == 0), 1 + rows["game"] % 2
    _, cause = run(tmp_path, "seats", table(2), rows=[rows]).answer
    assert (cause.template, cause.facts["share"].value) == ("seats.marker.more", 0.75)


@pytest.mark.parametrize(("rotate", "advice"), [(True, "missed"), (False, "rotate")])
def test_a_player_is_followed_through_the_seats(tmp_path, rotate, advice):
    mixed = build_scenario({"players": 2, "seats": "random,greedy", "rotate": rotate})
    rows = made_up_rows(500, 2, rotations=mixed.rotations)
    rows["winner"] = 2 - rows["rotation"]
    players = run(tmp_path, "players", mixed, rows=[rows])
    facts = players.answer[1].facts
    assert (players.verdict, players.advice.template) == ("Uneven", f"players.advice.{advice}")
    assert (facts["best"], facts["most"].value) == (PlayerAt("plain", 2), 1)


@pytest.mark.parametrize(
    ("no_winner", "longer", "missed"), [(0.05, 0, []), (0.2, 0, ["no_winner"]), (0, 9, ["minutes"])]
)
def test_the_course_tells_each_missed_goal_and_no_figure_twice(tmp_path, no_winner, longer, missed):
    rows = made_up_rows(MANY, no_winner=no_winner)
    rows["minutes"] += longer
    course = run(tmp_path, "course", table(), rows=[rows])
    assert templates(course.answer[2:]) == [f"course.missed.{key}" for key in missed]
    assert templates(course.answer[:2]) == ["course.length_careful", "course.height"]
    assert course.advice.template == f"course.advice.{'missed' if missed else 'met'}"
