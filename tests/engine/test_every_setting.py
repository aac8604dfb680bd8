"""Every switch, weight and assumption changes some game."""

from functools import cache

import pytest

from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.effort import Effort
from paletti_sim.scenario.fields import Choice
from paletti_sim.scenario.handicaps import HAND_FACTORS
from paletti_sim.scenario.hands import Hands
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.policies import WEIGHTS
from paletti_sim.scenario.rules import Rules
from paletti_sim.scenario.timing import Timing
from tests.engine.playing import NEEDS_MANY_GAMES, play

pytestmark = NEEDS_MANY_GAMES

BATCH = 100
MOST_GAMES = 5000
SQUARE_SIDES = {"blue": 155, "green": 150, "yellow": 130, "orange": 110, "red": 90}
HELP = {"bonus": 1, "wins_ties": True, "wins_toppling": True, "unchallenged": True}
HELP |= {"pillar_bonus": 1, "second_try": True, "no_lifting": True}
HELP |= dict.fromkeys(HAND_FACTORS, True)
NEEDS = {
    **{
        f"handicaps.help.{key}": {"seats": "greedy::help,greedy,greedy", "handicaps.help.bonus": 0}
        for key in HELP
    },
    **{
        f"effort.{key}": {"seats": "greedy::help,greedy,greedy", f"handicaps.help.{key}": True}
        for key in HAND_FACTORS
    },
    "rules.two_player": {"players": 2},
    "effort.drag_by_hook": {"lifting": "hook"},
    "hands.casual.slip": {"hand_model": "constant"},
    "policies.tactician.topple": {"first_holder_topples": "wins"},
}


def other_values(default):
    if isinstance(default, Choice):
        return [member.word for member in type(default) if member is not default]
    return {bool: [not default], int: [2], tuple: [[1, 1, 2]]}[type(default)]


def changes():
    for key, default in Rules():
        yield from ((f"rules.{key}", value) for value in other_values(default))
    yield "effort.hand_model", "constant"
    yield from (("pieces.floors", 4), ("pieces.pillars", [2, 0, 3]))
    yield from ((f"handicaps.help.{key}", value) for key, value in HELP.items())
    assumptions = {"pieces": Pieces, "effort": Effort, "timing": Timing, "hands.casual": Hands}
    for prefix, section in assumptions.items():
        for key, field in section.model_fields.items():
            if "plausible" in field.json_schema_extra:
                yield from (
                    (f"{prefix}.{key}", end) for end in field.json_schema_extra["plausible"]
                )
    for floor, side in SQUARE_SIDES.items():
        half = side / 2
        square = [[-half, -half], [half, -half], [half, half], [-half, half]]
        yield f"pieces.{floor}_outline", square
    for key in WEIGHTS:
        value = getattr(POLICIES["tactician"], key)
        yield f"policies.tactician.{key}", value / 3 if value else 1.0


@cache
def usual_games(table, first):
    return play(BATCH, dict(table), first=first)


@pytest.mark.parametrize(("key", "value"), list(changes()))
def test_the_setting_changes_some_game(key, value):
    table = {"players": 3} | NEEDS.get(key, {})
    for first in range(0, MOST_GAMES, BATCH):
        usual = usual_games(tuple(table.items()), first)
        changed = play(BATCH, table | {key: value}, first=first)
        if (usual != changed).any():
            return
    pytest.fail(f"{key} = {value} changed none of {MOST_GAMES} games")
