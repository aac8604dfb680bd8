"""How often a cell is misjudged, though its games are looked at again and again."""

import numpy as np
import pytest

from paletti_sim.judge.status import Status
from tests.scorecard.made_up_worlds import CEILING, FIRST, SHAPES, WORLDS, judge, simulate


def seats_of_four(shares):
    return abs(shares - 0.25).max(axis=-1) - 0.025


@pytest.mark.parametrize("cell", ["winner", "seats of 4"])
def test_a_status_is_seldom_opposite_to_most_worlds_and_met_in_is_near(cell):
    runs = [each for shape in SHAPES for each in simulate(cell, shape, 24, seed=2)]
    assert np.mean([each.is_opposite for each in runs]) <= 1 / 40
    assert np.mean([each.error <= 0.1 for each in runs]) > 0.5
    assert {each.status for each in runs} >= {Status.MET, Status.BORDERLINE, Status.MISSED}


def test_noise_is_not_taken_for_seats_that_are_unfair_in_each_world():
    dice, chances = np.random.default_rng(1), np.tile([0.268, 0.244, 0.244, 0.244], (WORLDS, 1))
    runs = [judge(chances, seats_of_four, dice) for _ in range(80)]
    assert np.mean([each.is_opposite for each in runs]) <= 1 / 40


@pytest.mark.parametrize(
    ("shares", "status", "games"),
    [
        ([0.02], Status.MET, FIRST),
        ([0.3], Status.MISSED, FIRST),
        ([0.001, 0.6], Status.BORDERLINE, FIRST),
        ([0.1], Status.OPEN, CEILING),
    ],
)
def test_games_are_spent_only_on_what_they_can_settle(shares, status, games):
    unwon = np.resize(shares, WORLDS)
    chances = np.column_stack([unwon, 1 - unwon])
    dice = np.random.default_rng(1)
    runs = [judge(chances, lambda own: own[..., 0] - 0.1, dice) for _ in range(9)]
    assert np.median([each.games for each in runs]) == games
    assert status in {each.status for each in runs}
