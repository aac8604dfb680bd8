"""What `report` and `replay` make of a folder that is unfinished or damaged."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest

from paletti_sim.store import parts
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parts import PartFile
from paletti_sim.store.stored_games import StoredGames
from tests.experiments.folders import find, prose, stored
from tests.studying import load_study

COMPARE = "compare --vary lifting=hand,none --games 250 --out held"


@pytest.fixture
def lost(paletti, monkeypatch):
    """The variant's first part, in a finished comparison."""
    monkeypatch.setattr(parts, "BLOCK_GAMES", 100)
    paletti.text(COMPARE)
    return PartFile("lifting=none", 0, 100).path(Path("held"), Manifest.read(Path("held")))


def test_a_partial_report_says_so_first_and_the_command_that_it_gives_mends_it(paletti, lost):
    whole = paletti.json(COMPARE)
    lost.write_bytes(lost.read_bytes()[:999])
    printed = paletti.text("report held")
    assert printed.startswith("This report is partial. It rests on 300 of the 500 games")
    for text in (printed, *(Path(f"held/report.{end}").read_text() for end in ("md", "html"))):
        top = text[: text.index("300 simulated games")]
        assert "This report is partial." in top
        assert f"{lost.name} is damaged" in top
    document = paletti.json("report held")
    assert (document["partial"], document["games"], document["games_asked_for"]) == (True, 150, 250)
    assert [fault["file"] for fault in document["faults"]] == [f"games/{lost.name}"]

    mended = paletti.attempt(printed.partition("run: paletti ")[2].splitlines()[0])
    assert f"moved to {Path('held/set-aside/1')}" in mended.stderr
    assert "partial" not in mended.stdout + Path("held/report.md").read_text()
    assert paletti.json(COMPARE) == whole | {"report": str(Path("held/report.html"))}


def test_a_copy_is_named_as_text_and_changes_no_figure(paletti, lost):
    copy = shutil.copy(lost, lost.with_name("copy & 'paste'.parquet"))
    with_copy = paletti.json("report held")
    assert "copy &amp; &#39;paste&#39;.parquet is a dup" in Path("held/report.html").read_text()
    assert [fault["kind"] for fault in with_copy["faults"]] == ["duplicate"]
    copy.unlink()
    assert paletti.json("report held") == with_copy | {"faults": []}


def test_the_stored_games_of_a_partial_folder_replay(paletti, lost):
    lines = ["--game 7", "--game 120 --scenario lifting=none"]
    before = [paletti.json(f"replay held {line}") for line in lines]
    lost.unlink()
    assert [paletti.json(f"replay held {line}") for line in lines] == before
    assert "among 150 games" in paletti.prose("replay held --game longest")
    assert "among 250 games" in paletti.prose("replay held --game longest --scenario lifting=hand")
    refused = paletti.attempt("replay held --game 90:110")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "lacks game 90 of 'lifting=none'" in refused.stderr


def test_a_replay_writes_nothing_into_its_folder(paletti, lost):
    Path("held/.lock").unlink(missing_ok=True)
    lost.write_bytes(b"")
    paths = [Path("held"), *Path("held").rglob("*")]
    for path in paths:
        os.utime(path, (0, 0))
    paletti.text("replay held --game 150")
    assert {path.stat().st_mtime for path in paths} == {0}


@pytest.mark.parametrize("kept", [1, 2, 5, 12, 20])
def test_a_study_is_answered_from_whichever_scenarios_have_games(tmp_path, kept):
    stored(tmp_path, load_study(None, {}), games=40)
    files = sorted((tmp_path / "games").iterdir())
    for path in random.Random(kept).sample(files, len(files) - kept):
        path.unlink()
    findings = find(StoredGames.open(tmp_path))
    assert f"leaves out {len(files) - kept} scenarios" in findings.shortfall.extent
    assert findings.answers
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(prose(findings)))
