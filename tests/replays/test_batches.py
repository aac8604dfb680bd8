"""Folders whose scenarios do not all share one seed and number of games."""

import pytest

from paletti_sim.replays.finding import find_game, scenario_names
from paletti_sim.replays.stored import replay_stored
from paletti_sim.report.replay.example import typical_example
from paletti_sim.report.replay.story import reason_for
from paletti_sim.runner.run import open_run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import Batch, Manifest
from paletti_sim.studies.command_plans import plan_run


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    mixed = build_scenario({"seats": "greedy,tactician,tactician,tactician"})
    manifest = Manifest.new(
        scenarios={
            "mixed": mixed,
            "few": build_scenario(),
            "plain": build_scenario({"players": 3}),
        },
        seed=1,
        games=20,
        own_games={"few": 5},
        margin_percent=10,
        plan=plan_run(mixed, "mixed").to_json(),
        command="",
    )
    folder = tmp_path_factory.mktemp("batches") / "out"
    with open_run(manifest, folder, threads=1, scheduler=None, progress=False) as run:
        run.play()
        run.follow_up({"later": mixed}, Batch(seed=99, games=30))
        return run.stored


@pytest.mark.parametrize(("name", "seed", "games"), [("few", 1, 5), ("later", 99, 30)])
def test_a_scenario_replays_on_its_own_batch(results, name, seed, games):
    replayed = replay_stored(results, name, range(games), 0)
    assert [game.seed for game in replayed] == [seed] * games
    assert f"among {games} games" in reason_for(find_game(results, [name], "longest", None))


def test_games_of_two_seeds_are_not_shown_as_one(results):
    with pytest.raises(BadInputError, match="side by side"):
        scenario_names(results, ["mixed", "later"])


def test_a_report_shows_the_plainest_table(results):
    assert typical_example(results, str).story.sides[0].name == "plain"
