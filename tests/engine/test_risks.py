"""The risks that games log, against the model's formulas worked out slowly from their events."""

from itertools import islice

import pytest

from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.engine.replay import replay_game
from paletti_sim.scenario.building import build_scenario
from tests.engine.plain_risks import Risks
from tests.engine.playing import NEEDS_MANY_GAMES
from tests.referee.tower import Pillar, Tower

GAMES = 2 if JIT_IS_OFF else 5
# A risk goes with the cube of a margin, which the plain geometry gives to about 0.001 mm.
CLOSE = 0.003

# Seats, the rule on lifting, and changes to their hands.
TABLES = {
    "tacticians": (["tactician"] * 4, "hand", {}),
    "a neutral colour": (["greedy", "saboteur", "cautious"], "hook", {}),
    "many aborts": (["random", "saboteur"], "none", {"jolt": 0.08, "reaction": 1}),
}


def compared_risks(table, field, games, **more_changes):
    """Each move and floor, with the risk that the formulas give it."""
    policies, lifting, changes = table
    hands = {"based_on": "casual"} | changes | more_changes
    seats = [f"{policy}:tested" for policy in policies]
    settings = {"players": len(seats), "seats": seats, "hands": {"tested": hands}}
    scenario = build_scenario(settings, {"rules": {"lifting": lifting}, "pieces": {"fit_mm": 0}})
    risks = Risks(scenario, scenario.hands["tested"].jolt, is_true=field == "true_risk")
    rules = {"lifting": lifting, "abort_lock": "for-good"}
    for game in range(games):
        replay = replay_game(scenario, 1, game)
        pillars = {pillar["id"]: Pillar(**pillar) for pillar in replay.pillars}
        after = Tower(rules, scenario.pieces.base_radius_mm, pillars)
        for event in replay.events:
            before, after = after, after.after(event)
            if event["kind"] == "move":
                yield event, risks.of_move(before, after, event["pillar"])
            elif event["kind"] == "floor" and event["seat"] is not None:
                yield event, risks.of_floor(after)


def check(table, field, **changes):
    kinds = set()
    for event, expected in compared_risks(TABLES[table], field, GAMES, **changes):
        assert event[field] == pytest.approx(expected, rel=CLOSE), event
        kinds.add(event["kind"])
    assert kinds == {"move", "floor"}


@pytest.mark.parametrize("table", TABLES)
def test_true_risks_follow_the_formulas(table):
    check(table, "true_risk")


@NEEDS_MANY_GAMES
@pytest.mark.parametrize("table", TABLES)
def test_a_perfect_eye_sees_the_risks_of_the_formulas(table):
    # Events say where a piece landed, so it must land where it was aimed.
    check(table, "seen_risk", eye_mm=0, aim_mm=0)


@NEEDS_MANY_GAMES
@pytest.mark.parametrize("field", ["true_risk", "seen_risk"])
def test_the_risks_of_stacking_on_red_follow_the_formulas(field):
    steady = {"jolt": 0.001, "eye_mm": 0, "aim_mm": 0.5 if field == "true_risk" else 0}
    compared = compared_risks((["greedy"] * 4, "hand", steady), field, 50)
    stacked = list(islice((pair for pair in compared if pair[0].get("on") is not None), 12))
    assert len(stacked) == 12
    for event, expected in stacked:
        assert event[field] == pytest.approx(expected, rel=CLOSE), event
