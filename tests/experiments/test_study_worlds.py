"""Which of a study's scenarios are played in worlds, and in which."""

import pytest

from paletti_sim.runner.screening import default_draws
from paletti_sim.scenario.layers import read_layers
from paletti_sim.scorecard.asked import tables_in
from paletti_sim.studies.study_file import read_study
from paletti_sim.studies.study_plan import plan_study

SEATS, CHECK, SENSITIVITY = 'kind = "seats"', 'kind = "check"', 'kind = "sensitivity"'
JUDGED = 'kind = "compare"\nlearned = true\nvary = { upper_supports = [3, 2] }'


@pytest.fixture
def planned(tmp_path, monkeypatch):
    # Screening has its own tests, and here any draws will do.
    monkeypatch.setattr(
        "paletti_sim.runner.screening._remembered", lambda _, __, count, ___: list(range(count))
    )

    def plan(*questions, **options):
        path = tmp_path / "study.toml"
        asked = "".join(f'[[question]]\ntitle = "Well?"\n{each}\n' for each in questions)
        path.write_text(f"players = 2\n{asked}")
        return plan_study(read_study(path, read_layers(path)), [], **options)

    return plan


def worlds_of(plan, place):
    return [plan.scenarios[name].worlds for name in plan.agenda.questions[place].scenario_names]


def of_tables(plan):
    tables = (t for each in plan.agenda.questions for own in tables_in(each).values() for t in own)
    return {plan.scenarios[name].worlds.draws for table in tables for name in table.names}


def test_without_sensitivity_only_the_scorecards_are_in_worlds(planned):
    plan = planned(SEATS, JUDGED, CHECK)
    assert worlds_of(plan, 0) + worlds_of(plan, 1) == [None] * 3
    assert of_tables(plan) == {tuple(default_draws())}


@pytest.mark.parametrize(
    ("more", "count"), [("", 64), ("points = 40\nlearned = true", 64), ("points = 90", 90)]
)
def test_a_file_cannot_change_the_worlds_of_its_scorecards(planned, more, count):
    varied = f"{SEATS}\nvary = {{ blue_radius_mm = [94, 100] }}"
    plan = planned(varied, JUDGED, CHECK, f"{SENSITIVITY}\n{more}")
    assert {each.count for each in worlds_of(plan, 0)} == {count}
    assert "pieces.blue_radius_mm" not in worlds_of(plan, 0)[0].ranges
    assert of_tables(plan) == {tuple(default_draws())}


def test_the_command_plays_everything_in_its_number_of_worlds(planned):
    plan = planned(SEATS, CHECK, asks_sensitivity=True, worlds=12)
    assert plan.agenda.questions[0].kind == "sensitivity"
    assert {each.world_count for each in plan.scenarios.values()} == {12}


def test_equal_scenarios_are_played_once(planned):
    alone, both = planned(CHECK), planned(CHECK, SEATS, 'kind = "course"', SENSITIVITY)
    assert both.scenarios == alone.scenarios


@pytest.mark.parametrize(
    ("question", "is_kept"),
    [
        (SEATS, False),
        ('kind = "ladder"', True),
        ('kind = "tips"', True),
        (f'{SEATS}\nset.seats = "tactician"', True),
        (f"{SEATS}\nset.policies.tactician.whim = 3", True),
        ('kind = "compare"\nvariants = { usual = {}, other = { seats = "greedy" } }', True),
    ],
)
def test_a_question_about_particular_players_keeps_them(planned, question, is_kept):
    worlds = worlds_of(planned(question, SENSITIVITY), 0)
    assert {(bool(w.careful), bool(w.strong), bool(w.ranges)) for w in worlds} == {
        (not is_kept, not is_kept, True)
    }
