"""Own batches, follow-ups and recipes, on made-up games."""

import pytest

import paletti_sim
from paletti_sim.estimate.estimator import Estimator
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.precision import widest_points
from paletti_sim.report.setup import scope, setup_section
from paletti_sim.report.shortfall import shortfall
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.store.manifest import Batch, Manifest, default_folder
from paletti_sim.store.parts import missing_parts
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.writing import claim_folder
from tests.made_up import made_up_rows, table

PLANNED = {"a": table(), "b": table(), "dear": table()}
LATER = {"before": table(2), "after": table(2)}
ROWS = {players: made_up_rows(400, players) for players in (2, 4)}


def asked(games=100, own=20, *, scenarios=PLANNED, recipe=None):
    return Manifest.new(
        scenarios=scenarios,
        seed=1,
        games=games,
        margin_percent=10,
        plan={},
        command=f"paletti made-up {games} {own}",
        own_games={"dear": own} if "dear" in scenarios else {},
        recipe=recipe,
    )


def store(folder, manifest, later=None, *, but=()):
    with claim_folder(folder, manifest) as claim:
        if later:
            claim.follow_up(LATER, later)
        for name in {*manifest.scenarios, *(LATER if later else ())} - {*but}:
            rows, batch = (
                ROWS[claim.manifest.scenarios[name].players],
                claim.manifest.batch_of(name),
            )
            for part in missing_parts(name, [*claim.parts[name]], batch.games):
                claim.write(part, rows[part.first : part.stop])
        return claim.stored_games()


def counts(results):
    return [results.games_of(name) for name in results.manifest.scenarios]


def snapshot(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_ino) for path in files}


def test_each_scenario_has_the_games_of_its_batch(tmp_path):
    store(tmp_path, asked(), Batch(9, 50))
    results = StoredGames.open(tmp_path)
    assert (counts(results), results.games) == ([100, 100, 20, 50, 50], 100)
    assert (results.is_partial, results.faults, results.manifest.total_games) == (False, (), 320)
    assert paletti_sim.load(tmp_path).groupby("scenario").size().to_dict() == dict(
        zip(PLANNED | LATER, counts(results), strict=True)
    )
    with pytest.raises(BadInputError, match="'dear' has games 0 to 19"):
        results.rows("dear", range(20, 21))


def test_a_missing_scenario_takes_no_games_from_another_batch(tmp_path):
    store(tmp_path, asked(100, 10))
    store(tmp_path, asked(100, 20), Batch(9, 50), but=["dear", "after"])
    results = StoredGames.open(tmp_path)
    assert (counts(results), results.games, results.is_partial) == (
        [100, 100, 10, 50, 0],
        100,
        True,
    )
    assert [fault.kind for fault in results.faults] == ["missing"] * 2
    assert "260 of the 320 games" in shortfall(Estimates(Estimator(results))).extent
    assert len(paletti_sim.load(tmp_path, scenario="before")) == 50
    for name in (None, "dear", "after"):
        with pytest.raises(BadInputError, match="To play what is missing"):
            paletti_sim.load(tmp_path, scenario=name)


def test_scenarios_are_compared_only_on_the_games_of_one_seed(tmp_path):
    estimator = Estimator(store(tmp_path, asked(), Batch(9, 50)))
    assert estimator.changed("before", "after").denominator == 50
    assert estimator.changed("a", "dear").denominator == 20
    with pytest.raises(BadInputError, match="different seeds"):
        estimator.changed("a", "after")


@pytest.mark.parametrize("later", [Batch(9, 5), Batch(1, 100)])
def test_other_stages_leave_the_main_intervals_alone(tmp_path, later):
    alone = Estimator(store(tmp_path / "alone", asked(scenarios={"a": table(), "b": table()})))
    staged = Estimator(store(tmp_path / "staged", asked(), later))
    assert Estimates(staged).split("a") == Estimates(alone).split("a")
    assert widest_points(Estimates(staged)) == widest_points(Estimates(alone))


@pytest.mark.parametrize(
    ("games", "own", "later"), [(100, 20, 50), (100, 20, None), (40, 20, 10), (100, 5, 50)]
)
def test_asking_for_no_more_writes_nothing_and_drops_no_follow_up(tmp_path, games, own, later):
    store(tmp_path, asked(), Batch(9, 50))
    before = snapshot(tmp_path)
    used = store(tmp_path, asked(games, own), later and Batch(9, later))
    assert counts(used) == [games, games, own, later or 50, later or 50]
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("games", "own", "later", "recorded"),
    [
        (200, 40, 80, [200, 200, 40, 80, 80]),
        (200, 20, None, [200, 200, 20, 50, 50]),
        (200, 5, 10, [200, 200, 20, 50, 50]),
        (40, 30, 50, [100, 100, 30, 50, 50]),
    ],
)
def test_a_top_up_of_one_batch_loses_nothing_of_another(tmp_path, games, own, later, recorded):
    store(tmp_path, asked(), Batch(9, 50))
    store(tmp_path, asked(games, own), later and Batch(9, later))
    results = StoredGames.open(tmp_path)
    assert (counts(results), results.faults, results.is_partial) == (recorded, (), False)


