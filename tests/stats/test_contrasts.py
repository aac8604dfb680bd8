import numpy as np
import pytest

from paletti_sim.estimate.estimator import Estimator, Term
from tests.made_up import made_up_rows, table, with_changes, write_results
from tests.stats.simulation import OneAtATime, estimates_maker

WINS = "player_1_wins"


def contrast(estimator, **weights):
    return estimator.contrast([Term(name, WINS, weight) for name, weight in weights.items()], 1)


def rotated(games, seed, **kinds):
    return made_up_rows(games, 4, rotations=4, seed=seed, **kinds)


@pytest.fixture(scope="module")
def estimator(tmp_path_factory):
    first = rotated(3000, 1)
    rows = {"a": first, "b": with_changes(first, rotated(3000, 2), 0.2), "c": first}
    return OneAtATime(write_results(tmp_path_factory.mktemp("joint"), rows))


def test_a_lead_is_the_paired_difference(estimator):
    expected = estimator.difference("a", "b", WINS)
    assert vars(contrast(estimator, b=1, a=-1)) == pytest.approx(vars(expected))


def test_the_mean_of_two_copies_is_no_surer_than_one(estimator):
    assert vars(contrast(estimator, a=0.5, c=0.5)) == pytest.approx(vars(contrast(estimator, a=1)))


def test_a_term_that_comes_twice_has_the_sum_of_its_weights(estimator):
    assert estimator.contrast([Term("a", WINS, 0.5)] * 2, 1) == contrast(estimator, a=1)


def test_copies_differ_by_nothing_within_an_interval_that_has_width(estimator):
    lead = contrast(estimator, a=1, c=-1)
    assert lead.value == 0
    assert 0 < lead.high < 0.005


def test_a_table_that_nobody_wins_gives_no_estimate(tmp_path):
    rows = {"a": rotated(20, 1), "b": rotated(20, 2, no_winner=1)}
    estimator = Estimator(write_results(tmp_path, rows))
    assert contrast(estimator, a=1) is not None
    assert contrast(estimator, a=1, b=-1) is None


def test_the_tables_that_a_contrast_is_among_change_nothing_even_if_nobody_wins_one(tmp_path):
    rows = {"a": rotated(200, 1), "b": rotated(200, 2, no_winner=1), "c": rotated(200, 3)}
    estimator = Estimator(write_results(tmp_path, rows))
    terms, among = [Term("c", WINS), Term("a", WINS, -1)], [Term(name, WINS) for name in rows]
    alone = estimator.contrast(terms, 1)
    assert vars(estimator.contrast(terms, 1, among)) == pytest.approx(vars(alone))


def test_the_interval_of_a_mean_over_dependent_tables_covers_the_truth():
    """Taken as independent, these tables would get an interval that misses one time in five."""
    runs, misses, widths, values = 400, 0, [], []
    estimates_of = estimates_maker(dict.fromkeys("abc", table(rotate=True)), 300)
    for run in range(runs):
        first = rotated(300, [run, 0])
        rows = {
            name: with_changes(first, rotated(300, [run, number]), 0.1, seed=3 * run + number)
            for number, name in enumerate("abc", 1)
        }
        estimates = estimates_of(**{name: own.reshape(-1, 4) for name, own in rows.items()})
        mean = contrast(estimates.estimator, a=1 / 3, b=1 / 3, c=1 / 3)
        misses += not mean.low <= 0.25 <= mean.high
        widths.append(mean.high - mean.low)
        values.append(mean.value)
    assert misses <= 45  # At one in twenty, more come about once in a million.
    assert np.mean(widths) < 1.5 * 2 * 1.96 * np.std(values)
