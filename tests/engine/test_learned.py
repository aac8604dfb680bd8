"""The nets' choices and their gradient. Few games, since these tests also run as plain Python."""

from itertools import groupby, pairwise

import numpy as np
import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.learned.desks import MEMORY, Desk
from paletti_sim.engine.learned.seating import new_net
from paletti_sim.engine.replay import replay_game
from paletti_sim.scenario import net_shape as shape
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.net_shape import Head
from paletti_sim.scenario.weights import pack, shipped, unpack
from paletti_sim.searches.training.curriculum import against
from paletti_sim.searches.training.lessons import blank_net
from tests.engine.playing import NEEDS_MANY_GAMES, play, replays, sealed

CURIOSITY = 0.05


def keen(net):
    for head, bias in ((Head.BUILD, 2), (Head.SPOT, 2), (Head.POSE, 2), (Head.OBJECT, 1)):
        net[shape.HEADS + head * shape.HEAD_LAYER] += bias
    return net.astype(np.float32)


def noisy_net(seed):
    """A net whose every weight counts, and that mostly builds."""
    return keen(blank_net(seed) + np.random.default_rng(seed).uniform(-0.02, 0.02, shape.NET_SIZE))


def plain_head(net, trunk, head, inputs):
    def layer(at, values, width):
        rows = net[at:][: (1 + len(values)) * width].reshape(-1, width)
        return rows[0] + values @ rows[1:]

    first = np.maximum(layer(trunk, inputs, shape.WIDTH), 0)
    second = np.maximum(layer(trunk + shape.FIRST_LAYER, first, shape.WIDTH), 0)
    return layer(shape.HEADS + head * shape.HEAD_LAYER, second, shape.OPTION_FEATURES)


def log_softmax(values):
    return values - np.log(np.exp(values).sum())


def objective(net, steps, menus, surprises):
    """What the gradient should climb: the likelihood of good choices and of true outcomes."""
    total = 0.0
    for step, own_menus, surprise in zip(steps, menus, surprises, strict=True):
        inputs = step["inputs"].astype(float)
        total += surprise @ plain_head(net, shape.CRITIC, Head.CHANCES, inputs)[:3]
        for rows in own_menus:
            values, taken = [], []
            for row in rows:
                features = row["features"].reshape(-1, 8)
                weights = plain_head(net, shape.ACTOR, row["head"], inputs[: -shape.HINTS])
                values += [*(weights @ features)[features[0] > 0]]
                taken += list(row["taken"][features[0] > 0] > 0)
            if rows[0]["head"] not in (Head.COLOUR, Head.POSE):
                values, taken = [*values, 0], [*taken, not any(taken)]
            logs = log_softmax(np.array(values))
            total += surprise[1] * logs[taken].sum() - CURIOSITY * np.exp(logs) @ logs
    return total


def test_the_gradient_agrees_with_finite_differences():
    net, table = noisy_net(1), build_scenario({"players": 2, "marker_from": "blue"})
    desk = Desk(new_net(net))
    desk.lay([against(table, table.policies["greedy"], 0)])
    gradient = desk.gradient(3, range(1), CURIOSITY).astype(float)
    notes, outcome = desk._notes[0], desk._tables[0]["outcome"]
    steps = notes["steps"][: notes["step_count"]]
    assert len(steps) > 3
    assert outcome["culprit"]

    def menu_of(place):
        return {Head.SPOT: -1, Head.POSE: place}.get(notes["rows"][place]["head"], -2)

    stops = [*steps["first_row"][1:], notes["row_count"]]
    menus = [
        [notes["rows"][list(own)] for _, own in groupby(range(first, stop), menu_of)]
        for first, stop in zip(steps["first_row"], stops, strict=True)
    ]
    chances, hazards = (steps[name][:, :3].astype(float) for name in ("chances", "hazards"))
    changes = hazards - hazards.sum(axis=1, keepdims=True) * chances
    changes[:-1] += np.diff(chances, axis=0)
    surprises = [MEMORY ** np.arange(len(steps) - at) @ changes[at:] for at in range(len(steps))]

    parts = (shape.ACTOR, shape.FIRST_LAYER, shape.CRITIC, shape.CRITIC + shape.FIRST_LAYER)
    ends = (*parts, shape.HEADS, shape.NET_SIZE - shape.HEAD_LAYER, shape.NET_SIZE)
    for first, stop in pairwise(ends):
        way = np.zeros(len(net))
        way[first:stop] = np.random.default_rng(first).normal(size=stop - first)
        up, down = (objective(net + by * way, steps, menus, surprises) for by in (1e-7, -1e-7))
        size = np.linalg.norm(gradient[first:stop])
        assert size > 0
        assert (up - down) / 2e-7 == pytest.approx(gradient @ way, abs=0.01 * size)


