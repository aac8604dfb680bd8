"""House rules, piece sets and handicaps, put before the referee and told in words."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paletti_sim.replays.stored import StoredGame
from paletti_sim.report.replay.ending import tell_ending
from paletti_sim.report.replay.telling import tell_turns
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from tests.engine.playing import play
from tests.referee.checks import FoulError
from tests.referee.games import documents
from tests.referee.referee import review
from tests.referee.tables import scenario_of
from tests.referee.test_games import seeded, seeds

ENDINGS = [
    {"win_rule": "last-builder"},
    {"win_rule": "most-points"},
    {"win_rule": "most-points", "first_holder_topples": "wins"},
    {"first_holder_topples": "runner-up"},
    {},
]
SWITCHES = ("wins_ties", "wins_toppling", "unchallenged")
SWITCHES += ("second_try", "no_lifting", "steadied", "weak_hand")
handicaps = st.fixed_dictionaries(
    dict.fromkeys(("bonus", "pillar_bonus"), st.integers(0, 2))
    | dict.fromkeys(SWITCHES, st.booleans())
)
seats = st.builds(
    "{}:{}:{}".format,
    st.sampled_from(["tactician", "learned", "quarrelsome", "trickster"]),
    st.sampled_from(["child", "casual", "steady"]),
    st.sampled_from(["none", "aid", "gift"]),
)
house_tables = st.fixed_dictionaries(
    {
        "seats": st.lists(seats, min_size=2, max_size=4),
        "rules": st.sampled_from(ENDINGS),
        "marker_ties": st.sampled_from(["holder", "builder"]),
        "seat_bonus": st.lists(st.integers(0, 2), max_size=5),
        "upper_supports": st.sampled_from([2, 3]),
        "support_rule": st.sampled_from(["when-laid", "always"]),
        "hand_model": st.sampled_from(["reserve", "reserve", "constant"]),
        "floors": st.integers(3, 5),
        "pillars": st.sampled_from([[1, 1, 3], [0, 0, 3], [2, 0, 2], [0, 2, 1], [3, 2, 0]]),
        "handicaps": st.fixed_dictionaries({"aid": handicaps, "gift": handicaps}),
    }
)


def test_games_under_any_house_rules_keep_them_and_are_told_with_their_winner():
    seen = Counter()

    @seeded(90)
    @given(house_tables, seeds)
    def referee(table, seed):
        scenario = scenario_of(table | {"players": len(table["seats"]), "rotate": True})
        *_, game = documents(scenario, seed, 0, 1)
        review(game)
        row = game["result"]
        stored = StoredGame(scenario, seed, row, game["pillars"], game["events"])
        assert tell_turns(stored)[-1].number == row["turns"]
        who = f"Seat {row['winner']}" if row["winner"] else "Nobody"
        assert f"{who} wins" in tell_ending(stored)
        seen["second try"] += any(event.get("second_try", 0) for event in game["events"])
        seen["culprit wins"] += row["winner"] is not None and row["winner"] == row["culprit"]
        seen["no holder wins"] += row["winner"] not in (row["holder"], row["previous_holder"])
        is_stacked = any(event.get("on") is not None for event in game["events"])
        seen["stack below red"] += is_stacked and row["top_floor"] < 5

    referee()
    assert min(seen.values()) > 0, seen


@pytest.mark.parametrize(
    "settings",
    [
        *ENDINGS[:2],
        ENDINGS[3],
        {"marker_ties": "builder"},
        {"seat_bonus": [0, 2]},
        {"floors": 3},
        {"pillars": [2, 1, 1]},
        *({f"handicaps.help.{key}": True} for key in SWITCHES[:2]),
        {"handicaps.help.bonus": 2},
        {"handicaps.help.pillar_bonus": 1},
        {"handicaps.help.second_try": True},
        *({f"handicaps.help.{key}": True, "hand_model": "constant"} for key in SWITCHES[-2:]),
    ],
    ids=str,
)
def test_the_referee_sees_a_house_rule_that_was_not_agreed(settings):
    table = {"players": 2, "seats": "greedy:child:help,greedy", "handicaps.help.bonus": 0}
    agreed = next(documents(build_scenario(table), 0, 0, 1))
    with pytest.raises(FoulError):  # noqa: PT012
        for game in documents(build_scenario(table, settings), 0, 0, 200):
            review(game | {key: agreed[key] for key in ("rules", "pieces", "handicaps")})


def test_a_tower_that_cannot_stand_falls_however_well_it_is_held():
    held = {"seats": "random:child:help", "handicaps.help.steadied": True, "effort.steadied": 0.01}
    falls = []
    for game in documents(build_scenario(held), 0, 0, 8):
        review(game)
        falls += [each["true_risk"] for each in game["events"] if each["kind"] == "collapse"]
    assert set(falls) == {1}


def test_a_handicap_moves_with_its_player_and_a_seats_bonus_stays():
    scenario = build_scenario(
        {"players": 3, "seats": "::help,:,:", "handicaps.help.bonus": 2, "seat_bonus": "1"}
    )
    bonuses = [[each.bonus for each in scenario.handicaps_by_seat(turn)] for turn in range(3)]
    assert bonuses == [[3, 0, 0], [1, 2, 0], [1, 0, 2]]


@pytest.mark.parametrize("rule", ["last-builder", "most-points"])
@pytest.mark.parametrize(("policy", "others"), [("tactician", "greedy"), ("learned", "tactician")])
def test_the_better_player_is_still_better_under_another_win_rule(rule, policy, others):
    rows = play(600, {"players": 2, "seats": [policy, others], "rotate": True, "win_rule": rule})
    assert (rows["winner"] == rows["rotation"] + 1).sum() > 0.5 * (rows["winner"] > 0).sum()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"win_rule": "most-points", "first_holder_topples": "runner-up"}, "win_rule = marker"),
        ({"floors": 3, "marker_from": "orange"}, "the last floor is yellow"),
        ({"floors": 2}, "from 3 to 5"),
        ({"pillars": [1, 0, 1]}, "3 to 5 pillars, not 2"),
        ({"pillars": [2, 2, 2]}, "3 to 5 pillars, not 6"),
        ({"seat_bonus": [0, 21]}, "from 0 to 20"),
        ({"seat_bonus": [0.5]}, "whole numbers"),
        ({"seats": "::kid", "handicaps.kid.pillar_bonus": 6}, "from 0 to 5"),
        ({"effort.steadied": 1.5}, "from 0 to 1"),
        ({"seats": "tactician:child:kid"}, "To define it"),
        ({"handicaps.kid.bonus": 1}, "No seat has the handicap 'kid'"),
        ({"handicaps.adult.weak_hand": True}, "tactician:casual:adult"),
    ],
)
def test_what_is_impossible_is_refused(settings, cause):
    with pytest.raises(BadInputError, match=cause):
        build_scenario(settings)
