"""Each handicap against another way to write the same game."""

from itertools import accumulate

import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.learned.setting import setting_of
from paletti_sim.replays.events import played_events
from paletti_sim.replays.positions import Position
from paletti_sim.replays.stored import play_again
from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.net_shape import POSITION, SEEN, SEEN_BY_VERSION
from paletti_sim.scenario.worlds import of_game, with_worlds
from paletti_sim.searches.training.curriculum import is_practised
from paletti_sim.store.identity import is_same, key_of
from tests.engine.playing import NEEDS_MANY_GAMES, play, replays

pytestmark = NEEDS_MANY_GAMES
POLICIES = ["tactician", "random", "learned"]
LATER = [{"pillar_bonus": 1}]
LATER += [{key: True} for key in ("second_try", "no_lifting", "steadied", "weak_hand")]


def table(policy, help_, hands="child", other=None):
    other = other or policy
    seats = f"{policy}:{hands}:help,{other},{other}"
    return {"players": 3, "seats": seats, "rotate": True, "handicaps": {"help": help_}}


def assert_same_play(one, other):
    """A rule's own events are in the trace."""
    for column in set(one.dtype.names) - {"trace", "rules_fired"}:
        assert (one[column] == other[column]).all(), column


@pytest.mark.parametrize("policy", [*POLICIES, "lookahead"])
@pytest.mark.parametrize("rules", [{}, {"points": [7, 4, 1]}, {"win_rule": "most-points"}])
def test_a_pillar_bonus_plays_as_a_custom_rule_with_those_points(policy, rules):
    games, other = (2, "greedy") if policy == "lookahead" else (150, policy)
    rules = rules | {"policies.lookahead.playouts": 32} if policy == "lookahead" else rules
    rule = {"when": "build", "only_if": ["has_handicap"], "then": "points", "amount": 2}
    plain = table(policy, {"wins_ties": True}, other=other) | rules
    helped = play(games, plain | {"handicaps": {"help": {"wins_ties": True, "pillar_bonus": 2}}})
    assert_same_play(helped, play(games, plain | {"custom_rules": {"more": rule}}))
    assert (helped != play(games, plain)).any()


@pytest.mark.parametrize("policy", POLICIES)
def test_a_pillar_bonus_is_on_the_scale_of_the_points(policy):
    doubled = table(policy, {"pillar_bonus": 2}) | {"points": [6, 4, 2]}
    assert (play(100, table(policy, {"pillar_bonus": 1})) == play(100, doubled)).all()


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("model", ["reserve", "constant"])
@pytest.mark.parametrize(
    ("keys", "factor"),
    [(["steadied"], 0.6), (["weak_hand"], 1.3), (["steadied", "weak_hand"], 0.6 * 1.3)],
)
def test_a_factor_plays_as_hands_that_shake_so_much_more(policy, model, keys, factor):
    child, shared = HANDS["child"], {"hand_model": model}
    own = {"based_on": "child", "jolt": child.jolt * factor, "slip": child.slip * factor}
    helped = play(100, table(policy, dict.fromkeys(keys, True)) | shared)
    by_hands = table(policy, {"bonus": 0}, "own") | shared | {"hands": {"own": own}}
    assert (helped == play(100, by_hands)).all()
    assert (helped != play(100, table(policy, {"bonus": 0}) | shared)).any()


def test_a_weak_hand_slips_at_most_always():
    own = table("greedy", {"weak_hand": True}) | {"hands.child.slip": 0.9}
    scenario = build_scenario(own)
    assert scenario.hands_of(scenario.seats[0]).slip == 1


@pytest.mark.parametrize("policy", ["tactician", "learned"])
def test_each_world_has_its_own_factors(policy):
    own = {"seats": f"{policy}:child:a,{policy}::b,{policy}", "players": 3, "rotate": True}
    scenario = build_scenario(own | {"handicaps.a.steadied": True, "handicaps.b.weak_hand": True})
    scenario = with_worlds(scenario, draw_worlds([scenario], (), 8))
    rows = play_games(scenario, 1, 0, 16)["trace"].reshape(16, 3)
    worlds = [of_game(scenario, game) for game in range(16)]
    for game, world in enumerate(worlds):
        assert (play_games(world, 1, game, 1)["trace"] == rows[game]).all()
    assert len({each.effort.steadied for each in worlds}) == 8
    assert len({each.effort.weak_hand for each in worlds}) == 8


