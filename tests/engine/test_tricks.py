"""Tricks in whole games, and the columns that judge them."""

import numpy as np
import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.policies import TRICKS, trick_place
from tests.engine.playing import NEEDS_MANY_GAMES

RUNNER_UP = {"first_holder_topples": "runner-up"}
QUITTER = {"q": {"when": "abort", "only_if": ["aborts >= 5", "top_floor == 1"], "then": "win"}}
EXCUSED = {"handicaps": {"aid": {"wins_toppling": True, "bonus": 2}}, **RUNNER_UP}


def table(trick, settings, *, seat="own", players=2, script="tactician"):
    own = {"own": {"based_on": script, "trick": trick}}
    seats = [seat, *["tactician"] * (players - 1)]
    return build_scenario(
        settings, {"players": players, "seats": seats, "rotate": True, "policies": own}
    )


def fair_shares(scenario):
    rows = play_games(scenario, 1, 0, 1000)
    return scenario.players * (rows["winner"] == rows["rotation"] + 1).mean()


def test_the_tricks_keep_the_order_that_stored_games_rest_on():
    assert [trick.value for trick in TRICKS] == [1, 2, 3, 4, 5, 6]
    assert [trick_place(game) for game in (0, 5, 6, 63, 64)] == [0, 5, 0, 3, 5]


def test_the_games_with_one_remainder_of_64_meet_every_trick_once():
    places = trick_place(np.arange(64 * len(TRICKS))).reshape(-1, 64)
    assert (np.arange(len(TRICKS)) == np.sort(places, axis=0).T).all()


@NEEDS_MANY_GAMES
def test_each_plays_the_trick_of_the_games_index():
    def rows(trick):
        scenario = table(trick, EXCUSED | {"custom_rules": QUITTER}, seat="own::aid")
        return play_games(scenario, 1, 50, 100)

    mixed = rows("each")
    for place, trick in enumerate(TRICKS):
        own = trick_place(mixed["game"]) == place
        assert mixed[own].tolist() == rows(trick.word)[own].tolist()


@NEEDS_MANY_GAMES
@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_trick_pays_under_the_printed_rules(players):
    plain = fair_shares(table("none", {}, players=players))
    assert max(fair_shares(table(each.word, {}, players=players)) for each in TRICKS) < plain + 0.1


@NEEDS_MANY_GAMES
@pytest.mark.parametrize(
    ("trick", "settings", "seat", "least"),
    [
        ("chase-rule", {"custom_rules": QUITTER}, "own", 0.8),
        ("topple", EXCUSED, "own:child:aid", 0.6),
        ("propose-when-ahead", {"handicaps.aid.bonus": 14, **RUNNER_UP}, "own:child:aid", 0.1),
    ],
)
def test_a_trick_pays_under_a_broken_rulebook(trick, settings, seat, least):
    plain, tricky = (fair_shares(table(each, settings, seat=seat)) for each in ("none", trick))
    assert tricky > plain + least


@NEEDS_MANY_GAMES
def test_a_trick_overrides_looking_ahead():
    scenario = table("give-up", {"policies.own.playouts": 2}, script="lookahead")
    rows = play_games(scenario, 1, 0, 1)
    assert (rows["last_builder"] != rows["rotation"] + 1).all()


@NEEDS_MANY_GAMES
def test_player_1_is_followed_round_the_table():
    rows = play_games(table("give-up", {}, players=4), 1, 0, 200)
    assert (rows["player_1_turns"] == (rows["turns"] - rows["rotation"] + 3) // 4).all()
    assert (rows["player_1_idle_turns"] >= np.minimum(rows["player_1_turns"], 1)).all()
    assert (rows["player_1_idle_turns"] <= rows["idle_turns"]).all()


@NEEDS_MANY_GAMES
def test_a_weighted_game_has_the_columns_of_the_real_one():
    scenario = table("topple", EXCUSED, seat="own:child:aid", players=3)
    plain, weighted = (play_games(scenario, 1, 0, 500, weighted=each) for each in (False, True))
    assert weighted[list(plain.dtype.names)].tolist() == plain.tolist()
    meant = plain[plain["on_purpose"] == 1]
    assert 0 < len(meant) < (plain["culprit"] == plain["rotation"] + 1).sum()
    assert (meant["winner"] == meant["culprit"]).all()
