"""Folders that were damaged, or never finished."""

import os
import shutil
import sys

import numpy as np
import pandas as pd
import pytest

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store import parquet, parts, survey
from paletti_sim.store.parts import PartFile
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.writing import claim_folder
from tests.made_up import made_up_manifest, made_up_rows, write_results

ROWS = {"a": made_up_rows(250), "b": made_up_rows(250, 3, rotations=3)}


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(parts, "BLOCK_GAMES", 100)


@pytest.fixture
def results(tmp_path):
    return write_results(tmp_path / "run", ROWS)


def file_of(results, name, first):
    return PartFile(name, first, min(first + 100, 250)).path(results.path, results.manifest)


def games_of(results, name):
    return np.concatenate(list(results.blocks(name)))["game"][:, 0].tolist()


def frame(folder):
    games = pd.read_parquet(folder / "games")
    return games.sort_values(["scenario", "game", "rotation"], ignore_index=True)


def test_a_finished_folder_is_checked_without_decoding_a_game(results, monkeypatch):
    monkeypatch.setattr(parquet, "_decode", pytest.fail)
    opened = StoredGames.open(results.path)
    assert (opened.faults, opened.is_partial, opened.games) == ((), False, 250)


@pytest.mark.parametrize(
    "damage", ["missing", "empty", "truncated", "garbled", "other games", "other seed"]
)
def test_a_lost_part_is_named_left_out_of_every_scenario_and_repaired(results, tmp_path, damage):
    whole, path = frame(results.path), file_of(results, "a", 100)
    content = path.read_bytes()
    path.unlink()
    other_seed = write_results(tmp_path / "other", ROWS, seed=2)
    left = {
        "empty": b"",
        "truncated": content[:-1],
        "garbled": content[:500] + bytes(100) + content[600:],
        "other games": file_of(results, "a", 0).read_bytes(),
        "other seed": file_of(other_seed, "a", 100).read_bytes(),
    }.get(damage)
    if left is not None:
        path.write_bytes(left)

    partial = StoredGames.open(results.path)
    kind = "missing" if left is None else "damaged"
    assert [fault[:2] for fault in partial.faults] == [(f"games/{path.name}", kind)]
    assert (partial.is_partial, partial.games) == (True, 150)
    assert games_of(partial, "a") == games_of(partial, "b") == [*range(100), *range(200, 250)]

    assert write_results(results.path, ROWS).faults == ()
    assert frame(results.path).equals(whole)
    aside = [file.read_bytes() for file in results.path.glob("set-aside/1/*")]
    assert aside == ([] if left is None else [left])


def test_a_flipped_bit_anywhere_is_noticed_or_changes_nothing(results):
    whole, path = frame(results.path), file_of(results, "a", 0)
    content, random = path.read_bytes(), np.random.default_rng(0)
    for bit in random.choice(8 * len(content), 200, replace=False):
        flipped = bytearray(content)
        flipped[bit // 8] ^= 1 << bit % 8
        path.write_bytes(flipped)
        assert survey.survey(results.path, results.manifest).faults or frame(results.path).equals(
            whole
        )


def test_a_part_that_another_program_saved_is_damaged(results):
    path = file_of(results, "a", 0)
    games = pd.read_parquet(path)
    for saved in (games, games.assign(turns=1), games[:-1], games.drop(columns="turns")):
        saved.to_parquet(path)
        assert [fault.kind for fault in StoredGames.open(results.path).faults] == ["damaged"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("{stem} (1).parquet", "duplicate"),
        ("{stem} copy.parquet", "duplicate"),
        ("backup", "duplicate"),
        ("{key}-000000000000-000000000200.parquet", "duplicate"),
        ("{key}-000000000300-000000000400.parquet", "damaged"),
        ("old/{stem}.parquet", "foreign"),
    ],
)
def test_a_copy_under_any_name_never_counts_twice(results, name, kind):
    whole, original = frame(results.path), file_of(results, "a", 0)
    name = name.format(stem=original.stem, key=results.manifest.keys["a"])
    (original.parent / name).parent.mkdir(exist_ok=True)
    shutil.copy(original, original.parent / name)

    opened = StoredGames.open(results.path)
    assert [fault[:2] for fault in opened.faults] == [(f"games/{name.split('/')[0]}", kind)]
    assert games_of(opened, "a") == [*range(250)]

    assert write_results(results.path, ROWS).faults == ()
    assert frame(results.path).equals(whole)
    assert (results.path / "set-aside" / "1" / name).read_bytes() == original.read_bytes()


def test_two_folders_of_one_run_can_be_poured_together(results, tmp_path):
    whole = frame(results.path)
    for games in (30, 130, 170):
        write_results(tmp_path / "steps", {"a": ROWS["a"][:games], "b": ROWS["b"][: 3 * games]})
    file_of(results, "a", 100).unlink()
    shutil.copytree(tmp_path / "steps" / "games", results.path / "games", dirs_exist_ok=True)

    opened = StoredGames.open(results.path)
    assert {fault.kind for fault in opened.faults} == {"duplicate", "missing"}
    assert games_of(opened, "a") == games_of(opened, "b") == [*range(170), *range(200, 250)]
    assert write_results(results.path, ROWS).faults == ()
    assert frame(results.path).equals(whole)


def test_what_is_set_aside_is_never_overwritten(results):
    for text in ("first", "second"):
        (results.path / "games" / "notes.txt").write_text(text)
        write_results(results.path, ROWS)
    kept = sorted(path.read_text() for path in results.path.glob("set-aside/*/notes.txt"))
    assert kept == ["first", "second"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name")
def test_a_file_whose_name_is_no_text_is_named_and_set_aside(results):
    name = os.fsdecode(b"notes\xff")
    (results.path / "games" / name).write_text("mine")
    assert [fault.file for fault in StoredGames.open(results.path).faults] == [r"games/notes\udcff"]
    assert write_results(results.path, ROWS).faults == ()
    assert (results.path / "set-aside" / "1" / name).read_text() == "mine"


def test_a_scenario_that_shares_no_game_is_left_out(results):
    for name, first in [("a", 0), ("a", 200), ("b", 100)]:
        file_of(results, name, first).unlink()
    partial = StoredGames.open(results.path)
    assert (list(partial.scenarios), partial.games) == (["a"], 100)
    assert partial.among(["b"]).games == 150
    assert partial.rows("b", range(7, 8), 2) == results.rows("b", range(7, 8), 2)
    with pytest.raises(BadInputError, match="lacks game 100 of 'b'"):
        partial.rows("b", range(90, 210))
    with pytest.raises(BadInputError, match="lacks the games of 'b'"):
        partial.among(["a", "b"])


def test_a_folder_with_no_sound_game_names_its_faults(tmp_path):
    write_results(tmp_path, {"a": ROWS["a"][:50]})
    (only,) = (tmp_path / "games").iterdir()
    only.write_bytes(b"PAR1")
    with pytest.raises(BadInputError, match=f"no sound games.*{only.name} is damaged.*--out"):
        StoredGames.open(tmp_path)


def test_a_vast_run_that_has_hardly_begun_has_one_fault_a_scenario(results):
    with claim_folder(results.path, made_up_manifest(results.scenarios, 10**8)):
        partial = StoredGames.open(results.path)
    assert partial.games == 250
    assert ["250 to 99,999,999" in fault.detail for fault in partial.faults] == [True, True]
