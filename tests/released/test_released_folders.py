"""Folders that a release stored open, report, replay, resume and top up as they did then."""

import json
import tarfile
from pathlib import Path

import pytest

from paletti_sim import open_results
from tests.cli.conftest import Shell
from tests.released.freeze import CASES, rows_digest

ARCHIVES = sorted(Path(__file__).parent.glob("*/*.tar.xz"))
FOLDER = Path("folder")
# Sentences are free to change. Every other key keeps its value.
WORDING = {"sentence", "player_sentence", "notice", "title", "claim", "figure"}


@pytest.fixture(params=ARCHIVES, ids=lambda path: f"{path.parent.name}/{path.name}")
def released(request, tmp_path, monkeypatch):
    """The case and what its release printed, in a working folder that holds its files."""
    monkeypatch.chdir(tmp_path)
    with tarfile.open(request.param) as archive:
        archive.extractall(filter="data")
    case = CASES[request.param.name.removesuffix(".tar.xz")]
    return case, json.loads(Path("expected.json").read_text())


@pytest.fixture
def without_figures(monkeypatch):
    """Drawing takes longer than all the rest, and one test a folder does it."""
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})


def assert_kept(now, then, where="the document"):
    """Keys may be added, and the last digits of a float may differ between machines."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for key, value in then.items():
            if key not in WORDING or not isinstance(value, str):
                assert_kept(now[key], value, f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_kept(*pair, f"{where}[{index}]")
    else:
        assert now == (pytest.approx(then, abs=1e-9) if isinstance(then, float) else then), where


def assert_plays(case, games, expected, name):
    assert_kept(Shell().json(f"{case.command} --out folder --games {games}"), expected[name])
    assert rows_digest(FOLDER, expected["columns"]) == expected[f"{name}_rows"]


def test_every_case_is_frozen():
    assert {path.name.removesuffix(".tar.xz") for path in ARCHIVES} == CASES.keys()


def test_it_opens_and_is_reported_and_replayed(released):
    case, expected = released
    opened = open_results(FOLDER).to_dict()
    assert opened["partial"] == bool(case.stop_at_entry)
    if not case.stop_at_entry:
        assert_kept(opened, expected["finished"] | {"report": None})
    assert_kept(Shell().json("report folder"), expected["report"])
    assert "The replay is left out" not in (FOLDER / "report.html").read_text(encoding="utf-8")
    assert_kept(Shell().json("replay folder --game 2"), expected["replay"])
    assert rows_digest(FOLDER, expected["columns"]) == expected["stored_rows"]


@pytest.mark.usefixtures("without_figures")
def test_it_resumes_after_a_loss_and_tops_up(released):
    case, expected = released
    max(FOLDER.glob("games/*")).unlink()
    if steps := sorted(FOLDER.glob("ledger/*/*")):
        steps[-1].unlink()
        (FOLDER / "ledger/posterior.json").unlink(missing_ok=True)  # Or it would need no step.
    assert_plays(case, case.games, expected, "finished")
    assert steps == [] or steps[-1].exists()
    assert_plays(case, case.more_games, expected, "topped_up")
