"""On the engine's games, intervals cover as often as they claim and are no wider than need be."""

import numpy as np
import pytest

from tests.stats import skewed
from tests.stats.resampling import TABLES, hits, resampled
from tests.stats.simulation import at_most, error_of_mean

REPEATS = 200
GAMES = 400


@pytest.fixture(scope="module", params=TABLES)
def found(request):
    return resampled(request.param, GAMES, REPEATS, pool_games=1000)


def test_each_interval_covers_nineteen_times_in_twenty(found):
    for kind, held in hits(found).items():
        assert (~held).sum(axis=1).max() <= at_most(0.05, REPEATS), kind


@pytest.mark.parametrize("kind", ["Share", "Mean", "Difference"])
def test_intervals_of_a_kind_cover_nineteen_times_in_twenty(found, kind):
    """Pooling the metrics shows a shortfall too small to see in any one of them."""
    covered = hits(found)[kind].mean(axis=0)
    assert covered.mean() >= 0.95 - error_of_mean(covered)


@pytest.mark.parametrize(
    ("kind", "key"),
    [("Share", "seat_1_wins"), ("Share", "changed"), ("Mean", "turns"), ("Difference", "turns")],
)
def test_an_interval_is_as_wide_as_its_estimate_varies(found, kind, key):
    squared_errors = [((e.value - truth) / (e.high - e.low)) ** 2 for e, truth in found[kind][key]]
    # A 95% interval is 3.92 standard errors wide. The skew of squares is undone by a cube root.
    roots = np.cbrt(np.array(squared_errors) * 3.92**2)
    mean_root_of_a_squared_normal = 0.8024
    assert abs(roots.mean() - mean_root_of_a_squared_normal) <= error_of_mean(roots)


@pytest.mark.parametrize("table", skewed.TABLES)
@pytest.mark.parametrize("games", [3, 10])
def test_the_means_of_a_small_run_cover_however_skewed(table, games):
    assert skewed.most_misses(table, games, 1000) <= at_most(0.05, 1000)
