"""What a player who looks ahead may know, and what they make of it."""

import numpy as np
import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.lookahead.options import SCRIPTED
from paletti_sim.engine.lookahead.playouts import imagine, play_out
from paletti_sim.engine.lookahead.racing import race
from paletti_sim.engine.lookahead.turns import look_ahead
from paletti_sim.engine.play.set_up import set_up
from paletti_sim.engine.play.turn import act, begin_turn, end_turn, play_turn
from paletti_sim.engine.players.choices import DECLINE, choose_action
from paletti_sim.engine.players.hands import slip_chance, true_pull
from paletti_sim.engine.replay import replay_game
from paletti_sim.engine.table import lay_tables
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from tests.engine.playing import NEEDS_MANY_GAMES, lead_in_standard_errors

LONE = {"seats": ["lookahead", "tactician", "tactician", "tactician"]}


@pytest.fixture(autouse=True)
def _hashes_may_overflow():
    with np.errstate(over="ignore"):
        yield


def at_a_choice(turn, index=0, **settings):
    """The game, a spare record, and whose main choice it is. Nothing falls before then."""
    scenario = build_scenario(settings)
    game = lay_tables(scenario)[0]
    set_up(game, 1, index)
    jolts = [player.hands.jolt for player in game.players]
    for player in game.players:
        player.hands.jolt = 0
    while game.turn < turn - 1 and not game.is_over:
        play_turn(game)
    for player, jolt in zip(game.players, jolts, strict=True):
        player.hands.jolt = jolt
    return game, lay_tables(scenario), begin_turn(game)


def noisy(means, seed, calls=None):
    """Trials with much shared luck and a little of their own."""
    rng = np.random.default_rng(seed)
    results = rng.normal(0, 5, 2000) + rng.normal(np.c_[means], 0.3, (len(means), 2000))

    def trials(option, first, count):
        if calls is not None:
            calls.append(count)
        return list(results[option, first : first + count])

    return trials


def test_a_race_finds_the_better_option_through_shared_luck():
    found = [race(0, [1, 2, 3, 4], noisy([0, -0.2, 0, 0.3, 0], seed), 300) for seed in range(50)]
    assert found.count(3) >= 47


def test_noise_alone_seldom_displaces_a_slightly_better_script():
    found = [race(0, [1, 2, 3, 4], noisy([0.03, 0, 0, 0, 0], seed), 300) for seed in range(200)]
    assert found.count(0) >= 170


@pytest.mark.parametrize("budget", [1, 5, 17, 64, 1000])
@pytest.mark.parametrize("others", [0, 1, 4, 11])
def test_a_race_keeps_to_its_budget(budget, others):
    calls = []
    race(0, range(1, others + 1), noisy([0] * 12, 0, calls), budget)
    assert sum(calls) <= budget
    assert sum(calls) >= 0.9 * budget or budget < 64 or not others


def test_every_copy_has_its_own_hidden_fit_and_none_has_the_games():
    game, spare, seat = at_a_choice(1, lifting="none", fit_mm=0.05)
    blue = game.tower.storeys[0].touching
    pillar = next(index for index in range(20) if blue >> index & 1)
    efforts = [true_pull(game, seat, pillar)[0]]
    for number in range(12):
        imagine(game, spare, seat, DECLINE, number)
        assert spare[0].key != game.key
        efforts.append(true_pull(spare[0], seat, pillar)[0])
    assert len(set(efforts)) >= 10


def test_all_options_get_the_same_draws():
    game, spare, seat = at_a_choice(1)
    keys = set()
    for option in (DECLINE, choose_action(game, seat)):
        imagine(game, spare, seat, option, 7)
        keys.add(int(spare[0].key))
    assert len(keys) == 1


def test_in_every_copy_a_pull_is_as_risky_as_it_looked():
    misjudged = 0
    for index in range(8):
        game, spare, seat = at_a_choice(9, index, fit_mm=0, **{"hands.casual.eye_mm": 10})
        choice = choose_action(game, seat)
        for number in range(2):
            imagine(game, spare, seat, choice, number)
            imagined = slip_chance(spare[0], seat, *true_pull(spare[0], seat, choice.pillar))
            assert imagined == pytest.approx(choice.risk, rel=1e-3)
        true = slip_chance(game, seat, *true_pull(game, seat, choice.pillar))
        misjudged += true != pytest.approx(choice.risk, rel=0.01)
    assert misjudged >= 4


def test_looking_ahead_leaves_the_game_as_it_was():
    game, _, seat = at_a_choice(
        9, **LONE, **{"policies.lookahead.playouts": 7, "hands.casual.jolt": 0.4}
    )
    choose_action(game, seat)  # Fills the record's cache of pulls.
    before = np.asarray(game).tobytes()
    look_ahead(game, seat)
    assert np.asarray(game).tobytes() == before


@NEEDS_MANY_GAMES
def test_booking_collapses_gives_the_chance_that_playing_them_gives():
    game, spare, seat = at_a_choice(26, **{"hands.casual.eye_mm": 0})
    choice, chances, wins = choose_action(game, seat), np.zeros(2000), []
    play_out(game, spare, seat, SCRIPTED, 0, chances)
    copy = spare[0]
    for number in range(2000):
        imagine(game, spare, seat, choice, number)
        copy.playout.is_running = False
        act(copy, seat, choice)
        end_turn(copy)
        while not copy.is_over:
            play_turn(copy)
        wins.append(copy.outcome.winner == seat + 1)
    assert 0.05 < chances.mean() == pytest.approx(np.mean(wins), abs=0.04)
    assert chances.std() < np.std(wins)


@NEEDS_MANY_GAMES
def test_one_lookahead_beats_tacticians_who_overlook_a_win():
    settings = {"first_holder_topples": "wins", "policies.lookahead.playouts": 32}
    assert lead_in_standard_errors(60, "lookahead", "tactician", settings) > 2


@NEEDS_MANY_GAMES
def test_a_lookahead_game_replays_as_it_was_played():
    table = {"players": 3, "seats": LONE["seats"][:3], "policies.lookahead.playouts": 32}
    scenario = build_scenario(table)
    rows = play_games(scenario, 1, 0, 8)
    assert all(replay_game(scenario, 1, game).outcome[0] == rows[game] for game in (3, 7))
    assert (rows["trace"] != play_games(build_scenario({"players": 3}), 1, 0, 8)["trace"]).any()


@NEEDS_MANY_GAMES
def test_a_budget_too_small_to_show_anything_plays_the_script():
    scenario = build_scenario(LONE | {"policies.lookahead.playouts": 1})
    assert play_games(scenario, 1, 0, 1) == play_games(build_scenario({}), 1, 0, 1)


def test_only_one_seat_may_look_ahead():
    with pytest.raises(BadInputError, match="lookahead,tactician,tactician"):
        build_scenario({"players": 3, "seats": "lookahead"})
