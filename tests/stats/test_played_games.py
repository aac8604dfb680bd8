"""What the statistics take for granted about the engine's random numbers."""

import numpy as np
import pytest
from scipy import stats

from paletti_sim.engine.batch import play_games
from paletti_sim.estimate.estimator import Estimator
from paletti_sim.judge.estimates import Estimates
from paletti_sim.runner.workers import CHUNK_GAMES
from paletti_sim.scenario.building import build_scenario
from tests.made_up import made_up_manifest
from tests.runner.playing import play
from tests.stats.simulation import FALSE_ALARM

MIXED = {"players": 3, "seats": ["random", "greedy:child", "tactician"], "rotate": True}


@pytest.mark.parametrize("settings", [{}, MIXED])
def test_a_scenario_played_under_two_names_differs_by_exactly_zero(tmp_path, settings):
    games = CHUNK_GAMES + 50
    manifest = made_up_manifest({name: build_scenario(settings) for name in "ab"}, games)
    results = play(manifest, tmp_path, threads=2, progress=False)
    estimates = Estimates(Estimator(results))
    assert estimates.estimator.changed("a", "b").numerator == 0
    for change in (row.estimate for row in estimates.differences("a", "b")):
        assert change.low < change.value == 0 < change.high
    # Nor is that because the runner repeats a game.
    assert len(np.unique(next(results.blocks("a"))["trace"][:, 0])) == games


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_colour_is_favoured_when_colours_are_drawn(players):
    rows = play_games(build_scenario({"players": players, "colour_choice": "random"}), 1, 0, 3000)
    rows = rows[rows["winner"] > 0]
    wins = np.zeros((players, 4))
    np.add.at(wins, (rows["winner"] - 1, rows["winner_colour"] - 1), 1)
    assert stats.chisquare(wins.sum(axis=0)).pvalue > FALSE_ALARM
    # A deal that tied colours to seats would pass that whenever the seats are even.
    assert stats.chisquare(wins, axis=1).pvalue.min() > FALSE_ALARM


@pytest.fixture(scope="module")
def by_seed():
    """Small seeds, where seed and index could swap or add up, and some with high bits set."""
    seeds = [*range(8), 2**32, 2**32 + 1, 2**63 - 2, 2**63 - 1]
    return np.array([play_games(build_scenario({}), seed, 0, 200) for seed in seeds])


def test_neighbouring_seeds_share_no_game_at_any_index(by_seed):
    assert len(np.unique(by_seed["trace"])) == by_seed.size


def test_indices_far_apart_share_no_game(by_seed):
    far = [play_games(build_scenario({}), 0, 2**bit, 20) for bit in (8, 16, 24, 30)]
    traces = np.concatenate([by_seed.ravel(), *far])["trace"]
    assert len(np.unique(traces)) == len(traces)


@pytest.mark.parametrize(("seeds_on", "games_on"), [(0, 1), (1, -1), (1, 0), (1, 1)])
def test_neighbouring_games_are_not_even_alike(by_seed, seeds_on, games_on):
    turns = by_seed["turns"]
    neighbours = np.roll(turns, (-seeds_on, -games_on), axis=(0, 1))
    assert stats.spearmanr(turns.ravel(), neighbours.ravel()).pvalue > FALSE_ALARM