def test_a_new_command_does_not_inherit_games_that_it_would_never_play(tmp_path):
    store(tmp_path, asked(100, 300), but=["dear"])
    store(tmp_path, asked(200, 20))
    results = StoredGames.open(tmp_path)
    assert (counts(results), results.is_partial) == ([200, 200, 20], False)


def test_the_folders_own_command_always_completes_it(tmp_path):
    for games, own in ((100, 20), (200, 20), (100, 30)):
        store(tmp_path, asked(games, own))
    next(tmp_path.glob("games/*100-*200.parquet")).unlink()
    assert StoredGames.open(tmp_path).is_partial
    store(tmp_path, asked(100, 30))
    assert not StoredGames.open(tmp_path).is_partial


@pytest.mark.parametrize(
    ("scenarios", "batch", "message"),
    [
        ({"after": table(3)}, Batch(9, 50), "'after' has other settings"),
        (LATER, Batch(8, 50), "another seed"),
        ({"a": table()}, Batch(1, 50), "two scenarios named 'a'"),
        ({"new": table()}, Batch(1, 0), "games"),
    ],
)
def test_a_follow_up_that_does_not_fit_is_refused(tmp_path, scenarios, batch, message):
    store(tmp_path, asked(), Batch(9, 50))
    before = snapshot(tmp_path)
    with claim_folder(tmp_path, asked()) as claim, pytest.raises(BadInputError, match=message):
        claim.follow_up(scenarios, batch)
    assert snapshot(tmp_path) == before


def test_a_recipe_decides_the_run_and_follow_ups_do_not(tmp_path):
    first, other = asked(recipe={"steps": (1, 2)}), asked(recipe={"steps": (1, 3)})
    store(tmp_path, first, Batch(9, 50))
    assert default_folder(Manifest.read(tmp_path)) == default_folder(first)
    assert len({default_folder(each) for each in (first, other, asked())}) == 3
    assert not store(tmp_path, first).is_partial
    for refused in (other, asked()):
        with pytest.raises(BadInputError, match="recipe has another 'steps'"):
            store(tmp_path, refused)


def test_a_fresh_seed_depends_on_every_label_and_on_nothing_else():
    labels = [(), ("a",), ("a", 1), ("a1",), (1, "a")]
    assert len({1, 2, *(fresh_seed(seed, *each) for seed in (1, 2) for each in labels)}) == 12
    # Stored follow-ups could not be resumed if this moved.
    assert fresh_seed(1, "confirm", 1) == 1332914866922687


def test_the_basis_gives_each_scenarios_own_seed_and_count(tmp_path):
    estimator = Estimator(store(tmp_path, asked(), Batch(9, 50)))
    assert scope(estimator).startswith("320 simulated games in 5 scenarios")
    assert scope(estimator).endswith("seed 1, and 1 fresh seed for later stages")
    listed = [row[:3] for row in setup_section(estimator, {}).tables[0].rows]
    assert listed[1:4] == [("b", 100, "1"), ("dear", 20, "1"), ("before", 50, "9")]


def test_many_policies_are_listed_by_what_sets_them_apart(tmp_path):
    changes = {f"bold{n}": {"risk": float(n) - 20} for n in range(9)}
    changes |= {"seer": {"playouts": 64}, "mine": {"function": "score"}}
    scenarios = {
        name: Scenario(
            seats=(Seat(policy=name), *[Seat()] * 3),
            policies=POLICIES | {name: POLICIES["greedy"].model_copy(update=change)},
            plugin="def score(option):\n    return option.value\n" if name == "mine" else "",
        )
        for name, change in changes.items()
    }
    estimator = Estimator(store(tmp_path, asked(5, scenarios=scenarios)))
    tables = {
        each.slug: {row[0]: row[1:] for row in each.rows}
        for each in setup_section(estimator, {}).tables
    }
    assert "risk=-17" in tables["policies"]["bold3"][1]
    assert "playouts=64" in tables["policies"]["seer"][1]
    assert "plugin's function “score”" in tables["policies"]["mine"][0]
    assert tables["policies"]["tactician"][1] == ""
