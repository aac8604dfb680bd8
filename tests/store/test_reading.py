import json

import numpy as np
import pandas as pd
import pytest

from paletti_sim.engine.outcome import OUTCOME
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import MAX_MANIFEST_BYTES
from paletti_sim.store.parts import BLOCK_GAMES
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.writing import claim_folder
from tests.made_up import made_up_manifest, made_up_rows, table, write_results


def part_files(folder):
    return sorted((folder / "games").iterdir())


def edit_manifest(folder, **fields):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


@pytest.fixture
def folder(tmp_path):
    return write_results(tmp_path, {"table": made_up_rows(BLOCK_GAMES + 50)}).path


@pytest.mark.parametrize("rotations", [1, 3])
def test_blocks_give_back_the_rows_that_were_stored(tmp_path, rotations):
    rows = made_up_rows(BLOCK_GAMES + 7, 3, rotations=rotations)
    blocks = list(write_results(tmp_path, {"a": rows}).blocks("a"))
    assert [block.shape for block in blocks] == [(BLOCK_GAMES, rotations), (7, rotations)]
    assert np.array_equal(np.concatenate(blocks).ravel(), rows)


def test_blocks_do_not_depend_on_how_the_games_were_split_into_parts(tmp_path):
    rows = made_up_rows(BLOCK_GAMES + 7)
    write_results(tmp_path, {"a": rows[:300]})
    blocks = list(write_results(tmp_path, {"a": rows}).blocks("a"))
    assert len(part_files(tmp_path)) == 3
    assert [len(block) for block in blocks] == [BLOCK_GAMES, 7]
    assert np.array_equal(np.concatenate(blocks).ravel(), rows)


def test_a_smaller_manifest_reads_only_the_first_games(folder):
    with claim_folder(folder, made_up_manifest({"table": table()}, 30)) as claim:
        results = claim.stored_games()
    assert [block["game"].ravel().tolist() for block in results.blocks("table")] == [[*range(30)]]


def test_pandas_sees_nullable_signed_integers_and_text(tmp_path):
    rows = made_up_rows(500)
    write_results(tmp_path, {"a": rows})
    frame = pd.read_parquet(tmp_path / "games")
    assert list(frame.columns) == ["scenario", *OUTCOME.names]
    text = ["scenario", "ending", "collapse_during"]
    assert all(isinstance(frame[name].dtype, pd.StringDtype) for name in text)
    assert all(kind.name.startswith("Int") for kind in frame.dtypes.drop([*text, "minutes"]))
    assert frame["winner"].isna().tolist() == (rows["winner"] == 0).tolist()
    assert set(frame["ending"]) == {"collapse", "blocked"}
    assert frame["collapse_during"].isna().equals(frame["ending"].isin(["blocked"]))
    assert frame["trace"].tolist() == rows["trace"].tolist()


def test_a_column_may_be_null_throughout(tmp_path):
    rows = made_up_rows(20, no_winner=1)
    rows["collapse_during"] = 0
    results = write_results(tmp_path, {"a": rows})
    assert np.array_equal(next(results.blocks("a")).ravel(), rows)
    assert pd.read_parquet(tmp_path / "games")["winner"].dtype == "Int8"


def test_a_looked_up_row_is_the_one_that_pandas_reads(tmp_path):
    results = write_results(tmp_path, {"a": made_up_rows(BLOCK_GAMES + 9, 2, rotations=2)})
    frame = pd.read_parquet(tmp_path / "games")
    wanted = frame[(frame["rotation"] == 1) & (frame["game"] >= BLOCK_GAMES - 20)]
    found = results.rows("a", range(BLOCK_GAMES - 20, BLOCK_GAMES + 9), 1)
    assert json.loads(json.dumps(found)) == wanted.to_dict("records")
    assert results.rows("a", range(BLOCK_GAMES, BLOCK_GAMES + 1), 1) == [found[20]]


@pytest.mark.parametrize(
    ("name", "game", "rotation", "message"),
    [
        ("tabel", 0, 0, "Did you mean 'table'"),
        ("table", -1, 0, "no game -1"),
        ("table", BLOCK_GAMES + 50, 0, "games 0 to 10049"),
        ("table", 0, 1, "only rotation 0"),
    ],
)
def test_a_game_that_was_not_played_is_bad_input(folder, name, game, rotation, message):
    with pytest.raises(BadInputError, match=message):
        StoredGames.open(folder).rows(name, range(game, game + 1), rotation)


def test_the_manifest_reads_back_as_written(tmp_path):
    scenarios, plan = {"é": table(3, rotate=True)}, {"questions": [1, "two"]}
    rows = {"é": made_up_rows(5, 3, rotations=3)}
    results = write_results(tmp_path, rows, scenarios=scenarios, plan=plan, seed=2**63 - 1)
    assert results.manifest == made_up_manifest(scenarios, 5, plan=plan, seed=2**63 - 1)


def test_a_folder_without_a_manifest_is_not_results(tmp_path):
    with pytest.raises(BadInputError, match="not a results folder"):
        StoredGames.open(tmp_path / "absent")


@pytest.mark.parametrize("content", [b"", b"[]", b'{"name": "app"}', b"\xff\xfe\xfd"])
def test_a_manifest_that_is_not_ours_is_named(tmp_path, content):
    (tmp_path / "manifest.json").write_bytes(content)
    with pytest.raises(BadInputError, match=r"manifest\.json"):
        StoredGames.open(tmp_path)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"format_version": 99}, "format_version 99"),
        ({"games": -1}, "games"),
        ({"games": 10**30}, "games"),
        ({"format_version": "9" * 10**5}, r"format_version '9{19}, and"),
        ({"keys": {}}, "keys"),
        ({"keys": {"table": "../../mine"}}, "keys"),
        ({"scenarios": {"table": [[]]}}, "scenarios.table"),
    ],
)
def test_an_unusable_manifest_gets_its_cause(folder, fields, message):
    edit_manifest(folder, **fields)
    with pytest.raises(BadInputError, match=message):
        StoredGames.open(folder)


def test_games_of_another_model_version_can_still_be_read(folder):
    edit_manifest(folder, model_version=0)
    assert sum(map(len, StoredGames.open(folder).blocks("table"))) == BLOCK_GAMES + 50


def test_a_manifest_that_is_too_deep_or_too_large_gets_its_cause(tmp_path):
    path = tmp_path / "manifest.json"
    path.write_text("[" * 100_000)
    with pytest.raises(BadInputError, match="nested too deeply"):
        StoredGames.open(tmp_path)
    with path.open("wb") as file:
        file.truncate(MAX_MANIFEST_BYTES + 1)
    with pytest.raises(BadInputError, match="larger than"):
        StoredGames.open(tmp_path)
