"""A weighted game is the plain one, with chances besides."""

import numpy as np
import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.engine.outcome import CHANCE_COLUMNS
from paletti_sim.scenario.building import build_scenario
from tests.engine.playing import NEEDS_MANY_GAMES

CLUMSY = {"hand_model": "constant", "hands.casual.slip": 0.3}
TABLES = [
    CLUMSY,
    pytest.param({}, marks=NEEDS_MANY_GAMES),
    pytest.param({"players": 3, "rules": "french", "seats": "random"}, marks=NEEDS_MANY_GAMES),
    pytest.param({"players": 2, "seats": "learned,tuned", "rotate": True}, marks=NEEDS_MANY_GAMES),
    pytest.param({"hands.casual.reaction": 0, "seats": "random"}, marks=NEEDS_MANY_GAMES),
]


def weighted(settings, games, first=0):
    rows = play_games(build_scenario(settings), 1, first, games, weighted=True)
    return rows, np.array([rows[column.name] for column in CHANCE_COLUMNS]).T


def assert_is_plain_too(rows, settings, games):
    plain = play_games(build_scenario(settings), 1, 0, games)
    assert rows[list(plain.dtype.names)].tolist() == plain.tolist()


@pytest.mark.parametrize("settings", TABLES)
def test_every_plain_column_keeps_its_value_and_chances_are_chances(settings):
    games = 4 if JIT_IS_OFF else 500
    rows, chances = weighted(settings, games)
    assert_is_plain_too(rows, settings, games)
    assert chances.min() >= 0
    assert chances.sum(axis=1).max() <= 1
    assert not chances[:, rows["players"][0] :].any()
    last, _ = weighted(settings, 1, games - 1)
    assert last[-1] == rows[-1]


@NEEDS_MANY_GAMES
def test_a_player_who_looks_ahead_plays_the_same_game_too():
    table = {"players": 2, "seats": "lookahead,tactician", "policies.lookahead.playouts": 4}
    rows, chances = weighted(table, 10)
    assert_is_plain_too(rows, table, 10)
    assert ((chances > 0) & (chances < 1)).any()


@NEEDS_MANY_GAMES
@pytest.mark.parametrize(
    "ending", [{}, {"first_holder_topples": "wins", "policies.tactician.topple": 9}]
)
def test_where_no_slip_can_topple_the_tower_the_winner_has_all_the_chance(ending):
    rows, chances = weighted({"hands.casual.reaction": 1, **ending}, 100)
    assert (rows["culprit"] > 0).any() == bool(ending)
    assert (chances == (rows["winner"][:, None] == [1, 2, 3, 4])).all()
