import numpy as np
import pytest

from paletti_sim.stats.comparison import compare
from paletti_sim.stats.joint import JointShares, Player
from paletti_sim.stats.summary import summarise
from tests.made_up import made_up_rows, with_changes, write_results

A, B, C = map(Player, "abc")


def rotated(games, seed, **kinds):
    return made_up_rows(games, 4, rotations=4, seed=seed, **kinds)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    first = rotated(3000, 1)
    rows = {"a": first, "b": with_changes(first, rotated(3000, 2), 0.2), "c": first}
    return write_results(tmp_path_factory.mktemp("joint"), rows)


def test_one_share_is_that_of_the_summary(results):
    expected = summarise(results, "b").estimate("player_3_wins", 5)
    assert JointShares(results, [A, Player("b", 3)]).share(Player("b", 3), 5) == expected


def test_a_lead_is_the_paired_difference(results):
    expected = compare(results, "a", "b").difference("player_1_wins", 3).change
    lead = JointShares(results, [A, B]).lead(B, A, 3)
    assert (lead.low, lead.high) == pytest.approx((expected.low, expected.high))


def test_the_mean_of_two_copies_is_no_surer_than_one(results):
    joint = JointShares(results, [A, C])
    one, both = joint.weighted([(A, 1)]), joint.weighted([(A, 0.5), (C, 0.5)])
    assert (both.low, both.high) == pytest.approx((one.low, one.high))


def test_copies_differ_by_nothing_within_an_interval_that_has_width(results):
    lead = JointShares(results, [A, C]).lead(A, C)
    assert lead.value == 0
    assert 0 < lead.high < 0.005


def test_a_table_that_nobody_wins_gives_no_estimate(tmp_path):
    rows = {"a": rotated(20, 1), "b": rotated(20, 2, no_winner=1)}
    joint = JointShares(write_results(tmp_path, rows), [A, B])
    assert joint.share(A) is not None
    assert joint.share(B) is None
    assert joint.lead(A, B) is None


class InMemory:
    def __init__(self, rows):
        self.rows = rows

    def blocks(self, name):
        return iter(np.array_split(self.rows[name].reshape(-1, 4), 2))


def test_the_interval_of_a_mean_over_dependent_tables_covers_the_truth():
    """Taken as independent, these tables would get an interval that misses one time in five."""
    runs, misses, widths, values = 400, 0, [], []
    for run in range(runs):
        first = rotated(300, [run, 0])
        rows = {
            name: with_changes(first, rotated(300, [run, number]), 0.1, seed=3 * run + number)
            for number, name in enumerate("abc", 1)
        }
        mean = JointShares(InMemory(rows), [A, B, C]).weighted((each, 1 / 3) for each in (A, B, C))
        misses += not mean.low <= 0.25 <= mean.high
        widths.append(mean.high - mean.low)
        values.append(mean.value)
    assert misses <= 45  # At one in twenty, more come about once in a million.
    assert np.mean(widths) < 1.5 * 2 * 1.96 * np.std(values)
