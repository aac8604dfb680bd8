"""What variants change, on made-up games with known answers."""

import pytest

from paletti_sim.questions.finding import Case, FloorsOnPillars
from tests.experiments.folders import comparison, find, found, stored, templates
from tests.made_up import made_up_rows, with_changes

MANY = 40_000


def compared(folder, plan, *games, **kinds):
    return found(stored(folder, plan, *games, **kinds), "compare")


@pytest.mark.parametrize(
    ("games", "verdict", "told", "advice"),
    [(MANY, "Hardly matters", "same", "optional"), (10, "Undecided", "open", "open")],
)
def test_unchanged_games_settle_it_only_if_they_are_many(tmp_path, games, verdict, told, advice):
    change = compared(tmp_path, comparison(challenges=[True, False]), games)
    assert (change.verdict, templates(change.answer)) == (verdict, [f"compare.{told}"])
    assert change.advice.template == f"compare.advice.{advice}"
    assert bool(change.unsettled) == (verdict == "Undecided")


@pytest.mark.parametrize("minutes", [5, -5])
def test_a_change_is_told_from_the_baseline_to_the_variant(tmp_path, minutes):
    baseline = made_up_rows(2000)
    baseline["minutes"] += 10
    variant = baseline.copy()
    variant["minutes"] += minutes
    change = compared(tmp_path, comparison(challenges=[True, False]), rows=[baseline, variant])
    assert change.verdict == "Matters"
    assert templates(change.answer) == ["compare.missed", "compare.effect.minutes"]
    facts = change.answer[1].facts
    assert facts["after"].value - facts["before"].value == pytest.approx(minutes)


def test_moving_the_advantage_to_another_seat_matters_though_the_gap_stays(tmp_path):
    baseline = made_up_rows(MANY, 2, shares=[0.6, 0.4], no_winner=0)
    variant = baseline.copy()
    for seat in ("winner", "first_holder"):
        variant[seat] = 3 - baseline[seat]
    plan = comparison(players=[2], challenges=[True, False])
    _, effect = compared(tmp_path, plan, rows=[baseline, variant]).answer
    assert effect.facts["after"].metric.key == "seat_2_wins"


@pytest.mark.parametrize("mending", [1, 2])
def test_the_variant_to_check_is_the_one_that_mends(tmp_path, mending):
    plan = comparison(players=[2], lifting=["hand", "hook", "none"])
    unwon = {0: 0.2, mending: 0.05}
    rows = [made_up_rows(MANY, 2, no_winner=unwon.get(place, 0.6)) for place in range(3)]
    change = compared(tmp_path, plan, rows=rows)
    assert change.rules.scenario == list(plan.scenarios)[mending]
    assert change.advice.template == "compare.advice.promising"


def test_the_baseline_is_kept_if_its_variant_only_harms(tmp_path):
    rows = [made_up_rows(MANY, 2, no_winner=unwon) for unwon in (0.05, 0.3)]
    change = compared(tmp_path, comparison(players=[2], lifting=["hand", "none"]), rows=rows)
    assert change.advice.template == "compare.advice.keep"


def test_what_is_no_rule_is_not_to_be_checked(tmp_path):
    change = compared(tmp_path, comparison(friction=[0.3, 0.4]), MANY)
    assert (change.advice.template, change.rules) == ("compare.advice.no_rule", None)


def test_a_variant_is_judged_only_where_it_applies(tmp_path):
    change = compared(tmp_path, comparison(players=[4, 3], neutral=["per-floor", "never"]), 10)
    verdicts = [pair["verdict"] for pair in change.fields["comparisons"]]
    assert verdicts == ["does not apply", "undecided"]
    assert templates(change.answer) == [
        "compare.within.open",
        "compare.elsewhere.idle",
    ]


