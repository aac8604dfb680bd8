import re

import pytest

from paletti_sim.report.numbers import Amount
from paletti_sim.scenario.building import build_scenario
from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import comparison, find, prose, stored
from tests.made_up import made_up_rows, table, with_changes
from tests.studying import load_study

MANY = 40_000


def answers(folder, plan, *games, **kinds):
    return find(stored(folder, plan, *games, **kinds)).answers


def column(answer, slug, heading):
    (found,) = (table for table in answer.tables if table.slug.endswith(slug))
    return [row[found.columns.index(heading)] for row in found.rows]


@pytest.mark.parametrize(
    ("games", "shares", "tag", "words"),
    [
        (MANY, None, "Fair", "is fair"),
        (MANY, [0.2, 0.2, 0.4, 0.2], "Unfair", "unfair: seat 3 wins"),
        (MANY, [0.3, 0.1, 0.3, 0.3], "Unfair", "unfair: seat 2 wins"),
        (3, None, "Undecided", "undecided"),
    ],
)
def test_the_sentence_on_the_seats_follows_the_numbers(tmp_path, games, shares, tag, words):
    seats, _ = answers(tmp_path, plan_run(table(), "plain"), games, shares=shares)
    assert seats.verdict == tag
    assert words in seats.headline


def test_a_gap_is_split_into_turn_order_and_draft(tmp_path):
    path = tmp_path / "study.toml"
    path.write_text('players = 2\n[[question]]\ntitle = "?"\nkind = "seats"\nseparate_draft = true')
    drafted, dealt = (made_up_rows(MANY, 2, shares=[p, 1 - p]) for p in (0.6, 0.67))
    (seats,) = answers(tmp_path / "out", load_study(path, {}), rows=[drafted, dealt])
    share, order, draft = (
        column(seats, "seat-shares", heading)[0].value
        for heading in (
            "Share of decided games (%)",
            "From turn order (percentage points)",
            "From the draft (percentage points)",
        )
    )
    assert (order, draft) == pytest.approx((17, -7), abs=1.5)
    assert order + draft == pytest.approx(share - 50)


def test_a_variant_that_changes_nothing_makes_no_difference_that_matters(tmp_path):
    change, _ = answers(tmp_path, comparison(challenges=[True, False]), MANY)
    assert "no difference that matters" in change.headline
    assert "every pair of games has the same turns and winner" in change.headline


def test_a_few_unchanged_games_leave_a_variant_undecided(tmp_path):
    change, _ = answers(tmp_path, comparison(challenges=[True, False]), 10)
    assert change.verdict == "Undecided"
    assert "undecided" in change.headline


@pytest.mark.parametrize(("minutes", "words"), [(5, "up 5.0"), (-5, "down 5.0")])
def test_a_change_is_told_as_variant_minus_baseline(tmp_path, minutes, words):
    baseline = made_up_rows(2000)
    baseline["minutes"] += 10
    variant = baseline.copy()
    variant["minutes"] += minutes
    change, _ = answers(tmp_path, comparison(challenges=[True, False]), rows=[baseline, variant])
    assert change.verdict == "Matters"
    assert f"minutes a game, {words}" in change.headline


def test_moving_the_advantage_to_another_seat_matters_though_the_gap_stays(tmp_path):
    baseline = made_up_rows(MANY, 2, shares=[0.6, 0.4], no_winner=0)
    variant = baseline.copy()
    for seat in ("winner", "first_holder"):
        variant[seat] = 3 - baseline[seat]
    plan = comparison(players=[2], challenges=[True, False])
    change, _ = answers(tmp_path, plan, rows=[baseline, variant])
    assert re.search(r"[\d.]+% of wins go to seat 1, down", change.headline)
    (chart,) = change.charts
    assert chart.title.endswith("in who wins")
    assert chart.panels[0].title == "Who wins: seat 1"


@pytest.mark.parametrize("supports", [[3, 2], [2, 3]])
def test_floors_on_two_pillars_are_told_apart_from_games_that_change(tmp_path, supports):
    three = made_up_rows(MANY)
    others = made_up_rows(MANY, seed=1)
    others["two_pillar_floors"][::4] = 1
    rows = {3: three, 2: with_changes(three, others, 0.2)}
    plan = comparison(upper_supports=supports)
    change, _ = answers(tmp_path, plan, rows=[rows[count] for count in supports])
    (changed,) = column(change, "two-pillars", "The game changes (% of games)")
    (laid,) = column(change, "two-pillars", "A floor is laid on two (% of games)")
    assert (laid.value, changed.value) == pytest.approx((5, 20), abs=1.5)
    assert f"A floor is laid on two pillars in {laid} of games" in change.reason


def test_the_seat_that_carries_the_neutral_duty_is_named(tmp_path):
    burdened, spared = made_up_rows(2000, 3), made_up_rows(2000, 3)
    for name in ("neutral_moves", "neutral_moves_2"):
        burdened[name] += 5
    for name in ("neutral_moves", "neutral_moves_1", "neutral_moves_2", "neutral_moves_3"):
        spared[name] = 0
    plan = comparison(players=[3], neutral=["per-floor", "never"])
    change, _ = answers(tmp_path, plan, rows=[burdened, spared])
    assert "uneven: seat 2 makes" in change.reason
    assert not column(change, "neutral-duty", "Seat 1 (% of them)")[1].known


