import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.status import Status
from tests.made_up import made_up_rows, write_results
from tests.stats.simulation import OneAtATime


def estimates_of(folder, rows, **fields):
    return Estimates(Estimator(write_results(folder, {"a": rows}, **fields)))


def levels_of(folder, rows):
    """Each metric's estimate by its key, with an interval of its own."""
    estimator = OneAtATime(write_results(folder, {"a": rows}))
    return {key: estimator.level("a", key) for key in estimator.metrics("a")}


def with_wins(wins):
    rows = made_up_rows(sum(wins), len(wins))
    rows["winner"] = np.repeat(np.arange(1, len(wins) + 1), wins)
    return rows


def repeated_in_every_rotation(rows):
    players = int(rows["players"][0])
    rotated = np.repeat(rows, players)
    rotated["rotation"] = np.tile(np.arange(players), len(rows))
    return rotated


def test_every_metric_streams_to_what_pandas_gives_on_the_whole_table(tmp_path):
    rows = made_up_rows(21_000, 3)
    rows["two_pillar_floors"][:600] = [1, 2] * 300
    levels = levels_of(tmp_path, rows)
    games = pd.read_parquet(tmp_path / "games")
    decided = games.dropna(subset="winner")
    means = ["turns", "minutes", "top_floor", "ground_pillars", "marker_changes", "aborts"]
    expected = games[[*means, "challenges", "pillars_removed", "neutral_moves"]].mean().to_dict()
    expected |= games["ending"].value_counts(normalize=True).to_dict()
    for action, count in games["collapse_during"].value_counts().items():
        expected[f"collapse_during_{action}"] = count / len(games)
    for seat in (1, 2, 3):
        expected[f"seat_{seat}_wins"] = (decided["winner"] == seat).mean()
        expected[f"seat_{seat}_topples"] = (games["culprit"].dropna() == seat).mean()
        expected[f"seat_{seat}_first_marker"] = (games["first_holder"].dropna() == seat).mean()
        moves = games[f"neutral_moves_{seat}"].sum()
        expected[f"seat_{seat}_neutral_moves"] = moves / games["neutral_moves"].sum()
    expected |= {
        "no_winner": games["winner"].isna().mean(),
        "idle": games["idle_turns"].sum() / games["turns"].sum(),
        "toppling": (decided["winner"] == decided["culprit"]).sum() / len(decided),
        "last_builder_wins": (decided["winner"] == decided["last_builder"]).mean(),
        "green_laid": (games["top_floor"] >= 2).mean(),
        "yellow_laid": (games["top_floor"] >= 3).mean(),
        "orange_laid": games["top_floor"].isin([4, 5]).mean(),
        "red_laid": (games["top_floor"] == 5).mean(),
        "comebacks": (decided["winner"] != decided["first_holder"]).mean(),
        "two_pillar_floor": 600 / 21_000,
    }
    assert {key: level.value for key, level in levels.items()} == pytest.approx(expected)


@pytest.mark.parametrize(("wins", "claims"), [((0, 3, 40, 57), 4), ((45, 55), 1)])
def test_seat_intervals_are_exact_and_hold_together(tmp_path, wins, claims):
    seats = estimates_of(tmp_path, with_wins(wins)).split("a")
    for count, share in zip(wins, seats.shares, strict=True):
        exact = stats.binomtest(count, 100).proportion_ci(1 - 0.05 / claims)
        assert (share.estimate.low, share.estimate.high) == pytest.approx(exact, abs=1e-9)


def test_a_mean_of_many_games_has_the_usual_t_interval(tmp_path):
    rows = made_up_rows(20_000)
    turns = levels_of(tmp_path, rows)["turns"]
    usual = stats.ttest_1samp(rows["turns"].astype(float), 0).confidence_interval()
    assert (turns.low, turns.high) == pytest.approx(usual, abs=1e-4)


@pytest.mark.parametrize(
    ("wins", "margin_percent", "verdict"),
    [
        ((5200, 4800, 5000, 5000), 10, Status.MET),
        ((5200, 4800, 5000, 5000), 0.5, Status.MISSED),
        ((5500, 4800, 4850, 4850), 10, Status.OPEN),
        ((5300, 5300, 5300, 4100), 10, Status.MISSED),
        ((25, 25, 25, 25), 10, Status.OPEN),
    ],
)
def test_seats_are_judged_against_the_margin(tmp_path, wins, margin_percent, verdict):
    seats = estimates_of(tmp_path, with_wins(wins), margin_percent=margin_percent).split("a")
    assert seats.status is verdict
    assert seats.gap.value == pytest.approx(max(abs(won / sum(wins) - 0.25) for won in wins))
    assert 0 <= seats.gap.estimate.low <= seats.gap.value < seats.gap.estimate.high


def test_rotations_that_repeat_a_game_add_no_certainty(tmp_path):
    rows = made_up_rows(2000)
    once = levels_of(tmp_path / "once", rows)
    rotated = levels_of(tmp_path / "rotated", repeated_in_every_rotation(rows))
    for key, level in once.items():
        assert vars(rotated[key]) == pytest.approx(vars(level))
    for share in map(rotated.get, Family.PLAYER_WINS.keys(4)):
        assert share.low < share.value == 0.25 < share.high


def test_a_player_is_followed_through_the_seats(tmp_path):
    rows = made_up_rows(200, 3, rotations=3)
    rows["winner"] = np.tile([2, 3, 1], 200)
    estimator = estimates_of(tmp_path, rows).estimator
    assert estimator.games("a") == 600
    assert [estimator.count("a", key) for key in Family.PLAYER_WINS.keys(3)] == [0, 600, 0]
    assert [estimator.count("a", key) for key in Family.SEAT_WINS.keys(3)] == [200, 200, 200]


def test_a_run_that_nobody_wins_has_no_seat_shares(tmp_path):
    estimates = estimates_of(tmp_path, made_up_rows(50, no_winner=1))
    seats = estimates.split("a")
    assert {row.estimate for row in (*seats.shares, seats.gap)} == {None}
    assert (seats.status, seats.gap.wants_games) == (Status.OPEN, False)
    assert estimates.level("a", "comebacks").estimate is None
    assert estimates.level("a", "no_winner").value == 1


def test_what_never_happened_still_has_an_upper_limit(tmp_path):
    rows = made_up_rows(1000)
    rows["aborts"] = 0
    for estimate in map(levels_of(tmp_path, rows).get, ("aborts", "two_pillar_floor")):
        assert estimate.low == estimate.value == 0
        assert 3 / 1000 < estimate.high < 4 / 1000


@pytest.mark.parametrize("rotations", [1, 3])
@pytest.mark.parametrize("games", [1, 2, 5])
def test_tiny_samples_give_finite_intervals_with_a_width(tmp_path, games, rotations):
    rows = made_up_rows(games, 3, rotations=rotations, no_winner=0)
    rows["neutral_moves_1"] += 1
    rows["neutral_moves"] += 1
    rows["culprit"][0] = 1
    for estimate in levels_of(tmp_path, rows).values():
        assert 0 <= estimate.low <= estimate.value <= estimate.high < math.inf
        assert estimate.low < estimate.high
