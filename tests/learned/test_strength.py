"""The shipped players: legal, strong, and right about the chances."""

import numpy as np
import pytest

from paletti_sim.replays.stored import play_again
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.weights import SHIPPED
from tests.engine.playing import play, replays
from tests.referee.games import documents
from tests.referee.referee import review

TABLES = [
    {"players": 2, "upper_supports": 2, "seats": "learned:expert"},
    {"players": 3, "rules": "french", "seats": "learned-2,random,learned:child"},
    {"players": 3, "rules": "rulebook", "seats": "learned-3"},
    {"players": 4, "first_holder_topples": "wins", "seats": "learned,learned-2,tuned,learned-3"},
    {"players": 4, "seats": "wild", "policies.wild.based_on": "learned", "policies.wild.whim": 5},
    {
        "players": 2,
        "seats": "learned",
        "win_rule": "last-builder",
        "pillars": [1, 1, 1],
        "floors": 4,
    },
    {
        "players": 3,
        "seats": "learned:child:kid,learned,learned",
        "handicaps.kid.unchallenged": True,
    },
]


@pytest.mark.parametrize("settings", TABLES)
def test_their_games_pass_the_referee(settings):
    for game in documents(build_scenario(settings), 1, 0, 8):
        review(game)


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_beats_a_script_that_it_never_met(name, players):
    seats = [name, *["greedy"] * (players - 1)]
    rows = play(300, {"players": players, "seats": seats, "rotate": True})
    share = (rows["winner"] == rows["rotation"] + 1).sum() / (rows["winner"] > 0).sum()
    assert share > 1.3 / players


def floors_held_back(policy, players, games=150):
    """Count unopposed proposals that lay nothing, where the floor goes on later."""
    held = 0
    for game in replays(games, {"players": players, "seats": policy}):
        waiting = 0
        for event in game.events:
            held += waiting * (event["kind"] == "floor")
            waiting += bool(event.get("no_floor"))
            waiting *= event["kind"] not in ("floor", "move")
    return held / games


@pytest.mark.parametrize("players", [2, 3, 4])
def test_they_hold_back_no_more_floors_than_a_script(players):
    usual = floors_held_back("tactician", players)
    assert max(floors_held_back(name, players) for name in SHIPPED) <= usual + 0.2


@pytest.mark.parametrize("policy", ["learned", "tactician"])
def test_the_chances_come_true(policy):
    table, given, won = build_scenario({"players": 2, "seats": policy}), [], []
    for game in range(300):
        played = play_again(table, "run", 1, game, 0, chances=True)
        given += [event["chances"][0] for event in played.events[:-1]]
        won += [played.row["winner"] == 1] * len(played.events[:-1])
    given, won = np.array(given), np.array(won)
    for part in (given < 0.4, given > 0.5):
        assert part.mean() > 0.05
        assert won[part].mean() == pytest.approx(given[part].mean(), abs=0.08)
