import errno
import json
import os
from pathlib import Path

import pandas as pd
import pytest

from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.store import manifest as manifest_module
from paletti_sim.store.manifest import Manifest, default_folder
from paletti_sim.store.parts import PartFile, missing_parts
from paletti_sim.store.writing import claim_folder
from tests.made_up import made_up_manifest, made_up_rows, table, write_results

RUN = {"a": table(), "b": table(2)}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def claimed(folder, manifest):
    with claim_folder(folder, manifest) as claim:
        return claim


def assert_refused_untouched(folder, manifest, message):
    before = contents(folder)
    with pytest.raises(BadInputError, match=message):
        claimed(folder, manifest)
    assert contents(folder) == before


@pytest.fixture
def folder(tmp_path):
    return write_results(tmp_path, {"a": made_up_rows(100), "b": made_up_rows(100, 2)}).path


@pytest.mark.parametrize(
    ("scenarios", "seed", "message"),
    [
        (RUN, 2, "its seed is 1, not 2"),
        ({"a": table()}, 1, "other scenarios"),
        (dict(reversed(RUN.items())), 1, "other scenarios"),
        (RUN | {"b": table(3)}, 1, "'b' has other settings"),
        (RUN | {"a": build_scenario({"hands.casual.jolt": 0.05})}, 1, "'a' has other settings"),
        (RUN | {"a": build_scenario({"policies.tactician.risk": 0})}, 1, "'a' has other settings"),
    ],
)
def test_a_different_run_is_refused_and_has_its_own_default_folder(
    folder, scenarios, seed, message
):
    other = made_up_manifest(scenarios, 100, seed=seed)
    assert_refused_untouched(folder, other, message)
    assert default_folder(other) != default_folder(Manifest.read(folder))


def test_a_new_model_never_mixes_with_an_old_one(folder, monkeypatch):
    monkeypatch.setattr(manifest_module, "MODEL_VERSION", manifest_module.MODEL_VERSION + 1)
    newer = made_up_manifest(RUN, 100)
    assert_refused_untouched(folder, newer, "model_version")
    assert default_folder(newer) != default_folder(Manifest.read(folder))


def test_the_same_games_share_a_default_folder_whatever_is_asked_of_them():
    one, other = made_up_manifest(RUN, 10), made_up_manifest(RUN, 999, margin_percent=5)
    assert default_folder(one) == default_folder(other)


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert_refused_untouched(tmp_path, made_up_manifest(RUN, 100), "not empty")


def test_games_without_a_manifest_are_refused(folder):
    (folder / "manifest.json").unlink()
    assert_refused_untouched(folder, made_up_manifest(RUN, 100), "not empty")


def test_what_a_kill_leaves_before_the_manifest_blocks_nothing(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / ".lock").write_text("12345")
    (tmp_path / ".writing-12345").write_text("{")
    claimed(tmp_path, made_up_manifest(RUN, 100))
    assert {path.name for path in tmp_path.iterdir()} - {".lock"} == {"games", "manifest.json"}


def test_a_run_whose_manifest_could_not_be_read_back_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(manifest_module, "MAX_MANIFEST_BYTES", 1000)
    assert_refused_untouched(tmp_path, made_up_manifest(RUN, 100), "smaller runs")


def test_a_folder_from_before_a_setting_or_a_policy_existed_is_the_same_run(folder):
    path = folder / "manifest.json"
    older = json.loads(path.read_text())
    del older["checksums"]
    for scenario in older["scenarios"].values():
        del scenario["timing"], scenario["policies"]["saboteur"]
        del scenario["policies"]["tactician"]["whim"]
    path.write_text(json.dumps(older))
    newer = made_up_manifest(RUN, 200).model_copy(update={"keys": {"a": "a" * 12, "b": "b" * 12}})
    assert claimed(folder, newer).parts == {
        "a": [PartFile("a", 0, 100)],
        "b": [PartFile("b", 0, 100)],
    }
    assert Manifest.read(folder).keys == older["keys"]


