"""Weighted games are unbiased, less noisy, and their intervals cover."""

import numpy as np
import pytest

from tests.stats.simulation import at_most, error_of_mean
from tests.stats.weighting import TABLES, VARIANTS, coverage, excesses, pool, seat_counts

REPEATS = 100


@pytest.mark.parametrize("table", TABLES)
def test_chances_add_up_to_the_real_wins_with_less_noise(table):
    rows = pool(table, 1000 if "Learned" in table else 5000)
    excess = excesses(rows)
    for own in (*excess, excess.sum(axis=0)):
        assert abs(own.mean()) <= error_of_mean(own)
    weighted, real = (np.array(seat_counts(r))[:, 0] for r in (rows, rows[["players", "winner"]]))
    assert (weighted.var(axis=1) < real.var(axis=1)).all()


@pytest.mark.parametrize("table", ["Rulebook, 2 players", "Careless children"])
def test_intervals_cover_in_small_runs_and_in_larger(table):
    pools = [pool(table, 1500, variant) for variant in (None, *VARIANTS)]
    for games in (1, 10, 500):
        for held in coverage(pools, games, REPEATS):
            assert (~held).sum(axis=0).max() <= at_most(0.05, REPEATS)
            assert held.mean() >= 0.9
