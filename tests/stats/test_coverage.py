"""Intervals cover the truth on the samples that are hardest for them: small, rare or clustered."""

import numpy as np
import pytest

from paletti_sim.estimate.intervals import difference_interval, mean_interval, share_interval
from paletti_sim.estimate.tally import Tally
from tests.made_up import made_up_rows, table
from tests.stats.simulation import OneAtATime, estimates_maker

REPEATS = 600
# Four standard errors below 95%, so that no seed is needed to pass.
ENOUGH = 0.95 - 4 * (0.95 * 0.05 / REPEATS) ** 0.5


def counts(a, b=1):
    return np.array(np.broadcast_arrays(a, b), dtype=float)


def coverage(interval, truth):
    random = np.random.default_rng(0)
    return np.mean([e.low <= truth <= e.high for e in (interval(random) for _ in range(REPEATS))])


def tallied(a, b=1):
    tally = Tally.empty()
    tally.add(counts(a, b))
    return tally


@pytest.mark.parametrize("units", [3, 30, 1000])
@pytest.mark.parametrize("share", [0.002, 0.25])
@pytest.mark.parametrize("alike", [0, 0.5, 1])
def test_shares_cover_however_alike_the_rotations_are(units, share, alike):
    def interval(random):
        together = 4 * (random.random(units) < share)
        wins = np.where(random.random(units) < alike, together, random.binomial(4, share, units))
        return share_interval(tallied(wins, 4))

    assert coverage(interval, share) > ENOUGH


@pytest.mark.parametrize("units", [1, 3, 30, 1000])
@pytest.mark.parametrize("mean", [0.003, 0.5, 45])
def test_means_of_skewed_counts_cover(units, mean):
    def interval(random):
        return mean_interval(tallied(random.negative_binomial(4, 4 / (4 + mean), units)))

    assert coverage(interval, mean) > ENOUGH


def test_pillars_left_on_the_base_cover_though_a_run_has_seen_no_early_collapse():
    rows = made_up_rows(50).reshape(50, 1)
    estimates_of = estimates_maker({"a": table()}, 50, OneAtATime)

    def interval(random):
        rows["ground_pillars"] = random.choice([2, 3, 4, 20], (50, 1), p=[0.1, 0.79, 0.1, 0.01])
        return estimates_of(a=rows).level("a", "ground_pillars").estimate

    assert coverage(interval, 3.17) > ENOUGH


@pytest.mark.parametrize("units", [20, 300, 3000])
@pytest.mark.parametrize("changed", [0.002, 0.03, 1])
def test_differences_in_shares_of_decided_games_cover(units, changed):
    def interval(random):
        before = random.choice(3, units, p=[0.1, 0.3, 0.6])
        others = random.choice(3, units, p=[0.3, 0.6, 0.1])
        after = np.where(random.random(units) < changed, others, before)
        pair = Tally.empty(2)
        pair.add(counts(before == 1, before > 0), counts(after == 1, after > 0))
        return difference_interval(pair, is_share=True)

    truth = (0.3 + 0.3 * changed) / (0.9 - 0.2 * changed) - 0.3 / 0.9
    assert coverage(interval, truth) > ENOUGH
