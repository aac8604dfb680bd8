"""The cards of `run` and `compare`, on made-up games whose truth is known."""

import re

import numpy as np
import pytest

from paletti_sim.engine.outcome import NULL
from paletti_sim.report.plain_words import name_of, phrase_of, phrases_in
from paletti_sim.report.sections.scorecard.cards import NO_RULE
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import comparison, find, stored, summary_of
from tests.made_up import made_up_rows, table

MANY = 20_000


def games(first=0.5, unwon=0.05, longer=0, count=MANY):
    rows = made_up_rows(count, 2, shares=[first, 1 - first], no_winner=0)
    rows["winner"][np.random.default_rng(1).random(count) < unwon] = NULL
    rows["first_holder"] = rows["last_builder"] = rows["winner"]
    rows["culprit"] = np.where(rows["culprit"] == NULL, NULL, rows["winner"] % 2 + 1)
    rows["minutes"] += longer
    return rows


def cards(folder, plan, *rows):
    """Their texts, less the tables that they name. None is firm, as none has all the tables."""
    found = [answer.advice for answer in find(stored(folder, plan, rows=rows)).answers]
    assert {advice.trust.confidence for advice in found} == {"open"}
    return [advice.text.partition(" (")[0] for advice in found]


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        ({}, {}, "It changes nothing"),
        ({}, {"longer": 1}, "It neither helps nor harms"),
        ({"unwon": 0.2}, {"longer": 9}, "More games with a winner, but too great a length"),
        ({}, {"unwon": 0.2}, "Fewer games with a winner"),
        ({}, {"first": 0.65}, "Less fair seats"),
        ({"unwon": 0.2}, {}, "More games with a winner"),
        ({"first": 0.65}, {"longer": 3}, "Fairer seats"),
        ({"first": 0.65}, {"unwon": 0.2}, "Fairer seats, but fewer games with a winner"),
        ({"unwon": 0.2}, {"first": 0.65}, "More games with a winner, but less fair seats"),
    ],
)
def test_a_variant_is_told_by_what_it_mends_and_harms(tmp_path, before, after, text):
    plan = comparison(players=[2], lifting=["hand", "none"])
    assert cards(tmp_path, plan, games(**before), games(**after))[0] == text


@pytest.mark.parametrize(
    ("others", "named"), [(({}, {"unwon": 0.4}), "hook"), (({"unwon": 0.4}, {}), "none")]
)
def test_of_several_variants_the_one_that_mends_is_named(tmp_path, others, named):
    plan = comparison(players=[2], lifting=["hand", "hook", "none"])
    rows = [games(unwon=0.2), *(games(**each) for each in others)]
    advice = find(stored(tmp_path, plan, rows=rows)).answers[0].advice
    assert advice.text.startswith("More games with a winner (")
    assert f"--set lifting={named}" in str(advice.trust)


def test_what_is_no_rule_gets_no_advice(tmp_path):
    plan = comparison(players=[2], friction=[0.3, 0.4])
    assert cards(tmp_path, plan, games(unwon=0.2), games())[0] == NO_RULE.text


@pytest.mark.parametrize(
    ("truth", "seats", "course"),
    [
        ({}, "It meets “seats”", "It meets “winner”"),
        ({"first": 0.6, "unwon": 0.2}, "It misses “seats”", "It misses “winner”"),
    ],
)
def test_one_table_is_judged_on_its_seats_and_its_endings(tmp_path, truth, seats, course):
    of_seats, of_course = cards(tmp_path, plan_run(table(2), "plain"), games(**truth))
    assert (of_seats, of_course[: len(course)]) == (seats, course)


@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize(
    ("winner", "text"), [(None, "It meets “players”"), (2, "It misses “players”")]
)
def test_a_mixed_table_is_judged_on_its_players(tmp_path, rotate, winner, text):
    mixed = build_scenario({"players": 2, "seats": "random:child,greedy", "rotate": rotate})
    rows = made_up_rows(5_000, 2, rotations=mixed.rotations)
    if winner:
        rows["winner"] = winner - rows["rotation"]
    assert cards(tmp_path, plan_run(mixed, "mixed"), rows)[0] == text


@pytest.mark.parametrize(
    "plan", [plan_run(table(2), "a"), comparison(players=[2], lifting=["hand", "none"])]
)
def test_too_few_games_give_no_advice(tmp_path, plan):
    folder = stored(tmp_path, plan, rows=[games(count=20)] * len(plan.scenarios))
    for decision in summary_of(folder, "study")["decisions"]:
        assert (decision["advice"], decision["confidence"]) == ("Too few games to tell.", "open")
        assert "run paletti check" in decision["sentence"]


def test_every_setting_has_plain_words_and_each_choice_its_own():
    for setting in list_settings():
        phrases = [phrase_of(setting.key, choice) for choice in setting.choices or ()]
        assert len(set(phrases)) == len(phrases)
        assert not re.search(r"[_=.]", " ".join([name_of(setting.key), *phrases])), setting.key


def test_labels_are_rounded_or_cut_short_and_a_users_own_are_left():
    long = "seats=[greedy:child,tactician,tactician,tuned]"
    labels = ["friction=0.333333, players=2", "friction=0.333366", "think_s=1.23456", "a=b", long]
    assert phrases_in(labels) == (
        {
            "friction=0.333333": "friction 0.3333",
            "friction=0.333366": "friction 0.3334",
            "players=2": "2 players",
            "think_s=1.23456": "think time 1.23 s",
            long: "line-up 1",
        },
        ["Line-up 1: greedy:child, tactician, tactician, tuned players."],
    )
