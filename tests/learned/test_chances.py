"""From a watcher's judgements to each event's chances, on made-up games and played ones."""

import pytest

from paletti_sim.replays.chances import with_chances
from paletti_sim.replays.stored import play_again
from paletti_sim.scenario.building import build_scenario


def event(turn, kind, risk=None, **more):
    return {"turn": turn, "seat": 1, "kind": kind, **({"true_risk": risk} if risk else {}), **more}


def told(events, judged, winner=2):
    return with_chances([event(0, "floor"), *events], judged, winner, [0.6, 0.6])


def test_no_event_gives_away_what_follows_it():
    events = [
        event(1, "move", 0.01),
        event(1, "marker"),
        event(2, "propose"),
        event(2, "object"),
        event(2, "collapse", 0.1),
    ]
    start, marked, proposed = [0.4, 0.4], [0.6, 0.3], [0.55, 0.3]
    chances = [each["chances"] for each in told(events, {1: start, 3: marked, 4: proposed})]
    assert chances == [start, marked, marked, proposed, proposed, [0, 1]]


def test_a_game_that_nobody_wins_ends_with_no_chances():
    assert told([event(1, "collapse", 0.1)], {1: [0.4, 0.4]}, None)[-1]["chances"] == [0, 0]


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (event(1, "move", 0.05), "choice"),
        (event(1, "move", 0.7), "luck"),
        (event(1, "abort", 0.05), "luck"),
        (event(1, "abort"), "choice"),
        (event(1, "abort", 1.0), "choice"),
        (event(1, "collapse", 0.3), "luck"),
        (event(1, "collapse", 1.0, on_purpose=True), "choice"),
    ],
)
def test_a_turning_point_is_luck_if_it_was_likelier_to_go_otherwise(deed, cause):
    assert told([deed], {1: [0.4, 0.4]})[-1]["turning_point"] == cause


def test_only_the_few_largest_swings_are_turning_points():
    firsts = [0.5, 0.55, 0.3, 0.7, 0.58, 0.2, 0.5, 0.05]
    judged = {1 + turn: [first, 0.95 - first] for turn, first in enumerate(firsts)}
    events = told([event(turn, "move", 0.01) for turn in range(1, 9)], judged)
    assert [each["turn"] for each in events if "turning_point" in each] == [3, 5, 6, 7]


@pytest.mark.parametrize(
    "settings",
    [
        {"first_holder_topples": "runner-up", "handicaps.kid.bonus": 7},
        {"first_holder_topples": "runner-up", "seat_bonus": [12], "seats": "learned:casual:kid"},
        {"win_rule": "most-points", "seat_bonus": [0, 12]},
        {"handicaps.kid.bonus": 20},
    ],
)
def test_a_head_start_does_not_make_a_first_move_a_turning_point(settings):
    family = {"players": 2, "seats": "tactician:child:kid,tactician", "handicaps.kid.bonus": 0}
    table, jumps = build_scenario(family, settings), 0
    for game in range(30):
        judged, plain = (play_again(table, "a", 2, game, 0, chances=on) for on in (True, False))
        assert judged.row == plain.row
        first_moves = [e for e in judged.events if e["turn"] <= 2 and e["kind"] == "move"]
        jumps += any("turning_point" in each for each in first_moves)
    assert jumps <= 2
