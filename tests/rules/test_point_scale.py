"""A rulebook with every number of points multiplied is the same game, and is played as such."""

import tarfile
from fractions import Fraction
from pathlib import Path

import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.replay import replay_game
from paletti_sim.report.notice import EARLY_POINTS
from paletti_sim.scenario.building import build_scenario
from paletti_sim.store.identity import early_faults, key_of
from paletti_sim.store.stored_games import StoredGames
from tests.cli.conftest import Shell
from tests.engine.playing import NEEDS_MANY_GAMES, play

pytestmark = NEEDS_MANY_GAMES

# Version 0.3.0 made this folder, by this command with `--games 40`.
ARCHIVE = Path(__file__).with_name("unscaled-points.tar.xz")
COMPARE = (
    "compare --players 2 --seats learned,tactician --vary points=[3,2,1],[18,12,6],[1,1,1] "
    "--out folder"
)
POLICIES = {
    "feinter": {"based_on": "tuned", "feint": 0.3},
    "trickster": {"based_on": "tactician", "trick": "each"},
    "thinker": {"based_on": "tactician", "playouts": 32},
}
TABLES = {
    "marker": {},
    "ties": {"marker_ties": "builder", "first_holder_topples": "runner-up"},
    "totals": {"win_rule": "most-points", "players": 2},
    "other pieces": {"pillars": [2, 1, 1], "players": 3},
}


def rulebook(factor, points, policy):
    """Every kind of number of points that a rulebook can have, multiplied by `factor`."""

    def rule(when, then, amount, *conditions):
        return {"when": when, "then": then, "amount": amount * factor, "only_if": [*conditions]}

    return {
        "points": [each * factor for each in points],
        "seat_bonus": [0, factor],
        "handicaps.help.bonus": 2 * factor,
        "seats": f"{policy}:casual:help",
        "policies": POLICIES,
        "custom_rules": {
            "deep": rule("build", "points", 2, "from_floor == 0", f"points < {3 * factor}"),
            "fine": rule("abort", "points", -1, f"score >= {3 * factor}"),
            "layer": rule("floor", "lasting-points", 1),
            "heckler": rule("objection", "points", 1),
        },
    }


def as_stored(scenario):
    return scenario.model_copy(update={"points_are_unscaled": True})


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("policy", ["tactician", "feinter", "trickster", "learned"])
@pytest.mark.parametrize(("points", "factor"), [((3, 2, 1), 6), ((1, 1, 1), 7), ((5, 3, 1), 3)])
def test_a_multiple_of_a_rulebook_plays_the_same_games(table, policy, points, factor):
    one, many = (build_scenario(rulebook(k, points, policy), TABLES[table]) for k in (1, factor))
    games = play_games(one, 1, 0, 200).tobytes()
    assert play_games(many, 1, 0, 200).tobytes() == games
    assert play_games(as_stored(many), 1, 0, 200).tobytes() != games


def test_a_player_who_looks_ahead_plays_the_same_games():
    seats = {"players": 2, "seats": "thinker:casual:help,tactician"}
    one, many = (play(3, rulebook(k, (3, 2, 1), "thinker") | seats) for k in (1, 6))
    assert one.tobytes() == many.tobytes()


def test_a_replay_gives_the_same_chances_and_the_literal_points():
    bonus = {"seats": "learned:casual:help,learned", "players": 2}
    one, many = (
        build_scenario(bonus | {"points": [3 * k, 2 * k, k], "handicaps.help.bonus": 10 * k})
        for k in (1, 2)
    )
    first, second = (replay_game(each, 1, 0, judge=one.nets[0]) for each in (one, many))
    assert first.judged == second.judged != {}
    assert {pillar["points"] for pillar in second.pillars} == {6, 4, 2}


@pytest.mark.parametrize("policy", ["tactician", "learned"])
def test_nearly_a_multiple_plays_nearly_the_same_games(policy):
    # The last builder wins, so points decide nothing but what the players make of them.
    table = {"seats": policy, "win_rule": "last-builder"}
    near = build_scenario(table | {"points": [19, 12, 6]})
    printed = play(400, table)["trace"]
    now, then = (
        play_games(each, 1, 0, 400)["trace"] == printed for each in (near, as_stored(near))
    )
    assert now.mean() > 0.6 > 0.3 > then.mean()


@pytest.mark.parametrize(
    ("settings", "scale"),
    [
        ({"pillars": [0, 0, 5]}, 1),
        ({"points": [9, 2, 1], "pillars": [0, 2, 3]}, 1),
        ({"points": [2, 3, 1]}, 1),
        ({"points": [1, 1, 1]}, Fraction(5, 8)),
        ({"points": [5, 3, 1], "pillars": [1, 1, 1]}, Fraction(3, 2)),
    ],
)
def test_only_points_on_another_scale_play_other_games_than_before(settings, scale):
    scenario = build_scenario(settings | {"seats": "learned,tactician", "players": 2})
    now, then = (play_games(each, 1, 0, 100) for each in (scenario, as_stored(scenario)))
    assert scenario.point_scale == scale
    assert (now.tobytes() == then.tobytes()) == (scale == 1)
    assert ("points_are_unscaled" in early_faults(scenario)) == (scale != 1)
    assert key_of("a", scenario, 1) != key_of("a", as_stored(scenario), 1)


def test_an_earlier_folder_replays_as_it_was_played_and_takes_no_more_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(filter="data")
    stored = StoredGames.open(Path("folder"))
    scenarios = stored.manifest.scenarios
    assert [each.points_are_unscaled for each in scenarios.values()] == [False, True, True]
    for name, scenario in scenarios.items():
        played = play_games(scenario, stored.manifest.seed, 0, 40)
        assert played["trace"].tolist() == next(stored.blocks(name))["trace"].ravel().tolist()
        assert Shell().json(f"replay folder --scenario {name} --game 2")["events"]
    assert EARLY_POINTS in Shell().json("report folder")["notice"]
    refused = Shell().attempt(f"{COMPARE} --games 50")
    assert (refused.exit_code, "scale of points" in refused.stderr) == (2, True)


def test_a_new_folder_is_added_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
    Shell().json(f"{COMPARE} --games 40")
    assert EARLY_POINTS not in Shell().json(f"{COMPARE} --games 50")["notice"]