def early_weights(players, version=1):
    """A noisy net, in a file for an earlier version of the inputs."""
    net = blank_net(2)
    is_new = np.zeros(len(net), bool)
    for trunk in (shape.ACTOR, shape.CRITIC):
        first = 1 + {1: 128, 2: 160}[version]
        is_new[trunk + first * shape.WIDTH : trunk + (1 + shape.SEEN) * shape.WIDTH] = True
    noise = np.zeros(len(net))
    noise[~is_new] = np.random.default_rng(2).uniform(-0.02, 0.02, (~is_new).sum())
    numbers = keen(net + noise)[~is_new]
    return unpack(sealed({"features": version, "players": [players]}, numbers), "it").id


@pytest.mark.parametrize(
    ("table", "own", "trace"),
    [
        ({"players": 2}, {"without": "choosing-spots"}, 6208727928714554078),
        ({"players": 3, "neutral": "each-turn"}, {"without": "danger"}, -3054624750998933973),
        ({"players": 4}, {"without": "trapping", "whim": 0.2}, 6924126586741346446),
    ],
)
def test_an_early_net_plays_its_stored_game_with_or_without_the_compiler(table, own, trace):
    policies = {"own": own | {"weights": early_weights(table["players"])}}
    scenario = build_scenario(table | {"seats": "own", "policies": policies})
    stored = scenario.model_copy(update={"nets_may_hold_floors": True})
    assert play_games(stored, 1, 0, 1)["trace"][0] == trace


@pytest.mark.parametrize(
    ("rules", "trace"),
    [
        (
            {"first_holder_topples": "runner-up", "pillars": [1, 1, 1], "floors": 4},
            5664396305819354271,
        ),
        (
            {"win_rule": "most-points", "seat_bonus": [0, 2], "marker_ties": "builder"},
            -6999308916871045609,
        ),
    ],
)
def test_a_net_plays_the_recorded_game_under_house_rules(rules, trace):
    table = {"players": 2, "seats": "own:child:kid,own", "handicaps.kid.wins_toppling": True}
    table["policies.own.weights"] = early_weights(2, version=2)
    assert play(1, table | rules)["trace"][0] == trace


def test_a_net_that_hates_every_pose_lays_the_floor_all_the_same():
    net = noisy_net(3)
    for head in (Head.POSE, Head.PASS, Head.OBJECT, Head.FEINT):
        net[shape.HEADS + head * shape.HEAD_LAYER] -= 50
    table = {"players": 2, "seats": "own", "policies.own.weights": pack({2: net}).id}
    scenario = build_scenario(table, {"pillars": [1, 1, 1], "floors": 3})
    now = replay_game(scenario, 1, 1)
    then = replay_game(scenario.model_copy(update={"nets_may_hold_floors": True}), 1, 1)
    assert now.outcome["top_floor"] > 1 == then.outcome["top_floor"]
    assert "held-back" in {event.get("no_floor") for event in then.events}
    assert "held-back" not in {event.get("no_floor") for event in now.events}


def test_a_net_that_puts_a_pillar_back_does_so_on_purpose():
    net = noisy_net(3)
    for head in (Head.SPOT, Head.PASS):
        net[shape.HEADS + head * shape.HEAD_LAYER] -= 50
    table = {"players": 2, "seats": "own", "policies.own.weights": pack({2: net}).id}
    game = replay_game(build_scenario(table, {"hands.casual.jolt": 0.001}), 1, 0)
    first = next(event for event in game.events if event["kind"] == "abort")
    assert first["on_purpose"]
    assert first["true_risk"] > 0


def test_a_watcher_changes_nothing_and_judges_every_choice():
    scenario = build_scenario({"players": 2, "seats": "learned,greedy"})
    watched = replay_game(scenario, 1, 0, judge=shipped("learned").id)
    assert watched.outcome == play(1, {"players": 2, "seats": "learned,greedy"})
    assert len(watched.judged) > watched.outcome["turns"][0] / 2
    assert all(min(each) >= 0 and sum(each) < 1 for each in watched.judged.values())


def without(denial, **settings):
    policies = {"own": {"based_on": "learned", "without": denial}}
    return {"seats": "own", "policies": policies} | settings


@NEEDS_MANY_GAMES
def test_a_denied_player_keeps_to_its_denial():
    def passes(event):
        return event["kind"] == "abort" and event["true_risk"] == 0

    def moves_thick(event):
        return event["kind"] == "move" and event["pillar"] % 5 == 0

    assert play(200, without("nothing"))["challenges"].sum() > 0
    assert play(200, without("objecting"))["challenges"].sum() == 0
    for denial, is_done in (("passing", passes), ("thick-pillar", moves_thick)):
        games = {each: replays(40, without(each, challenges=False)) for each in (denial, "nothing")}
        done = {k: sum(is_done(e) for g in own for e in g.events) for k, own in games.items()}
        assert done[denial] == 0 < done["nothing"]


@NEEDS_MANY_GAMES
def test_a_net_topples_on_purpose_only_where_that_wins():
    def is_topple(event):
        return event["kind"] == "collapse" and event.get("on_purpose")

    def topples(rule):
        games = replays(60, {"seats": "learned", "first_holder_topples": rule})
        return [game.outcome[0] for game in games if is_topple(game.events[-1])]

    assert topples("no-winner") == []
    assert topples("wins")
    assert all(row["winner"] == row["culprit"] for row in topples("wins"))
