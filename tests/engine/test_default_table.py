"""The default table against the published playing time and players' anecdotes."""

import numpy as np
import pytest

from paletti_sim.engine.outcome import NULL, Ending
from tests.engine.playing import NEEDS_MANY_GAMES, play

pytestmark = NEEDS_MANY_GAMES


@pytest.mark.parametrize("hand_model", ["reserve", "constant"])
def test_the_default_table_falls_inside_its_bands(hand_model):
    rows = play(4000, {"hand_model": hand_model})
    assert 20 <= np.median(rows["minutes"]) <= 30
    assert 30 <= np.median(rows["turns"]) <= 60
    assert 0.70 <= np.mean(rows["ending"] == Ending.COLLAPSE) <= 0.95
    assert 0.10 <= np.mean(rows["top_floor"] == 5) <= 0.50
    assert np.mean(rows["winner"] == NULL) < 0.20
    assert 3 <= np.median(rows["ground_pillars"]) <= 5
