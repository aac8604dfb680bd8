"""Games to tell, played without a results folder."""

from paletti_sim.engine.replay import replay_game
from paletti_sim.replays.stored import StoredGame
from paletti_sim.report.replay.ending import tell_ending
from paletti_sim.report.replay.story import Story, ToldGame
from paletti_sim.report.replay.telling import tell_turns
from paletti_sim.scenario.building import build_scenario
from paletti_sim.store.parquet import stored_rows


def played(count, **settings):
    scenario = build_scenario(settings)
    for index in range(count):
        replay = replay_game(scenario, 1, index)
        (row,) = stored_rows("a", replay.outcome)
        yield StoredGame(scenario, 1, row, replay.pillars, replay.events)


def story_of(game):
    side = ToldGame(game, tell_turns(game), tell_ending(game))
    return Story("", (side,), None, "", "", (game.scenario,))