def test_a_sweep_is_drawn_as_curves_in_the_order_of_its_values(tmp_path):
    plan = comparison(friction=[0.4, 0.2, 0.3], players=[2, 4])
    change, seats = answers(tmp_path, plan)
    for (chart,) in (change.charts, seats.charts):
        assert (chart.kind, chart.across) == ("curve", "Friction; dotted: baseline")
        assert (chart.panels[0].positions, chart.panels[0].baseline) == ((0.2, 0.3, 0.4), 0.4)
    panels = change.charts[0].panels
    assert [series.name for series in panels[0].series] == ["2 players", "4 players"]
    assert {panel.title: panel.bands for panel in panels[-2:]} == {
        "Seat gap, 2 players": ((0, 5),),
        "Seat gap, 4 players": ((0, 2.5),),
    }


def test_player_counts_are_not_a_sweep(tmp_path):
    change, _ = answers(tmp_path, comparison(players=[2, 3, 4]))
    assert change.charts[0].kind == "rows"


def test_a_rotated_table_follows_each_player_through_the_seats(tmp_path):
    scenario = build_scenario({"players": 2, "seats": "random,greedy", "rotate": True})
    rows = made_up_rows(500, 2, rotations=2)
    rows["winner"] = 2 - rows["rotation"]
    players, seats, _ = answers(tmp_path, plan_run(scenario, "mixed"), rows=[rows])
    assert "player 2 (greedy) wins 100.0%" in players.headline
    assert column(seats, "seat-shares", "Wins") == [500, 500]


@pytest.mark.parametrize(("games", "no_winner"), [(1, 0), (1, 1), (40, 0.1), (300, 1)])
def test_the_built_in_study_reads_well_on_thin_evidence(tmp_path, games, no_winner):
    findings = find(stored(tmp_path, load_study(None, {}), games, no_winner=no_winner))
    assert findings.lead == "Seat order is not yet known with 2, 3 and 4 players."
    assert {answer.advice.trust.confidence for _, answer in findings.cards} == {"open"}
    for text in prose(findings):
        assert not re.search(r"\b(nan|inf|None|1 games)\b|\(\)|\N{EN DASH}|  |\.\.", text), text


def test_the_basis_lists_only_the_hands_in_play_and_owns_up_to_changed_values(tmp_path):
    scenario = build_scenario({"seats": "greedy:child", "friction": 1.5})
    findings = find(stored(tmp_path, plan_run(scenario, "own")))
    (assumptions,) = (table for table in findings.setup.tables if table.slug == "assumptions")
    assert "the pieces are your own in 1 setting" in findings.notice
    assert "not measured" not in findings.notice
    origins = {row[0]: row[assumptions.columns.index("Origin")] for row in assumptions.rows}
    assert origins["pieces.friction"] == "your own"
    assert origins["hands.child.aim_mm"] == "guessed"
    assert "hands.casual.jolt" not in origins


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        (Amount(27.14, 26.2, 28.4, "%"), "27.1% (26.2 to 28.4)"),
        (Amount(31.32, 31.31, 31.33), "31.3 (31.3 to 31.4)"),
        (Amount(0.012, 0.004, 0.02, "points", True), "+0.012 points (+0.004 to +0.020)"),
        (Amount(-0.01, -2, 2, signed=True), "0.0 (\N{MINUS SIGN}2.0 to +2.0)"),
    ],
)
def test_an_interval_never_looks_narrower_than_it_is(amount, text):
    assert str(amount) == text


@pytest.mark.parametrize("rotate", [False, True])
def test_a_mixed_table_that_keeps_its_seats_is_not_blamed_on_seat_order(tmp_path, rotate):
    scenario = build_scenario({"players": 2, "seats": "random,greedy", "rotate": rotate})
    asked = [answer.question for answer in answers(tmp_path, plan_run(scenario, "mixed"))]
    assert asked[:-1] == ["Which player wins?", *["Is seat order fair?"] * rotate]


def test_identical_players_at_a_rotated_table_are_said_to_differ_by_their_neighbours(tmp_path):
    scenario = build_scenario({"seats": "greedy:child,tuned,tuned,tuned", "rotate": True})
    players, *_ = answers(tmp_path, plan_run(scenario, "mixed"))
    assert "rotation keeps who follows whom" in players.reason


def test_a_seat_is_explained_by_what_falls_to_it_unevenly(tmp_path):
    rows = made_up_rows(MANY, 2, shares=[0.6, 0.4], no_winner=0)
    rows["first_holder"], rows["culprit"] = 1 + (rows["game"] % 4 == 0), 1 + rows["game"] % 2
    seats, _ = answers(tmp_path, plan_run(table(2), "plain"), rows=[rows])
    assert "Seat 1 is first onto green, and so to the marker, 75.0%" in seats.reason
    assert "collapses" not in seats.reason
