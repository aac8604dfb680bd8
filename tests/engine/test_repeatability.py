import pytest

from paletti_sim.engine.replay import replay_game
from paletti_sim.scenario.building import build_scenario
from tests.engine.playing import NEEDS_MANY_GAMES, play

TABLES = [
    {},
    {"players": 3, "rules": "french", "seats": ["random"]},
    {"players": 2, "seats": ["cautious:expert", "saboteur:child"], "rotate": True},
]


@NEEDS_MANY_GAMES
@pytest.mark.parametrize("settings", TABLES)
def test_a_game_does_not_depend_on_those_played_before_it(settings):
    scenario = build_scenario(settings)
    for row in play(150, settings):
        alone = replay_game(scenario, 1, int(row["game"]), int(row["rotation"]))
        assert alone.outcome[0] == row


@NEEDS_MANY_GAMES
def test_rotating_a_table_of_equals_repeats_the_game():
    traces = play(3, {"rotate": True})["trace"].reshape(3, 4)
    assert (traces == traces[:, :1]).all()
    assert len(set(traces[:, 0])) == 3