def test_a_new_built_in_policy_moves_no_default_folder(monkeypatch):
    before = default_folder(made_up_manifest({"a": Scenario()}, 10))
    monkeypatch.setitem(POLICIES, "newer", Policy(risk=1.0))
    assert "newer" in Scenario().policies
    assert default_folder(made_up_manifest({"a": Scenario()}, 10)) == before


@pytest.mark.parametrize("out", ["file", "file/inside"])
def test_a_file_is_not_a_folder(tmp_path, out):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(BadInputError, match="file"):
        claimed(tmp_path / out, made_up_manifest(RUN, 100))
    assert contents(tmp_path) == {tmp_path / "file": b"mine"}


def test_reports_and_hidden_files_do_not_stop_the_same_run(folder):
    (folder / "report.html").write_text("report")
    (folder / "games" / ".DS_Store").write_text("")
    parts = claimed(folder, made_up_manifest(RUN, 100)).parts
    assert parts == {"a": [PartFile("a", 0, 100)], "b": [PartFile("b", 0, 100)]}


def test_a_smaller_run_leaves_a_larger_one_alone(folder):
    before = contents(folder)
    claimed(folder, made_up_manifest(RUN, 10, margin_percent=5))
    assert contents(folder) == before


def test_the_same_games_can_be_judged_against_a_new_margin(folder):
    claimed(folder, made_up_manifest(RUN, 100, margin_percent=5))
    assert Manifest.read(folder).margin_percent == 5


def test_names_stay_text_and_never_become_paths(tmp_path):
    name = "../up/é=1, <b>"
    results = write_results(tmp_path / "out", {name: made_up_rows(5)})
    files = {path.parent for path in tmp_path.rglob("*") if path.is_file()}
    assert files == {tmp_path / "out", tmp_path / "out" / "games"}
    assert set(pd.read_parquet(results.path / "games")["scenario"]) == {name}
    assert default_folder(results.manifest).parent == Path("results")


def test_games_can_be_read_while_a_part_is_written_and_after_that_fails(tmp_path, monkeypatch):
    manifest, seen = made_up_manifest(RUN, 100), []
    claim = claimed(tmp_path, manifest)
    before = contents(tmp_path)

    def full_disk(_descriptor):
        seen.append(len(pd.read_parquet(tmp_path / "games")))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        claim.write(PartFile("a", 0, 100), made_up_rows(100))
    assert (seen, claim.games_saved()) == ([0], 0)
    assert contents(tmp_path) == before


def test_a_part_counts_as_saved_from_the_moment_that_it_is_on_disk(tmp_path, monkeypatch):
    claim, seen, replace = claimed(tmp_path, made_up_manifest(RUN, 100)), [], Path.replace

    def watched(*paths):
        seen.append(claim.games_saved())
        replace(*paths)
        seen.append(claim.games_saved())

    monkeypatch.setattr(Path, "replace", watched)
    claim.write(PartFile("a", 0, 100), made_up_rows(100))
    assert (seen, claim.games_saved()) == ([0, 100], 100)


def test_missing_parts_fill_the_gaps_and_stop_at_block_boundaries():
    stored = [PartFile("a", 0, 300), PartFile("a", 20_000, 30_000), PartFile("a", 40_000, 50_000)]
    missing = [part[1:] for part in missing_parts("a", stored, 30_500)]
    assert missing == [(300, 10_000), (10_000, 20_000), (30_000, 30_500)]


@pytest.mark.parametrize(
    "fields", [{"seed": -1}, {"seed": 2**63}, {"margin_percent": float("nan")}]
)
def test_a_run_with_absurd_numbers_is_bad_input(fields):
    with pytest.raises(BadInputError, match=next(iter(fields))):
        made_up_manifest(RUN, 10, **fields)
