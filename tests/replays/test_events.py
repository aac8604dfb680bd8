"""The table of events, against one built plainly from single replays."""

import pyarrow as pa
import pytest

from paletti_sim.engine import batch
from paletti_sim.replays import events
from paletti_sim.replays.positions import Position
from paletti_sim.replays.stored import play_again
from paletti_sim.scenario.building import build_scenario
from tests.replays.test_special_rules import CASES, HELPED, POINTS

GAMES = range(3, 12)
TABLES = [
    *(settings for settings, _ in CASES),
    {"players": 3, "seats": "random", "floors": 3},
    HELPED | POINTS | {"rotate": True, "handicaps.kid.bonus": 2},
    {"players": 2, "seats": "learned,greedy", "rotate": True},
    {"players": 2, "seats": "tactician,greedy", "policies.tactician.playouts": 16},
]


def plain_rows(scenario):
    for index in GAMES:
        for rotation in range(scenario.rotations):
            game = play_again(scenario, "a", 1, index, rotation, chances=False)
            which = {key: game.row[key] for key in ("scenario", "game", "rotation")}
            position = Position.before_blue(game)
            for event in game.events:
                position = position.after(event)
                scores = {f"score_{seat}": score for seat, score in position.scores.items()}
                yield which | event | scores | {"holder": position.holder}


def table_of(scenario):
    table = pa.concat_tables(events.played_events(scenario, "a", 1, GAMES))
    table.validate(full=True)
    return table


@pytest.mark.parametrize("settings", TABLES)
def test_the_table_has_what_single_replays_have(settings, monkeypatch):
    monkeypatch.setattr(events, "_GAMES_AT_ONCE", 4)
    scenario = build_scenario(settings)
    assert table_of(scenario) == pa.Table.from_pylist(list(plain_rows(scenario)), events.SCHEMA)


def test_games_too_long_for_their_log_lose_no_event(monkeypatch):
    usual = table_of(build_scenario())
    monkeypatch.setattr(batch, "_EVENTS_A_GAME", 3)
    assert table_of(build_scenario()) == usual