@pytest.mark.parametrize("supports", [[3, 2], [2, 3]])
def test_floors_on_two_pillars_are_told_apart_from_games_that_change(tmp_path, supports):
    three, others = made_up_rows(MANY), made_up_rows(MANY, seed=1)
    others["two_pillar_floors"][::4] = 1
    rows = {3: three, 2: with_changes(three, others, 0.2)}
    change = compared(
        tmp_path, comparison(upper_supports=supports), rows=[*map(rows.get, supports)]
    )
    (laid,), (pair,) = change.details, change.fields["comparisons"]
    shares = laid.facts["share"].value, pair["games_changed"] / MANY
    assert shares == pytest.approx((0.05, 0.2), abs=0.015)
    assert any(isinstance(view, FloorsOnPillars) for view in change.views)


@pytest.mark.parametrize(("worse", "better"), [(2, 4), (4, 2)])
def test_the_number_of_players_that_does_worse_is_named(tmp_path, worse, better):
    rows = [made_up_rows(MANY, n, no_winner=0.3 if n == worse else 0.05) for n in (2, 4)]
    verdict, lag = compared(tmp_path, comparison(players=[2, 4]), rows=rows).answer
    assert (verdict.template, lag.template) == ("compare.counts.unlike", "compare.lag.no_winner")
    assert (lag.facts["worse"], lag.facts["better"]) == (worse, better)


@pytest.mark.parametrize(("games", "told"), [(MANY, "alike"), (20, "open")])
def test_numbers_of_players_are_as_good_only_on_many_games(tmp_path, games, told):
    change = compared(tmp_path, comparison(players=[2, 4]), games, no_winner=0.05)
    assert templates(change.answer) == [f"compare.counts.{told}"]


def test_the_seat_that_carries_the_neutral_duty_is_named(tmp_path):
    burdened, spared = made_up_rows(2000, 3), made_up_rows(2000, 3)
    for name in ("neutral_moves", "neutral_moves_2"):
        burdened[name] += 5
    for name in ("neutral_moves", "neutral_moves_1", "neutral_moves_2", "neutral_moves_3"):
        spared[name] = 0
    plan = comparison(players=[3], neutral=["per-floor", "never"])
    (duty,) = compared(tmp_path, plan, rows=[burdened, spared]).details
    assert duty.facts["case"] == Case(next(iter(plan.scenarios)))
    assert duty.facts["share"].metric.number == 2


@pytest.mark.parametrize(
    ("vary", "kinds"),
    [
        ({"players": [2, 3, 4]}, ["rows"]),
        ({"friction": [0.2, 0.3, 0.4], "lifting": ["hand", "none"]}, ["curve"]),
        ({"friction": [0.2, 0.3], "think_s": [5, 9]}, ["heat"]),
        ({"friction": [0.2, 0.3, 0.4], "think_s": [5, 9]}, ["heat", "curve"]),
    ],
)
def test_the_chart_follows_the_design(tmp_path, vary, kinds):
    change, *_ = find(stored(tmp_path, comparison(**vary))).answers
    assert [chart.kind for chart in change.charts] == kinds


def test_a_sweep_is_drawn_in_the_order_of_its_values(tmp_path):
    plan = comparison(friction=[0.4, 0.2, 0.3], players=[2, 4])
    for answer in find(stored(tmp_path, plan)).answers:
        panel = answer.charts[0].panels[0]
        assert (panel.positions, panel.baseline) == ((0.2, 0.3, 0.4), 0.4)


def test_each_square_of_a_heat_map_has_its_own_scenarios_figure(tmp_path):
    plan = comparison(pull_s=[10, 20], think_s=[1, 2, 3])
    rows = [made_up_rows(50) for _ in plan.scenarios]
    for own, scenario in zip(rows, plan.scenarios.values(), strict=True):
        own["minutes"] = scenario.timing.pull_s + scenario.timing.think_s
    panel = find(stored(tmp_path, plan, rows=rows)).answers[0].charts[0].panels[0]
    for line in panel.series:
        expected = [float(line.name) + float(label) for label in panel.labels]
        assert [amount.value for amount in line.amounts] == expected
