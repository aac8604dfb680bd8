"""The default table against the published playing time and players' anecdotes."""

import pytest

from paletti_sim.runner.screening import BANDS
from tests.engine.playing import NEEDS_MANY_GAMES, play

pytestmark = NEEDS_MANY_GAMES


@pytest.mark.parametrize("hand_model", ["reserve", "constant"])
def test_the_default_table_falls_inside_its_bands(hand_model):
    rows = play(4000, {"hand_model": hand_model})
    assert {band.name: band.measure(rows) for band in BANDS if not band.admits(rows)} == {}
