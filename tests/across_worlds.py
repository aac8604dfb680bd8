"""Scenarios that are played in the first few default worlds."""

from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.worlds import with_worlds

COUNT = 10
TRICKY = {"policies.sly": {"based_on": "tactician", "trick": "each"}}
TABLES = {
    "default": {},
    "family": {"players": 3, "seats": "tactician:child,tactician,random:expert", "rotate": True},
    "nets": {"players": 3, "seats": "learned:child,tactician,learned", "rotate": True},
    "trick": {"players": 2, "seats": "sly,tactician", "rotate": True, **TRICKY},
    "small": {"pillars": [1, 1, 1], "floors": 4, "points": [5, 2, 1], "seats": "learned"},
}


def across(table, count=COUNT):
    return with_worlds(build_scenario(table), draw_worlds([Scenario()], (), count))
