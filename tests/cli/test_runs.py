"""How much a command prints, and `paletti runs`."""

from pathlib import Path

import pytest

from tests.experiments.folders import stored
from tests.studying import load_study

LONG_SEATS = (
    "seats=[greedy:child,tactician,tactician,cautious:expert],[tuned,tuned,tuned,saboteur:child]"
)


@pytest.mark.parametrize(
    "line",
    [
        "run",
        "run --seats greedy:child,tuned,tuned,tuned --rotate",
        f"compare --vary {LONG_SEATS} --rotate",
    ],
)
def test_a_command_prints_its_answer_briefly_and_full_adds_every_table(paletti, line):
    brief, full = (paletti.text(f"{line} --games 40{extra}") for extra in ("", " --full"))
    assert len(brief.splitlines()) <= 36
    assert ("pieces.friction" in brief, "pieces.friction" in full) == (False, True)
    assert ("saboteur" in brief) == ("compare" in line)


def test_the_built_in_study_fits_a_screen_too(paletti, monkeypatch):
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
    stored(Path("made-up"), load_study(None, {}), 30)
    assert len(paletti.text("report made-up").splitlines()) <= 36


def test_runs_lists_finished_unfinished_and_unreadable_folders(paletti, without_report):
    assert paletti.json("runs") == []
    paletti.text("run --games 30 --players 2 --rotate")
    paletti.text("compare --vary players=2,3 --games 20 --out results/old/cut")
    min(Path("results/old/cut/games").iterdir()).unlink()
    search = "balance --players 2 --seats random,tactician --among marker_ties --games 120"
    paletti.text(f"{search} --out results/staged")
    Path("results/staged/ledger/findings.json").unlink()
    Path("results/broken").mkdir()
    Path("results/broken/manifest.json").write_text("{")

    found = {Path(row["folder"]).name: row for row in paletti.json("runs")}
    (whole,) = found.keys() - {"cut", "staged", "broken"}
    states = {name: (row["games"], row["finished"]) for name, row in found.items()}
    assert states == {
        whole: (60, True),
        "cut": (20, False),
        "staged": (320, False),
        "broken": (0, False),
    }
    assert found[whole]["command"].startswith("paletti run --players 2")
    assert "manifest.json" in found["broken"]["fault"]
    assert "unreadable" in paletti.prose("runs")
    assert len(paletti.json("runs results/old")) == 1
    assert "is not a folder" in paletti.attempt("runs nowhere").stderr
