import math

import numpy as np
import pytest
from scipy import stats

from paletti_sim.estimate.metrics import GAME_METRICS
from paletti_sim.stats.comparison import compare
from paletti_sim.stats.findings import Effect
from tests.made_up import made_up_rows, with_changes, write_results


def comparison_of(folder, baseline, variant):
    return compare(write_results(folder, {"a": baseline, "b": variant}), "a", "b")


def test_a_scenario_differs_from_itself_by_exactly_zero_within_a_bound(tmp_path):
    rows = made_up_rows(12_000, 3)
    comparison = comparison_of(tmp_path, rows, rows)
    assert (comparison.games, comparison.games_changed) == (12_000, 0)
    for difference in comparison.differences():
        assert difference.changed_pairs == 0
        assert difference.change.low < difference.change.value == 0 < difference.change.high
        assert difference.verdict == Effect.NEGLIGIBLE
    assert comparison.gap_change().change.value == 0


def test_a_difference_of_means_has_the_paired_t_interval(tmp_path):
    rows = made_up_rows(21_000)
    variant = with_changes(rows, made_up_rows(21_000, seed=1), 0.2)
    comparison = comparison_of(tmp_path, rows, variant)
    before, after = rows["turns"].astype(float), variant["turns"].astype(float)
    turns = comparison.difference("turns")
    usual = stats.ttest_rel(after, before).confidence_interval()
    assert (turns.change.low, turns.change.high) == pytest.approx(usual, abs=1e-4)
    saved = 1 - np.var(after - before) / (np.var(after) + np.var(before))
    assert turns.variance_saved == pytest.approx(saved)
    assert comparison.games_changed == np.count_nonzero(rows["trace"] != variant["trace"])


def test_the_delta_method_agrees_with_the_jackknife_for_shares_of_decided_games(tmp_path):
    rows = made_up_rows(8000)
    others = made_up_rows(8000, shares=[0.7, 0.1, 0.1, 0.1], no_winner=0.6, seed=1)
    variant = with_changes(rows, others, 0.5)

    def share_without_each_game(rows):
        won, decided = rows["winner"] == 1, rows["winner"] > 0
        return (won.sum() - won) / (decided.sum() - decided)

    left_out = share_without_each_game(variant) - share_without_each_game(rows)
    change = comparison_of(tmp_path, rows, variant).difference("seat_1_wins").change
    half_width = 1.96 * math.sqrt(7999 * left_out.var())
    assert change.high - change.value == pytest.approx(half_width, rel=0.01)


@pytest.mark.parametrize(("changed", "is_bound"), [(29, True), (30, False)])
def test_under_thirty_changed_pairs_give_a_bound(tmp_path, changed, is_bound):
    rows = made_up_rows(1000)
    variant = rows.copy()
    variant["turns"][:changed] += 10
    turns = comparison_of(tmp_path, rows, variant).difference("turns")
    assert turns.change.value == pytest.approx(changed / 100)
    assert turns.change.low < turns.change.value < turns.change.high
    assert is_bound == (turns.change.low < 0)


@pytest.mark.parametrize(
    ("margins", "verdict"),
    [(0.5, Effect.NEGLIGIBLE), (1, Effect.UNDECIDED), (2, Effect.MATTERS), (-2, Effect.MATTERS)],
)
def test_a_difference_is_judged_against_its_own_margin(tmp_path, margins, verdict):
    rows = made_up_rows(1000)
    rows["minutes"] += 10
    variant = rows.copy()
    variant["minutes"] += margins * next(m.margin for m in GAME_METRICS if m.key == "minutes")
    assert comparison_of(tmp_path, rows, variant).difference("minutes").verdict == verdict


def test_intervals_widen_with_the_claims_of_their_table(tmp_path):
    comparison = comparison_of(tmp_path, made_up_rows(500), made_up_rows(500, seed=1))
    alone = comparison.difference("turns").change
    together = comparison.differences(["turns", "minutes"], tables=3)[0].change
    assert together == comparison.difference("turns", claims=6).change
    assert together.low < alone.low < alone.high < together.high


def test_another_winner_of_the_same_events_is_a_changed_game(tmp_path):
    rows = made_up_rows(400, no_winner=0.3)
    variant = rows.copy()
    variant["winner"][rows["winner"] == 0] = 1
    changed = comparison_of(tmp_path, rows, variant).games_changed
    assert changed == np.count_nonzero(rows["winner"] == 0)


def test_seats_are_never_compared_across_player_counts(tmp_path):
    comparison = comparison_of(tmp_path, made_up_rows(99, 2, rotations=2), made_up_rows(99, 3))
    assert "turns" in comparison.metrics
    assert [key for key in comparison.metrics if "seat" in key or "neutral" in key] == []
    assert comparison.gap_change() is None
    assert comparison.share_changed().value == 1


def test_a_variant_that_nobody_wins_has_no_seat_differences(tmp_path):
    comparison = comparison_of(tmp_path, made_up_rows(200), made_up_rows(200, no_winner=1))
    seat = comparison.difference("seat_1_wins")
    assert (seat.variant, seat.change, seat.verdict) == (None, None, Effect.UNDECIDED)
    assert comparison.gap_change().change is None
    assert comparison.difference("no_winner").verdict == Effect.MATTERS


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_handful_of_pairs_decides_nothing(tmp_path, games):
    rows = (made_up_rows(games, no_winner=0, seed=seed) for seed in (0, 1))
    for difference in comparison_of(tmp_path, *rows).differences():
        change = difference.change
        assert -math.inf < change.low <= change.value <= change.high < math.inf
        assert difference.verdict == Effect.UNDECIDED


@pytest.mark.parametrize(
    ("shares", "true_change", "verdict"),
    [
        ([0.25, 0.25, 0.25, 0.25], -0.15, Effect.MATTERS),
        ([0.10, 0.10, 0.10, 0.70], 0.30, Effect.MATTERS),
        ([0.20, 0.40, 0.20, 0.20], 0, Effect.NEGLIGIBLE),
    ],
)
def test_the_gap_change_follows_whichever_seat_is_furthest_out(
    tmp_path, shares, true_change, verdict
):
    baseline = made_up_rows(80_000, shares=[0.4, 0.2, 0.2, 0.2])
    gap = comparison_of(
        tmp_path, baseline, made_up_rows(80_000, shares=shares, seed=1)
    ).gap_change()
    assert gap.change.value == pytest.approx(true_change, abs=0.012)
    assert gap.change.low < gap.change.value < gap.change.high
    assert gap.verdict == verdict
