"""Every branch of the advice, on made-up games whose truth is known."""

import re

import numpy as np
import pytest

from paletti_sim.engine.outcome import NULL
from paletti_sim.report.advice import SETTLED, SURVIVES, Advice, depends, growth, open_for
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.plain_words import name_of, phrase_of, phrases_in
from paletti_sim.stats.intervals import Estimate, binomial_interval
from paletti_sim.studies.command_plans import plan_run
from paletti_sim.studies.study_plan import load_study
from tests.experiments.folders import comparison, find, stored, summary_of
from tests.made_up import made_up_rows, table

MANY = 20_000
READINGS = (
    'players = 2\n[[question]]\ntitle = "?"\nkind = "compare"\n'
    'for_each = { support_rule = ["when-laid", "always"] }\n'
    "variants = { Three = { upper_supports = 3 }, Two = { upper_supports = 2 } }"
)


def games(first=0.5, unwon=0.05, longer=0, count=MANY):
    rows = made_up_rows(count, 2, shares=[first, 1 - first], no_winner=0)
    rows["winner"][np.random.default_rng(1).random(count) < unwon] = NULL
    rows["first_holder"] = rows["winner"]
    rows["minutes"] += longer
    return rows


def cards(folder, plan, *rows):
    return [
        (a.advice.text, str(a.advice.trust)) for a in find(stored(folder, plan, rows=rows)).answers
    ]


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        ({}, {}, "Optional: it hardly matters"),
        ({}, {"longer": 1}, "Optional: it hardly matters"),
        ({"unwon": 0.2}, {"longer": 9}, "Print “no lifting”; expect longer games"),
        ({}, {"longer": 5}, "Print “no lifting” as an option"),
        ({}, {"unwon": 0.2}, "Leave out “no lifting”"),
        ({}, {"first": 0.65}, "Leave out “no lifting”"),
        ({"unwon": 0.2}, {}, "Print “no lifting”"),
        ({"first": 0.65}, {"longer": 5}, "Print “no lifting”"),
        (
            {"first": 0.65},
            {"unwon": 0.2},
            "Print “no lifting”; expect more winnerless games",
        ),
        ({"unwon": 0.2}, {"first": 0.65}, "Print “no lifting”; expect less even seats"),
    ],
)
def test_a_variant_is_judged_by_fairness_and_by_games_without_a_winner(
    tmp_path, before, after, text
):
    plan = comparison(lifting=["hand", "none"])
    plan.scenarios.update(
        {n: build_scenario({"players": 2, "lifting": n[8:]}) for n in plan.scenarios}
    )
    assert cards(tmp_path, plan, games(**before), games(**after))[0] == (text, str(SETTLED))


@pytest.mark.parametrize(
    ("others", "text"),
    [
        (({}, {}), "Print any: it hardly matters"),
        (
            ({"longer": 5}, {"unwon": 0.3}),
            "Keep “2 players, lifting by hand”; drop “2 players, no lifting”",
        ),
        (({"unwon": 0}, {"unwon": 0.3}), "Print “2 players, lifting by hook”"),
    ],
)
def test_of_several_variants_the_weightiest_is_named(tmp_path, others, text):
    plan = comparison(players=[2], lifting=["hand", "hook", "none"])
    assert cards(tmp_path, plan, games(), *(games(**each) for each in others))[0][0] == text


@pytest.mark.parametrize(("longer", "text"), [(0, "It hardly"), (5, "Expect another game")])
def test_what_is_no_rule_is_not_advised_for_print(tmp_path, longer, text):
    plan = comparison(players=[2], friction=[0.3, 0.4])
    assert cards(tmp_path, plan, games(), games(longer=longer))[0][0].startswith(text)


