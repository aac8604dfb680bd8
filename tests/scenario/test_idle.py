"""Settings that cannot apply, checked against the games that the engine plays."""

import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.idle import no_effect_reasons

SQUARE = [[-45, -45], [45, -45], [45, 45], [-45, 45]]
HELPED = {"seats": ":casual:help", "handicaps.help.bonus": 0}
NOT_LIFTING = HELPED | {"handicaps.help.no_lifting": True}
READS_HELP = {"custom_rules.r": {"when": "abort", "only_if": ["has_handicap"], "then": "lose"}}
# A change, a table at which it cannot apply, and one at which it can.
CASES = [
    ({"neutral": "never"}, {}, {"players": 3}),
    ({"neutral_interrupt": "off"}, {"players": 3, "neutral": "never"}, {"players": 3}),
    ({"two_player": "one-colour"}, {"players": 3}, {"players": 2}),
    ({"failed_challenge": "forfeit-and-floor"}, {"challenges": False}, {}),
    ({"first_holder_topples": "wins"}, {"win_rule": "most-points"}, {}),
    ({"seat_bonus": [0, 0, 2]}, {"players": 2}, {"players": 3}),
    ({"points": [9, 2, 1]}, {"pillars": [0, 2, 3]}, {}),
    ({"hands.casual.slip": 0.2}, {}, {"hand_model": "constant"}),
    ({"friction": 0.9}, {"hand_model": "constant"}, {}),
    ({"hands.expert.aim_mm": 9}, {}, {"seats": ":expert"}),
    ({"policies.greedy.risk": 50}, {}, {"seats": "greedy"}),
    ({"policies.tactician.duty": -9}, {}, {"players": 3}),
    ({"policies.tactician.interrupt": -9}, {"players": 3, "rules": "french"}, {"players": 3}),
    ({"policies.tactician.topple": 99}, {}, {"first_holder_topples": "wins"}),
    ({"policies.tactician.draft_free": -9}, {"colour_choice": "random"}, {}),
    *(
        ({f"policies.tactician.{weight}": 9}, {"challenges": False}, {})
        for weight in ("exposure", "objection", "forfeit", "knock_out", "feint")
    ),
    ({"handicaps.help.unchallenged": True}, HELPED | {"challenges": False}, HELPED),
    ({"handicaps.help.no_lifting": True}, HELPED | {"lifting": "none"}, HELPED),
    (
        {"handicaps.help.no_lifting": True},
        HELPED | {"seats": "learned::help", "hand_model": "constant"},
        HELPED
        | READS_HELP
        | {"seats": "::help,::a,::a,::a", "handicaps.a.bonus": 1}
        | {"lifting": "none"},
    ),
    *(
        ({f"effort.{key}": 1}, {}, HELPED | {f"handicaps.help.{key}": True, "hand_model": model})
        for key, model in (("steadied", "constant"), ("weak_hand", "reserve"))
    ),
    ({"drag_by_hand": 1}, NOT_LIFTING, NOT_LIFTING | {"seats": "::help,greedy,greedy,greedy"}),
    ({"lift": 9}, {"lifting": "none"}, {}),
    ({"drag_by_hook": 0}, {}, {"lifting": "hook"}),
    ({"drag_by_hand": 1}, {"lifting": "hook"}, {}),
    ({"stack": 9}, {"red_stacking": False, "floors": 3}, {"floors": 3}),
    ({"orange_radius_mm": 58}, {"floors": 3}, {"floors": 4}),
    ({"red_outline": SQUARE}, {"floors": 4}, {}),
    ({"red_radius_mm": 45}, {"red_outline": SQUARE}, {}),
]


@pytest.mark.parametrize(("change", "idle", "live"), CASES, ids=[next(iter(c[0])) for c in CASES])
def test_a_setting_is_idle_only_where_it_changes_no_game(change, idle, live):
    tables = build_scenario(idle), build_scenario(idle, change)
    assert no_effect_reasons(*tables)
    before, after = (play_games(table, 1, 0, 200) for table in tables)
    assert (before == after).all()
    assert not no_effect_reasons(build_scenario(live), build_scenario(live, change))


def test_one_setting_that_applies_is_enough():
    assert not no_effect_reasons(
        build_scenario(), build_scenario({"neutral": "never", "lifting": "none"})
    )
