"""Damaged and mixed folders give the true answer or a named fault, and never another answer."""

import json
import shutil
import tarfile
from functools import cache, reduce
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paletti_sim import BadInputError, open_results
from paletti_sim.library.results import report_document_of
from paletti_sim.report.titles import QUESTIONS
from paletti_sim.store.identity import digest
from tests.cli.conftest import Shell, paletti  # noqa: F401 (a fixture)
from tests.released.test_released_folders import ARCHIVES

# A search, so that it has a ledger. Nets would make these players alike, so none are seated.
LINE = "balance --players 2 --seats random,tactician --among marker_ties --games 300"
# Runs whose files look most like its own. The last has the same names for them.
NEIGHBOURS = (" --seed 2", " --set friction=0.3", " --no-weighted")


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    top = tmp_path_factory.mktemp("runs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
        for number, options in enumerate(("", *NEIGHBOURS)):
            Shell().json(f"{LINE}{options} --out {top / str(number)}")
    assert not any(true_answer(each)["faults"] for each in top.iterdir())
    assert all(any((folder / "ledger").rglob("*.json")) for folder in top.iterdir())
    return sorted(top.iterdir())


def answer(folder):
    results = open_results(folder)
    found = results.to_dict() | report_document_of(results)
    return found | dict.fromkeys(("folder", "report", "balanced_file"))


true_answer = cache(answer)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_of(folder)}


def files_of(folder):
    return sorted(path for path in folder.rglob("*.*") if path.suffix in (".json", ".parquet"))


def leaves(document, path=()):
    items = document.items() if isinstance(document, dict) else enumerate(document)
    for key, value in items:
        yield from leaves(value, (*path, key)) if isinstance(value, dict | list) else [(*path, key)]


def edit(file, path, change):
    document = json.loads(file.read_text())
    holder = reduce(lambda each, key: each[key], path[:-1], document)
    holder[path[-1]] = change(holder[path[-1]])
    file.write_text(json.dumps(document))


def nudged(value):
    return not value if isinstance(value, bool | None) else value + type(value)(1)


def resave(file):
    games = pd.read_parquet(file)
    if "winner" in games:
        games["winner"] = games["winner"].clip(1, 1)
    else:  # The table of scenarios.
        games = games[:-1]
    games.to_parquet(file)


def damage(folder, others, draw):
    kind = draw(st.sampled_from(["byte", "cut", "lose", "edit", "replace", "borrow"]))
    file = draw(st.sampled_from(files_of(folder)))
    content, theirs = file.read_bytes(), files_of(draw(st.sampled_from(others)))
    place = draw(st.integers(0, len(content) - 1))
    if kind == "byte":
        file.write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
    elif kind == "cut":
        file.write_bytes(content[: place + 1])
    elif kind == "lose":
        file.unlink()
    elif kind == "edit" and file.suffix == ".parquet":
        resave(file)
    elif kind == "edit":
        edit(file, draw(st.sampled_from(list(leaves(json.loads(content))))), nudged)
    elif kind == "replace":
        shutil.copyfile(draw(st.sampled_from([f for f in theirs if f.suffix == file.suffix])), file)
    else:
        source, part = draw(st.sampled_from(others)), draw(st.sampled_from(["games", "ledger"]))
        shutil.copytree(source / part, folder / part, dirs_exist_ok=True)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.data())
def test_no_damage_or_mixture_gives_another_answer_in_silence(folders, tmp_path_factory, data):
    own = data.draw(st.sampled_from([folders[0], folders[-1]]))
    folder = tmp_path_factory.mktemp("mixed") / "run"
    shutil.copytree(own, folder)
    damage(folder, [each for each in folders if each != own], data.draw)
    before, after = contents(own), contents(folder)
    changed = {file for file in before | after if before.get(file) != after.get(file)}
    try:
        found = answer(folder)
    except BadInputError:
        # Only a folder without its manifest, or without any of its games, is past reading.
        games = {file for file in before if file.startswith("games/")}
        assert "manifest.json" in changed or games <= changed
        return
    if found["faults"]:
        assert "manifest.json" in changed or changed & {each["file"] for each in found["faults"]}
    elif found["partial"]:  # A lost step looks like one that the search has yet to reach.
        assert {file.split("/")[0] for file in before.keys() - after.keys()} == {"ledger"}
    else:
        assert found == true_answer(own)


def test_each_fault_has_its_name_and_the_command_repairs_it(folders, tmp_path):
    folder = shutil.copytree(folders[0], tmp_path / "run")
    shutil.copytree(folders[1] / "ledger", folder / "ledger", dirs_exist_ok=True)
    resave(min((folder / "games").iterdir()))
    edit(folder / "manifest.json", ["margin_percent"], nudged)
    faults = {(each["file"].split("/")[0], each["kind"]) for each in answer(folder)["faults"]}
    assert faults == {("ledger", "foreign"), ("games", "damaged"), ("manifest.json", "damaged")}
    Shell().json(f"{LINE} --out {folder}")
    assert answer(folder) == answer(folders[0])


def unpacked(name, folder):
    with tarfile.open(ARCHIVES[0].parents[1] / "9ad5123" / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "folder"


@pytest.mark.parametrize("is_released", [False, True])
def test_a_changed_setting_is_refused_by_its_scenario(folders, tmp_path, is_released):
    folder = (
        unpacked("compare", tmp_path)
        if is_released
        else shutil.copytree(folders[0], tmp_path / "a")
    )
    name = list(json.loads((folder / "manifest.json").read_text())["scenarios"])[-1]
    edit(folder / "manifest.json", ["scenarios", name, "timing", "think_s"], nudged)
    with pytest.raises(BadInputError) as refusal:
        open_results(folder)
    assert f"the scenario '{name}' is not the one" in str(refusal.value)


def test_a_released_folder_may_have_gained_a_policy_without_a_seat(tmp_path):
    folder = unpacked("compare", tmp_path)
    before, name = (
        answer(folder),
        next(iter(json.loads((folder / "manifest.json").read_text())["keys"])),
    )
    edit(folder / "manifest.json", ["scenarios", name, "policies"], lambda p: p | {"a": p["tuned"]})
    assert answer(folder) == before


def test_a_released_fit_is_not_read_from_another_runs_ledger(tmp_path):
    entry = unpacked("calibrate", tmp_path) / "ledger/posterior.json"
    content = json.loads(entry.read_text())["content"]
    content["chosen"]["pace"] = 0.99
    entry.write_text(json.dumps({"checksum": digest(["posterior", content]), "content": content}))
    with pytest.raises(BadInputError, match="foreign"):
        open_results(tmp_path / "folder")


def test_a_report_goes_elsewhere_but_over_nothing(paletti, folders, monkeypatch):  # noqa: F811
    assert paletti.json(f"report {folders[0]} --out pages")["report"] == "pages/report.html"
    assert not (folders[0] / "report.html").exists()
    Path("mine").mkdir()
    Path("mine/report.md").write_text("My own")
    for place in ("mine", folders[1], folders[0] / "games"):
        assert paletti.attempt(f"report {folders[0]} --out {place}").exit_code == 2
    assert paletti.attempt(f"replay {folders[0]} --html {folders[0]}/report.html").exit_code == 2

    def refuse(path, _content):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    result = paletti.attempt(f"report {folders[0]}")
    assert (result.exit_code, "read-only" in result.stderr) == (0, True)
    assert QUESTIONS["balance"] in result.stdout
