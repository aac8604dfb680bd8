"""Short ways to play games in tests."""

import hashlib
import json
import math

import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.engine.replay import replay_game
from paletti_sim.scenario.building import build_scenario

NEEDS_MANY_GAMES = pytest.mark.skipif(JIT_IS_OFF, reason="too many games for plain Python")


def play(games, settings=None, *, seed=1, first=0):
    return play_games(build_scenario(settings or {}), seed, first, games)


def replays(games, settings=None, *, seed=1):
    scenario = build_scenario(settings or {})
    return [replay_game(scenario, seed, game) for game in range(games)]


def lead_in_standard_errors(games, lone, others, settings=None):
    """How far one player's share of decided games is above a fair one, with seats rotated."""
    table = {"seats": [lone, others, others, others], "rotate": True}
    rows = play(games, (settings or {}) | table).reshape(games, 4)
    wins = (rows["winner"] == rows["rotation"] + 1).sum(axis=1)
    surplus = wins - (rows["winner"] > 0).sum(axis=1) / 4
    return surplus.mean() / surplus.std() * math.sqrt(games)


def sealed(header, numbers):
    """The content of a file of weights."""
    body = (
        b"paletti weights\n" + json.dumps(header).encode() + b"\n" + numbers.astype("<f4").tobytes()
    )
    return body + hashlib.sha256(body).digest()