@pytest.mark.parametrize("policy", POLICIES)
def test_a_table_at_which_nobody_may_lift_plays_without_lifting(policy):
    barred = {"players": 3, "seats": f"{policy}::help", "handicaps.help.no_lifting": True}
    without = {"players": 3, "seats": policy, "lifting": "none"}
    assert (play(100, barred) == play(100, without)).all()


def test_no_lifting_makes_only_its_own_players_pulls_riskier():
    def first_risks(seats):
        own = {"seats": seats, "handicaps.help.no_lifting": True, "colour_choice": "random"}
        firsts = (game.events[1] for game in replays(40, own | {"players": 2}))
        return [each.get("true_risk", 0) for each in firsts]

    plain = {"players": 2, "seats": "random", "colour_choice": "random"}
    usual = [game.events[1].get("true_risk", 0) for game in replays(40, plain)]
    assert first_risks("random,random::help") == usual
    assert sum(first_risks("random::help,random")) > sum(usual)


def second_tries(games, settings):
    """Each second try, with the event before it."""
    return [
        (game.events[at - 1], event)
        for game in replays(games, settings)
        for at, event in enumerate(game.events)
        if event.get("second_try")
    ]


@pytest.mark.parametrize("policy", [*POLICIES, "lookahead"])
def test_every_kind_of_player_takes_second_tries(policy):
    own = table(policy, {"second_try": True}, other="greedy") | {"hands.child.reaction": 1}
    own |= {"policies.lookahead.playouts": 16} if policy == "lookahead" else {}
    tries = second_tries(6 if policy == "lookahead" else 30, own)
    assert any(second["kind"] == "move" for _, second in tries)
    for first, second in tries:
        assert (first["kind"], first["seat"], second["seat"]) == ("abort", 1, 1)
        assert first["pillar"] != second["pillar"]
        assert "second_try" not in first


def test_the_trick_of_giving_up_spends_only_one_pillar_a_turn():
    own = table("sly", {"second_try": True}) | {"policies.sly.trick": "give-up"}
    assert play(5, own)["aborts"].all()
    assert not second_tries(5, own)


@pytest.mark.parametrize("help_", LATER, ids=str)
def test_a_net_is_told_of_each_later_handicap_and_has_yet_to_practise_it(help_):
    helped = build_scenario(table("learned", help_))
    plain = build_scenario(table("learned", {"wins_ties": True}))
    block = slice(SEEN_BY_VERSION[2] - POSITION, SEEN - POSITION)
    for seat in range(3):
        assert any(setting_of(helped, helped.seats, seat)[block])
        assert not any(setting_of(plain, plain.seats, seat)[block])
    assert (is_practised(plain), is_practised(helped)) == (True, False)
    assert is_practised(helped.model_copy(update={"seats": helped.seats[1:2] * 3}))


@pytest.mark.parametrize(("help_", "is_read"), [({"bonus": 1}, False), ({"steadied": True}, True)])
def test_the_range_of_a_factor_is_part_of_a_scenario_only_where_it_is_read(help_, is_read):
    scenario = build_scenario(table("greedy", help_))
    worlds = draw_worlds([scenario], (), 4)
    ranges = {key: own for key, own in worlds.ranges.items() if key != "effort.steadied"}
    now, before = (
        with_worlds(scenario, each)
        for each in (worlds, worlds.model_copy(update={"ranges": ranges}))
    )
    assert (key_of("run", now, 0) != key_of("run", before, 0)) is is_read
    assert is_same(now, before) is not is_read


def test_a_replay_and_the_table_of_events_count_a_pillar_bonus():
    scenario = build_scenario(table("greedy", {"pillar_bonus": 3, "second_try": True}))
    (events,) = played_events(scenario, "run", 0, range(3))
    rows = [each for each in events.to_pylist() if each["rotation"] == 1]
    expected = []
    for index in range(3):
        game = play_again(scenario, "run", 0, index, 1, chances=False)
        positions = accumulate(game.events, Position.after, initial=Position.before_blue(game))
        own = zip([*positions][1:], game.events, strict=True)
        expected += [(position.scores[2], event.get("second_try")) for position, event in own]
    assert [(each["score_2"], each["second_try"]) for each in rows] == expected
    assert min(score for score, _ in expected if score) == 4
