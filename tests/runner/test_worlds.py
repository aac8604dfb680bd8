"""Games that are played across worlds."""

import numpy as np
import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.worlds import in_world, with_worlds

SEED, COUNT = 5, 10
TRICKY = {"policies.sly": {"based_on": "tactician", "trick": "each"}}
TABLES = {
    "default": {},
    "family": {"players": 3, "seats": "tactician:child,tactician,random:expert", "rotate": True},
    "nets": {"players": 2, "seats": "learned:child,tactician", "rotate": True},
    "trick": {"players": 2, "seats": "sly,tactician", "rotate": True, **TRICKY},
    "small": {"pillars": [1, 1, 1], "floors": 4, "points": [5, 2, 1], "seats": "learned"},
}


def across(table, count=COUNT):
    return with_worlds(build_scenario(table), draw_worlds([Scenario()], (), count))


def without_world(rows):
    return rows[[name for name in rows.dtype.names if name != "world"]].tolist()


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("name", TABLES)
def test_a_game_is_that_of_its_world(name, weighted):
    scenario = across(TABLES[name])
    rows = play_games(scenario, SEED, 7, 45, weighted=weighted)
    assert np.array_equal(rows["world"], rows["game"] % COUNT + 1)
    for number in range(1, COUNT + 1):
        plain = play_games(in_world(scenario, number), SEED, 7, 45, weighted=weighted)
        own = rows["world"] == number
        assert without_world(rows[own]) == without_world(plain[own])
        assert not plain["world"].any()
