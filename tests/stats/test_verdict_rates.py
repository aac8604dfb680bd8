"""Verdicts on made-up games whose bias is known: exactly on the margin, or well beyond it."""

from collections import Counter

import numpy as np
import pytest

from paletti_sim.estimate.intervals import share_interval
from paletti_sim.judge.status import Status
from paletti_sim.scenario.runs import LOOKS
from tests.made_up import made_up_rows, table
from tests.stats.simulation import OneAtATime, at_most, covers, error_of_mean, estimates_maker

WRONG_VERDICTS = 0.025
# A wide margin lets a few hundred games reach either verdict.
MARGIN_PERCENT = 40
GAMES = 400


def with_winners(rows, winners):
    rows = rows.copy()
    rows["winner"] = winners
    return rows


def draw_winners(random, shares, shape, no_winner=0.1):
    chances = [no_winner, *((1 - no_winner) * share for share in shares)]
    return random.choice(len(chances), shape, p=chances)


def runs(shares, repeats, *, rotate=False, games=GAMES):
    """In half of the game indices of a rotated table, every rotation has the same winner."""
    scenario, random = table(len(shares), rotate=rotate), np.random.default_rng(0)
    rows = made_up_rows(games, len(shares), rotations=scenario.rotations).reshape(games, -1)
    estimates_of = estimates_maker({"a": scenario}, games, margin_percent=MARGIN_PERCENT)
    for _ in range(repeats):
        winners = draw_winners(random, shares, rows.shape)
        winners = np.where(random.random((games, 1)) < 0.5, winners[:, :1], winners)
        yield estimates_of(a=with_winners(rows, winners))


def comparisons(handed_over, repeats):
    """Two even seats, and a variant in which seat 1 gains this share of the decided games."""
    rows, random = made_up_rows(GAMES, 2).reshape(GAMES, 1), np.random.default_rng(0)
    scenarios = {"a": table(2), "b": table(2)}
    estimates_of = estimates_maker(scenarios, GAMES, OneAtATime, margin_percent=MARGIN_PERCENT)
    for _ in range(repeats):
        before = draw_winners(random, [0.5, 0.5], rows.shape)
        after = np.where((before == 2) & (random.random(rows.shape) < 2 * handed_over), 1, before)
        yield estimates_of(a=with_winners(rows, before), b=with_winners(rows, after))


def test_two_seats_on_the_margin_get_each_verdict_nearly_one_time_in_forty():
    """A verdict depends only on the count of wins, so a million runs need few tallies."""
    repeats, rows = 1_000_000, made_up_rows(GAMES, 2).reshape(GAMES, 1)
    estimates_of = estimates_maker({"a": table(2)}, GAMES, margin_percent=MARGIN_PERCENT)
    verdicts, wins = Counter(), np.random.default_rng(0).binomial(GAMES, 0.7, repeats)
    for won, times in zip(*np.unique(wins, return_counts=True), strict=True):
        winners = np.where(np.arange(GAMES) < won, 1, 2)[:, None]
        verdicts[estimates_of(a=with_winners(rows, winners)).split("a").status] += times
    for verdict in (Status.MET, Status.MISSED):
        # Whole counts of wins keep an exact test somewhat under its limit.
        assert WRONG_VERDICTS / 2 * repeats < verdicts[verdict] <= at_most(WRONG_VERDICTS, repeats)


@pytest.mark.parametrize(
    ("shares", "rotate"),
    [
        pytest.param([0.35, 0.15, 0.35, 0.15], False, id="every seat, the likeliest to be unfair"),
        pytest.param([0.35, 0.15, 0.35, 0.15], True, id="every seat, rotated"),
        pytest.param([0.4, 0.2, 0.4], True, id="one seat, rotated, the likeliest to be fair"),
    ],
)
def test_seats_on_the_margin_get_neither_verdict_more_than_one_time_in_forty(shares, rotate):
    repeats = 600
    verdicts = Counter(run.split("a").status for run in runs(shares, repeats, rotate=rotate))
    assert verdicts[Status.MET] <= at_most(WRONG_VERDICTS, repeats)
    assert verdicts[Status.MISSED] <= at_most(WRONG_VERDICTS, repeats)


def test_a_difference_on_the_margin_gets_neither_verdict_more_than_one_time_in_forty():
    repeats, verdicts = 400, Counter()
    for comparison in comparisons(0.2, repeats):
        verdicts["seat", comparison.difference("a", "b", "seat_1_wins").status] += 1
        verdicts["gap", comparison.gap_change("a", "b").status] += 1
    for (_, verdict), times in verdicts.items():
        assert verdict in (Status.OPEN, Status.BORDERLINE) or times <= at_most(
            WRONG_VERDICTS, repeats
        )


def test_a_run_that_stops_at_its_first_verdict_gets_neither_more_than_one_time_in_forty():
    """Two seats are on the margin. A status depends only on the counts, so each is judged once."""
    repeats, random = 20_000, np.random.default_rng(0)
    sizes = 100 * np.arange(1, LOOKS + 1)
    wins = random.binomial(100, 0.7, (repeats, LOOKS)).cumsum(axis=1)
    verdicts = np.full(repeats, "", dtype=object)
    for games, won in zip(sizes.tolist(), wins.T, strict=True):
        rows = made_up_rows(games, 2).reshape(games, 1)
        estimates_of = estimates_maker(
            {"a": table(2)}, games, ceilings={"a": sizes[-1]}, margin_percent=MARGIN_PERCENT
        )
        for count in np.unique(won):
            winners = np.where(np.arange(games) < count, 1, 2)[:, None]
            status = estimates_of(a=with_winners(rows, winners)).split("a").status
            if status in (Status.MET, Status.MISSED):
                verdicts[(won == count) & (verdicts == "")] = status
    for status in (Status.MET, Status.MISSED):
        assert 0 < np.count_nonzero(verdicts == status) <= at_most(WRONG_VERDICTS, repeats)


def assert_found(estimates, size):
    values = [estimate.value for estimate in estimates]
    assert abs(np.mean(values) - size) <= error_of_mean(values)
    assert sum(not covers(e, size) for e in estimates) <= at_most(0.05, len(estimates))


@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize("bias", [0.18, -0.18])
def test_a_bias_planted_in_a_seat_is_found_there_at_its_size(bias, rotate):
    shares = 0.25 + bias * np.array([-1, -1, 3, -1]) / 3
    splits = [run.split("a") for run in runs(shares, 50, rotate=rotate, games=3000)]
    for seat, share in enumerate(shares):
        assert_found([split.shares[seat].estimate for split in splits], share)
    assert_found([split.gap.estimate for split in splits], abs(bias))
    assert {split.status for split in splits} == {Status.MISSED}


def test_a_bias_planted_in_a_variant_is_found_at_its_size():
    found = list(comparisons(0.3, 100))
    assert_found(
        [comparison.difference("a", "b", "seat_1_wins").estimate for comparison in found], 0.3
    )
    assert_found(
        [comparison.difference("a", "b", "seat_2_wins").estimate for comparison in found], -0.3
    )
    assert_found(
        [share_interval(comparison.estimator.changed("a", "b")) for comparison in found], 0.3 * 0.9
    )
    # A gap of zero can only be overestimated, so the change has bounds but is not unbiased.
    gaps = [comparison.gap_change("a", "b").estimate for comparison in found]
    assert sum(not covers(gap, 0.3) for gap in gaps) <= at_most(0.05, len(gaps))
    assert all(gap.low > 0 for gap in gaps)
