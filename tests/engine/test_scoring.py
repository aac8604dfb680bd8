"""What the engine tells a plugin's function, and what it does with the answer."""

import ctypes

import numpy as np
import pytest

from paletti_sim.engine import table
from paletti_sim.engine.batch import play_games
from paletti_sim.engine.machine.calling import Scorer
from paletti_sim.engine.replay import replay_game
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.features import FEATURES
from tests.engine.playing import NEEDS_MANY_GAMES

KINDS = [name for name in FEATURES.names[:10] if name.startswith("is_")]
PLAIN = build_scenario({"players": 3})


@pytest.fixture
def scored_by(monkeypatch):
    """A table whose every seat is scored by a Python function, and the options that it saw."""

    def seat(score, scenario=PLAIN):
        seen = []

        def call(address):
            seen.append(np.frombuffer(ctypes.string_at(address, FEATURES.itemsize), FEATURES)[0])
            return score(seen[-1])

        scorer = Scorer(call)
        monkeypatch.setattr(
            table, "address_of", lambda *_: ctypes.cast(scorer, ctypes.c_void_p).value
        )
        monkeypatch.setattr(
            table, "failure", lambda *args: BadInputError(f"turn {args[2]['turn']}")
        )
        policies = {
            name: policy.model_copy(update={"function": "mine"})
            for name, policy in scenario.policies.items()
        }
        return scenario.model_copy(update={"policies": policies}), seen

    return seat


def test_a_function_that_keeps_the_values_plays_the_scripts_game(scored_by):
    scenario, seen = scored_by(lambda option: option["value"])
    assert play_games(scenario, 1, 0, 1) == play_games(PLAIN, 1, 0, 1)
    assert {sum(int(option[kind]) for kind in KINDS) for option in seen} == {1}


def test_a_function_sees_points_as_the_rulebook_gives_them(scored_by):
    large = build_scenario({"players": 3, "points": [18, 12, 6]})
    scenario, seen = scored_by(lambda option: option["value"], large)
    assert play_games(scenario, 1, 0, 1) == play_games(PLAIN, 1, 0, 1)
    assert {option["points"] for option in seen} == {0, 6, 12, 18}


@NEEDS_MANY_GAMES
@pytest.mark.parametrize("kind", KINDS)
def test_a_function_decides_every_kind_of_choice(scored_by, kind):
    plain = build_scenario({"players": 3, "seats": "random"})
    scenario, _ = scored_by(lambda o: 0.1 - o["value"] if o[kind] else o["value"], plain)
    assert (play_games(scenario, 1, 0, 25) != play_games(plain, 1, 0, 25)).any()


@NEEDS_MANY_GAMES
def test_the_features_agree_with_what_then_happens(scored_by):
    scenario, seen = scored_by(lambda option: option["value"])
    checked = 0
    for game in range(10):
        seen.clear()
        replay = replay_game(scenario, 1, game)
        for move, after in zip(replay.events, replay.events[1:], strict=False):
            if after["kind"] == "marker":
                spot = [o for o in seen if o["is_spot"] and o["turn"] == move["turn"]][-1]
                assert spot["takes_marker"]
                assert not spot["holds_marker"]
                assert spot["score"] + spot["points"] > spot["holder_score"]
                assert (spot["seat"], spot["top_floor"]) == (move["seat"], move["level"])
                assert spot["points"] == replay.pillars[move["pillar"]]["points"]
                checked += 1
    assert checked > 5


@pytest.mark.parametrize("score", [np.nan, -np.inf, 1e31])
@NEEDS_MANY_GAMES
def test_an_unusable_score_fails_the_games_and_names_the_first_such_option(scored_by, score):
    scenario, _ = scored_by(lambda option: score if option["turn"] >= 2 else option["value"])
    with pytest.raises(BadInputError, match=r"turn 2$"):
        play_games(scenario, 1, 0, 3)


@NEEDS_MANY_GAMES
def test_a_failure_that_only_a_playout_meets_fails_the_game_too(scored_by):
    table = {"seats": "lookahead,tactician", "players": 2, "policies.lookahead.playouts": 50}
    calls = iter(range(10**6))
    # The real game's first turn asks far fewer questions than this.
    scenario, _ = scored_by(lambda o: np.nan if next(calls) == 200 else 0, build_scenario(table))
    with pytest.raises(BadInputError):
        play_games(scenario, 1, 0, 1)
