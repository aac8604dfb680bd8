"""Games that are played across worlds."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from paletti_sim.engine import worlds as world_tables
from paletti_sim.engine.batch import play_games
from paletti_sim.engine.machine import keeping
from paletti_sim.replays.events import played_events, stored_events
from paletti_sim.replays.stored import play_again, replay_stored
from paletti_sim.report.replay.story import tell_story
from paletti_sim.runner import workers
from paletti_sim.runner.run import Job, open_run
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Trick
from paletti_sim.scenario.weights import SHIPPED, shipped
from paletti_sim.scenario.world_recipe import Worlds
from paletti_sim.scenario.worlds import in_world, with_worlds
from paletti_sim.store.identity import key_of
from paletti_sim.store.manifest import Batch
from paletti_sim.store.survey import checked_manifest
from tests.across_worlds import COUNT, TABLES, across
from tests.cli.conftest import paletti  # noqa: F401 (a fixture)
from tests.made_up import made_up_manifest
from tests.referee.referee import review
from tests.runner.playing import play

SEED, GAMES = 5, 75
RUN = {name: across(TABLES[name]) for name in ("default", "nets")}


def without_world(rows):
    return rows[[name for name in rows.dtype.names if name != "world"]].tolist()


def store(folder, games=GAMES, threads=2):
    return play(made_up_manifest(RUN, games, seed=SEED), folder, threads=threads, progress=False)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return store(tmp_path_factory.mktemp("worlds"))


def test_a_recipe_gives_the_same_values_for_ever():
    ranges = {"effort.pull": (0.3, 0.8), "pieces.lobe_depth": (0, 0.2)}
    worlds = Worlds(ranges=ranges, draws=(7, 8))
    assert [list(worlds.world(number).settings.values()) for number in (1, 2)] == [
        [0.46185, 0.12509, "reserve"],
        [0.50533, 0.14457, "reserve"],
    ]


def test_scripts_and_nets_take_turns():
    worlds = across({}, 64).worlds
    pairs = Counter((w.careful, w.strong) for w in map(worlds.world, range(1, 64)))
    assert list(pairs.values()) == [7] * 9
    assert worlds.first(5).world(5) == worlds.world(5)
    assert worlds.first(5).count == 5


def test_a_world_seats_its_script_and_net_as_the_user_has_changed_them():
    table = {"seats": "tactician:child,learned,sly,random", "policies.greedy.risk": 1}
    scenario = across(TABLES["trick"] | table | {"players": 4})
    assert scenario.nets == sorted(shipped(name).id for name in SHIPPED)
    assert not across({}).nets
    plain = in_world(scenario, 5)
    assert [seat.policy for seat in plain.seats] == ["greedy", SHIPPED[1], "sly", "random"]
    assert plain.seats[0].hands == "child"
    assert plain.policies["greedy"].risk == 1
    assert plain.policies["sly"] == plain.policies["greedy"].model_copy(
        update={"trick": Trick.EACH}
    )
    unswapped = with_worlds(
        scenario, scenario.worlds.model_copy(update={"careful": (), "strong": ()})
    )
    assert in_world(unswapped, 5).seats == scenario.seats
    assert in_world(unswapped, 5).policies == scenario.policies


def test_other_worlds_are_other_games():
    slipping = across({"hands.casual.slip": 0.1})
    scenarios = [Scenario(), across({}), across({}, COUNT + 1), slipping]
    assert len({key_of("a", each, SEED) for each in scenarios}) == len(scenarios)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("name", TABLES)
def test_a_game_is_that_of_its_world(name, weighted):
    scenario = across(TABLES[name])
    rows = play_games(scenario, SEED, 7, 45, weighted=weighted)
    assert np.array_equal(rows["world"], rows["game"] % COUNT + 1)
    for number in range(1, COUNT + 1):
        plain = play_games(in_world(scenario, number), SEED, 7, 45, weighted=weighted)
        own = rows["world"] == number
        assert without_world(rows[own]) == without_world(plain[own])
        assert not plain["world"].any()


@pytest.mark.slow
def test_a_seat_looks_ahead_in_every_world():
    table = {"players": 2, "seats": "lookahead,tactician", "policies.lookahead.playouts": 4}
    scenario = across(table | {"rotate": True}, 2)
    rows = play_games(scenario, SEED, 1, 3).reshape(3, 2)
    for game, own in enumerate(rows, 1):
        plain = play_games(in_world(scenario, game % 2 + 1), SEED, game, 1)
        assert without_world(own) == without_world(plain)


def test_run_plays_a_world_from_its_names_and_settings(stored, paletti, tmp_path):  # noqa: F811
    world = RUN["nets"].worlds.world(5)
    seats = f"{world.strong}:child,{world.careful},{world.strong}"
    settings = " ".join(f"--set {key}={value}" for key, value in world.settings.items())
    paletti.json(
        f"run --players 3 --seats {seats} --rotate {settings} --games {GAMES} --seed {SEED} "
        f"--out {tmp_path / 'plain'}"
    )
    plain, ours = (pd.read_parquet(path / "games") for path in (tmp_path / "plain", stored.path))
    assert ours.world.dtype == "Int16"
    assert plain.world.isna().all()
    ours = ours.query("scenario == 'nets' and world == 5")
    assert plain[plain.game.isin(ours.game)].trace.tolist() == ours.trace.tolist() != []


@pytest.mark.parametrize(("threads", "seconds"), [(1, 0.5), (3, 0.002)])
def test_chunks_threads_and_resuming_change_no_row(tmp_path, monkeypatch, threads, seconds):
    monkeypatch.setattr(workers, "_WORLDS_CHUNK_SECONDS", seconds)
    store(tmp_path, 23, threads)
    with open_run(
        made_up_manifest(RUN, GAMES, seed=SEED), tmp_path, threads=threads, progress=False
    ) as run:
        run.play()
        for name, scenario in RUN.items():
            (trial,) = run.trials([Job(scenario, Batch(SEED, GAMES))])
            whole = play_games(scenario, SEED, 0, GAMES)
            assert np.array_equal(np.concatenate(list(run.stored.blocks(name))).ravel(), whole)
            assert np.array_equal(trial.ravel(), whole)
    assert len(list(tmp_path.glob("weights/*"))) == len(SHIPPED)


def test_pieces_are_cut_once_and_again_if_their_file_is_damaged(tmp_path, monkeypatch):
    cuts, cut = [], world_tables.cut_pieces
    rows = play_games(RUN["default"], SEED, 0, 30)
    monkeypatch.setattr(keeping, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(world_tables, "cut_pieces", lambda each: cuts.append(each) or cut(each))
    for _ in range(2):
        world_tables._cut_once.cache_clear()
        assert np.array_equal(play_games(RUN["default"], SEED, 0, 30), rows)
        file = min(tmp_path.glob("pieces-*"))
        file.write_bytes(file.read_bytes()[:-1])
    assert len(cuts) == COUNT + 1


@pytest.mark.parametrize("chances", [False, True])
def test_a_replay_is_in_its_world(stored, chances):
    for index, game in enumerate(
        replay_stored(stored, "nets", range(8, 14), 1, chances=chances), 8
    ):
        plain = in_world(RUN["nets"], index % COUNT + 1)
        alone = play_again(plain, "nets", SEED, index, 1, chances=chances)
        assert game.row == alone.row | {"world": index % COUNT + 1}
        assert (game.scenario, game.pillars, game.events) == (plain, alone.pillars, alone.events)
        review(json.loads(json.dumps(game.to_json())))
    assert "world 3" in tell_story(stored, ["default"], 12, 0).sides[0].source


@pytest.mark.parametrize("name", RUN)
def test_events_come_in_order_with_the_floors_of_their_worlds(stored, name):
    games = range(7, 32)
    alone = [
        table
        for game in games
        for table in played_events(
            in_world(RUN[name], game % COUNT + 1), name, SEED, range(game, game + 1)
        )
    ]
    assert pa.concat_tables(stored_events(stored, name, games)).equals(pa.concat_tables(alone))


@pytest.mark.parametrize("is_sealed", [True, False])
def test_a_manifest_with_altered_worlds_is_refused(tmp_path, is_sealed):
    store(tmp_path, 20)
    file = tmp_path / "manifest.json"
    document = json.loads(file.read_text())
    if not is_sealed:
        del document["checksums"]
    file.write_text(json.dumps(document))
    assert checked_manifest(tmp_path)[0].scenarios == RUN
    document["scenarios"]["default"]["worlds"]["draws"][3] += 1
    file.write_text(json.dumps(document))
    with pytest.raises(BadInputError, match="'default'"):
        checked_manifest(tmp_path)


def test_worlds_cannot_seat_a_policy_that_is_not_defined():
    worlds = Worlds(ranges={}, draws=(1,), careful=("tactician", "nobody"))
    with pytest.raises(ValueError, match="nobody"):
        Scenario(worlds=worlds)
