import math

import numpy as np
import pytest
from scipy import stats

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.estimate.intervals import difference_interval
from paletti_sim.estimate.metrics import GAME_METRICS
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.status import Status
from tests.made_up import made_up_rows, with_changes, write_results
from tests.stats.simulation import OneAtATime


def compared(folder, baseline, variant):
    return Estimates(OneAtATime(write_results(folder, {"a": baseline, "b": variant})))


def test_a_scenario_differs_from_itself_by_exactly_zero_within_a_bound(tmp_path):
    rows = made_up_rows(12_000, 3)
    estimates = compared(tmp_path, rows, rows)
    changed = estimates.estimator.changed("a", "b")
    assert (changed.numerator, changed.denominator) == (0, 12_000)
    for row in estimates.differences("a", "b"):
        assert row.estimate.low < row.value == 0 < row.estimate.high
        assert row.status is Status.MET


def test_a_difference_of_means_has_the_paired_t_interval(tmp_path):
    rows = made_up_rows(21_000)
    variant = with_changes(rows, made_up_rows(21_000, seed=1), 0.2)
    estimator = compared(tmp_path, rows, variant).estimator
    before, after = rows["turns"].astype(float), variant["turns"].astype(float)
    turns = estimator.difference("a", "b", "turns")
    usual = stats.ttest_rel(after, before).confidence_interval()
    assert (turns.low, turns.high) == pytest.approx(usual, abs=1e-4)
    saved = 1 - np.var(after - before) / (np.var(after) + np.var(before))
    assert estimator.variance_saved("a", "b", "turns") == pytest.approx(saved)
    assert estimator.changed("a", "b").numerator == (rows["trace"] != variant["trace"]).sum()


def test_the_delta_method_agrees_with_the_jackknife_for_shares_of_decided_games(tmp_path):
    rows = made_up_rows(8000)
    others = made_up_rows(8000, shares=[0.7, 0.1, 0.1, 0.1], no_winner=0.6, seed=1)
    variant = with_changes(rows, others, 0.5)

    def share_without_each_game(rows):
        won, decided = rows["winner"] == 1, rows["winner"] > 0
        return (won.sum() - won) / (decided.sum() - decided)

    left_out = share_without_each_game(variant) - share_without_each_game(rows)
    change = compared(tmp_path, rows, variant).difference("a", "b", "seat_1_wins").estimate
    half_width = 1.96 * math.sqrt(7999 * left_out.var())
    assert change.high - change.value == pytest.approx(half_width, rel=0.01)


@pytest.mark.parametrize(("changed", "is_bound"), [(29, True), (30, False)])
def test_under_thirty_changed_pairs_give_a_bound(tmp_path, changed, is_bound):
    rows = made_up_rows(1000)
    variant = rows.copy()
    variant["turns"][:changed] += 10
    turns = compared(tmp_path, rows, variant).difference("a", "b", "turns").estimate
    assert turns.value == pytest.approx(changed / 100)
    assert turns.low < turns.value < turns.high
    assert is_bound == (turns.low < 0)


@pytest.mark.parametrize(
    ("margins", "verdict"),
    [(0.5, Status.MET), (1, Status.BORDERLINE), (2, Status.MISSED), (-2, Status.MISSED)],
)
def test_a_difference_is_judged_against_its_own_margin(tmp_path, margins, verdict):
    rows = made_up_rows(1000)
    rows["minutes"] += 10
    variant = rows.copy()
    variant["minutes"] += margins * next(m.margin for m in GAME_METRICS if m.key == "minutes")
    assert compared(tmp_path, rows, variant).difference("a", "b", "minutes").status is verdict


@pytest.mark.parametrize("scenarios", [2, 5])
def test_an_interval_allows_for_its_family_in_every_scenario(tmp_path, scenarios):
    rows = {name: made_up_rows(500, seed=seed) for seed, name in enumerate("abcde"[:scenarios])}
    estimator = Estimator(write_results(tmp_path, rows))
    others = sum(not metric.family for metric in estimator.metrics("a").values())
    for key, is_share, family in (("seat_1_wins", True, 4), ("turns", False, others)):
        pair, claims = estimator.pair("a", "b", key), family * scenarios
        expected = difference_interval(pair, is_share=is_share, comparisons=claims)
        assert estimator.difference("a", "b", key) == expected


def test_another_winner_of_the_same_events_is_a_changed_game(tmp_path):
    rows = made_up_rows(400, no_winner=0.3)
    variant = rows.copy()
    variant["winner"][rows["winner"] == 0] = 1
    changed = compared(tmp_path, rows, variant).estimator.changed("a", "b").numerator
    assert changed == np.count_nonzero(rows["winner"] == 0)


def test_seats_are_never_compared_across_player_counts(tmp_path):
    estimates = compared(tmp_path, made_up_rows(99, 2, rotations=2), made_up_rows(99, 3))
    keys = [row.metric.key for row in estimates.differences("a", "b")]
    assert "turns" in keys
    assert [key for key in keys if "seat" in key or "neutral" in key] == []
    assert estimates.estimator.changed("a", "b").ratio == 1


def test_a_variant_that_nobody_wins_has_no_seat_differences(tmp_path):
    estimates = compared(tmp_path, made_up_rows(200), made_up_rows(200, no_winner=1))
    seat = estimates.difference("a", "b", "seat_1_wins")
    assert (seat.estimate, seat.status) == (None, Status.OPEN)
    assert estimates.gap_change("a", "b").estimate is None
    assert estimates.difference("a", "b", "no_winner").status is Status.MISSED


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_handful_of_pairs_decides_nothing(tmp_path, games):
    rows = (made_up_rows(games, no_winner=0, seed=seed) for seed in (0, 1))
    differences = list(compared(tmp_path, *rows).differences("a", "b"))
    assert {row.status for row in differences} == {Status.OPEN}
    for change in filter(None, (row.estimate for row in differences)):
        assert -math.inf < change.low <= change.value <= change.high < math.inf


@pytest.mark.parametrize(
    ("shares", "true_change", "verdict"),
    [
        ([0.25, 0.25, 0.25, 0.25], -0.15, Status.MISSED),
        ([0.10, 0.10, 0.10, 0.70], 0.30, Status.MISSED),
        ([0.20, 0.40, 0.20, 0.20], 0, Status.MET),
    ],
)
def test_the_gap_change_follows_whichever_seat_is_furthest_out(
    tmp_path, shares, true_change, verdict
):
    baseline = made_up_rows(80_000, shares=[0.4, 0.2, 0.2, 0.2])
    variant = made_up_rows(80_000, shares=shares, seed=1)
    gap = compared(tmp_path, baseline, variant).gap_change("a", "b")
    assert gap.value == pytest.approx(true_change, abs=0.012)
    assert gap.estimate.low < gap.value < gap.estimate.high
    assert gap.status is verdict