@pytest.mark.parametrize(
    ("longer", "trust"),
    [
        (0, str(SETTLED)),
        (5, "Depends on an unprinted rule: matters with three supports at all times."),
    ],
)
def test_advice_is_for_the_printed_rules_and_another_reading_comes_second(tmp_path, longer, trust):
    (tmp_path / "study.toml").write_text(READINGS)
    rows = [games(), games(), games(), games(longer=longer)]
    (answer,) = find(
        stored(tmp_path / "a", load_study(tmp_path / "study.toml", {}), rows=rows)
    ).answers
    assert (answer.advice.text, str(answer.advice.trust)) == (
        "Optional: it hardly matters",
        trust,
    )
    printed, _, exception = answer.headline.partition("Another reading")
    assert "makes no difference that matters" in printed
    assert ("three supports at all times, “Two” matters" in exception) == bool(longer)


@pytest.mark.parametrize(
    ("truth", "seats", "course"),
    [
        ({}, "Leave the seats: they are fair", "Leave the endings, and expect 25 minutes"),
        (
            {"first": 0.6, "unwon": 0.2},
            "Even out the seats",
            "Add a rule for winnerless games",
        ),
    ],
)
def test_one_table_is_advised_on_its_seats_and_its_endings(tmp_path, truth, seats, course):
    found = cards(tmp_path, plan_run(table(2), "plain"), games(**truth))
    assert found == [(seats, str(SETTLED)), (course, str(SETTLED))]


@pytest.mark.parametrize(
    ("rotate", "winner", "text"),
    [
        (False, None, "No player needs a handicap"),
        (False, 2, "Give player 1 (random with child hands) some help"),
        (True, None, "No player needs a handicap"),
        (True, 2, "Give player 1 (random with child hands) some help"),
    ],
)
def test_a_mixed_table_is_advised_on_its_players(tmp_path, rotate, winner, text):
    mixed = build_scenario({"players": 2, "seats": "random:child,greedy", "rotate": rotate})
    rows = made_up_rows(5_000, 2, rotations=mixed.rotations)
    if winner:
        rows["winner"] = winner - rows["rotation"]
    assert cards(tmp_path, plan_run(mixed, "mixed"), rows)[0][0] == text


@pytest.mark.parametrize(
    "plan", [plan_run(table(2), "a"), comparison(players=[2], lifting=["hand", "none"])]
)
def test_too_few_games_say_how_many_more_would_do(tmp_path, plan):
    folder = stored(tmp_path, plan, rows=[games(count=20)] * len(plan.scenarios))
    for decision in summary_of(folder, "study")["decisions"]:
        assert (decision["advice"], decision["confidence"]) == ("Too few games to tell.", "open")
        assert re.search(r"Open: simulate about [\d,]+0 more games", decision["sentence"])


@pytest.mark.parametrize(("truth", "count"), [(0.5, 100), (0.52, 400), (0.58, 400), (0.7, 30)])
def test_the_games_that_are_advised_usually_settle_it(truth, count):
    def lead(count):
        share = binomial_interval(random.binomial(count, truth) / count, count)
        return Estimate(share.value - 0.5, share.low - 0.5, share.high - 0.5)

    def is_settled(each):
        return each.low > 0.05 or each.high < -0.05 or max(-each.low, each.high) < 0.05

    random = np.random.default_rng(3)
    unsettled = [each for each in map(lead, [count] * 400) if not is_settled(each)]
    factors = [growth([(each, 0.05)]) for each in unsettled]
    assert np.mean([is_settled(lead(int(count * factor))) for factor in factors]) > 0.7
    assert np.median(factors) < 100


def test_advice_is_firm_only_if_every_trial_that_concerns_it_is():
    turns, unknown = depends("skill", "it turns"), open_for(100)
    advice = Advice("Print it", about=frozenset("ab"))
    assert advice.tried([]) == SETTLED
    assert advice.tried([SETTLED, SURVIVES]) == SURVIVES
    assert advice.tried([SURVIVES, unknown]) == unknown
    assert advice.tried([unknown, turns, SURVIVES]) == turns
    assert Advice("Wait", unknown).tried([turns]) == unknown
    near, far = (type(turns)(turns.confidence, about=frozenset(names)) for names in ("a", "ac"))
    assert advice.own_trials([near, far]) == [near]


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
