"""Policies and hands must really differ, or a comparison would find "no difference" falsely."""

import numpy as np
import pytest
from matplotlib.path import Path

from paletti_sim.engine.outcome import Ending
from paletti_sim.scenario.built_in_policies import POLICIES, SCRIPTED_POLICIES
from tests.engine.playing import NEEDS_MANY_GAMES, lead_in_standard_errors, play, replays

pytestmark = NEEDS_MANY_GAMES

CLEARLY = 4  # standard errors


@pytest.fixture(scope="module")
def tables():
    return {policy: play(600, {"seats": [policy]}) for policy in SCRIPTED_POLICIES}


def rate(rows, column):
    return rows[column].sum() / rows["turns"].sum()


def test_tactician_beats_random():
    assert lead_in_standard_errors(200, "tactician", "random") > CLEARLY


def test_expert_hands_beat_a_childs():
    assert lead_in_standard_errors(200, "tactician:expert", "tactician:child") > CLEARLY


def test_a_drafted_colour_beats_a_random_one():
    # With the default assumptions a colour is worth a fraction of a point, too little for a quick
    # test. Here covered pillars are hard to pull, and seat 3 has the pick of three colours.
    settings = {"effort": {"load": 100}, "marker_from": "blue"}
    drafted, by_lot = (
        play(40_000, settings | {"colour_choice": choice})["winner"] == 3
        for choice in ("draft", "random")
    )
    gain = drafted.astype(int) - by_lot
    assert gain.mean() > CLEARLY * gain.std() / len(gain) ** 0.5


def test_the_draft_takes_colours_that_blue_leaves_free():
    def free_pillars_of_seat_3(choice):
        counts = []
        for game in replays(200, {"colour_choice": choice}):
            blue = Path(game.events[0]["outline"])
            mine = [(p["x"], p["y"]) for p in game.pillars if p["owner"] == 3]
            counts.append((~blue.contains_points(mine)).sum())
        return np.mean(counts)

    assert free_pillars_of_seat_3("draft") > free_pillars_of_seat_3("random") + 0.3


@pytest.mark.parametrize("players", [2, 3, 4])
def test_floors_are_laid_on_two_pillars_only_under_the_variant(players):
    assert play(500, {"players": players, "upper_supports": 2})["two_pillar_floors"].sum() > 5
    assert play(500, {"players": players, "upper_supports": 3})["two_pillar_floors"].sum() == 0


def test_cautious_players_topple_the_tower_least(tables):
    collapses = {name: np.mean(rows["ending"] == Ending.COLLAPSE) for name, rows in tables.items()}
    assert min(collapses, key=collapses.get) == "cautious"


def test_saboteurs_object_more_readily_than_other_thinking_players(tables):
    for other in ("cautious", "greedy", "tactician"):
        assert rate(tables["saboteur"], "challenges") > 1.5 * rate(tables[other], "challenges")


@pytest.mark.parametrize("weight", ["danger", "trap"])
def test_sabotage_shortens_the_tower(weight):
    plain = {"based_on": "saboteur", "danger": 0, "trap": 0}
    nasty = plain | {weight: getattr(POLICIES["saboteur"], weight)}
    heights = [
        play(1500, {"seats": ["mine"], "policies": {"mine": policy}})["top_floor"].mean()
        for policy in (plain, nasty)
    ]
    assert heights[1] < heights[0] - 0.1


@pytest.mark.parametrize(("policy", "low", "high"), [("greedy", 0.9, 1), ("random", 0.05, 0.4)])
def test_greedy_players_open_with_their_thick_pillar(policy, low, high):
    firsts = [
        game.pillars[game.events[1]["pillar"]]["points"]
        for game in replays(100, {"seats": [policy]})
        if game.events[1]["kind"] == "move"
    ]
    assert low <= firsts.count(3) / len(firsts) <= high


def test_playing_for_the_marker_wins_games():
    indifferent = {"based_on": "tactician", "marker": 0, "lead": 0, "points": 0}
    settings = {"policies": {"indifferent": indifferent}}
    assert lead_in_standard_errors(500, "tactician", "indifferent", settings) > CLEARLY


def test_a_first_choice_does_not_depend_on_the_hidden_fit():
    def first_pillars(fit_mm):
        return [game.events[1]["pillar"] for game in replays(60, {"pieces.fit_mm": fit_mm})]

    assert first_pillars(0) == first_pillars(3)
