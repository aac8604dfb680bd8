"""Whoever loses by a custom rule never wins, whatever would excuse toppling the tower."""

import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.outcome import Ending
from paletti_sim.scenario.building import build_scenario
from paletti_sim.store.identity import early_faults, is_same, key_of
from tests.engine.playing import NEEDS_MANY_GAMES

pytestmark = NEEDS_MANY_GAMES

# Any player can be caught by the first. The second is foreseen, so nobody need be.
CAUGHT = {"when": "abort", "then": "lose"}
TEMPTING = {"when": "build", "only_if": ["holds_marker", "pillars_left > 1"], "then": "lose"}
HELPED = {"seats": "tactician:child:kid", "handicaps.kid.wins_toppling": True}
EXCUSES = [
    {"first_holder_topples": "wins", "marker_from": "blue", "seats": "tactician:child"},
    HELPED,
    HELPED | {"first_holder_topples": "runner-up"},
    HELPED | {"win_rule": "last-builder"},
    HELPED | {"win_rule": "most-points"},
]


def table(rule, *layers):
    return build_scenario({"players": 2, "custom_rules": {"x": rule}}, *layers)


def as_stored(scenario):
    return scenario.model_copy(update={"losers_may_win": True})


def lost(scenario):
    rows = play_games(scenario, 1, 0, 400)
    return rows[rows["ending"] == Ending.RULE.value]


@pytest.mark.parametrize("excuse", EXCUSES)
def test_a_loser_wins_only_in_the_stored_games_of_an_earlier_version(excuse):
    scenario = table(CAUGHT, excuse)
    now, then = lost(scenario), lost(as_stored(scenario))
    assert len(now) > 0
    assert not (now["winner"] == now["culprit"]).any()
    assert (then["winner"] == then["culprit"]).any()
    assert early_faults(scenario) == ["losers_may_win"]
    assert key_of("a", scenario, 1) != key_of("a", as_stored(scenario), 1)
    assert is_same(scenario, as_stored(scenario))  # An old folder's later stages are still found.


@pytest.mark.parametrize("policy", ["tactician", "learned"])
def test_nobody_loses_on_purpose_in_the_hope_of_winning(policy):
    scenario = table(TEMPTING, HELPED, {"seats": f"{policy}:casual:kid"})
    assert len(lost(scenario)) == 0 < len(lost(as_stored(scenario)))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"first_holder_topples": "runner-up"},
        {"first_holder_topples": "wins", "win_rule": "most-points"},
        HELPED | {"custom_rules.x.active": False},
    ],
)
def test_other_games_are_as_they_were(settings):
    scenario = table(CAUGHT, settings)
    now, then = (play_games(each, 1, 0, 200) for each in (scenario, as_stored(scenario)))
    assert now.tobytes() == then.tobytes()
    assert early_faults(scenario) == []
