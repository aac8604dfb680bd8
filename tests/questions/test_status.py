import pytest

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.status import Status, prevailing, status_of, status_within


@pytest.mark.parametrize(
    ("low", "high", "status"),
    [
        (2, 10, Status.MET),
        (10.1, 30, Status.MISSED),
        (9, 11, Status.BORDERLINE),
        (8.9, 11, Status.OPEN),
        (10, 11.1, Status.OPEN),
    ],
)
def test_an_interval_is_judged_against_a_ceiling_or_to_either_side(low, high, status):
    figure = Estimate((low + high) / 2, low, high)
    assert status_of(figure, 10, 4) is status
    assert status_within(figure, 6, 4) is status_within(-figure, -6, 4) is status


def test_nothing_to_count_is_open():
    assert status_of(None, 1, 1) is status_within(None, 0, 1) is Status.OPEN


def test_one_miss_prevails_and_only_all_together_are_met():
    order = [Status.MET, Status.BORDERLINE, Status.OPEN, Status.MISSED]
    assert [prevailing(order[:count]) for count in range(1, 5)] == order
