"""The wheel alone, away from the checkout, with no display and nowhere to keep a cache."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from paletti_sim.studies.study_plan import built_in_study

ROOT = Path(__file__).parents[2]
# The installed command's own route, with a check that the checkout is not standing in.
COMMAND = """
import os
from importlib.metadata import entry_points
import paletti_sim
assert paletti_sim.__file__.startswith(os.environ["PYTHONPATH"]), paletti_sim.__file__
entry_points(group="console_scripts")["paletti"].load()()
"""
# Two short games, since without the compiler each takes about a second.
STUDY = """
games = 1
seats = "Greedy:CHILD"

[[question]]
title = "Deux piliers, déjà?"
kind = "Compare"
vary = { upper_supports = [3, 2] }
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "mes jeux d'été"
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site packages")
    return folder / "site packages"


def files_under(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def test_the_wheel_holds_the_whole_package_and_no_other(site):
    assert files_under(site / "paletti_sim") == files_under(ROOT / "paletti_sim")
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["paletti_sim"]


def paletti(site, *arguments):
    # Nothing can be made under a file, whereas root could write to a read-only folder.
    home = site.parent / "home"
    home.touch()
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "PYTHONPATH": str(site),
        "NUMBA_DISABLE_JIT": "1",
    }
    command = [sys.executable, "-c", COMMAND, *arguments]
    done = subprocess.run(
        command, cwd=site.parent, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    assert [line for line in done.stderr.splitlines() if not line.startswith("Playing")] == []
    return done.stdout


def test_the_built_in_study_is_read_from_the_wheel(site):
    assert paletti(site, "study", "--template") == built_in_study()


def test_a_study_saved_on_windows_is_reported_without_a_warning(site):
    (site.parent / "étude 1.toml").write_text(STUDY, encoding="utf-8-sig", newline="\r\n")
    before = files_under(site)
    paletti(site, "study", "étude 1.toml", "--out", "résultats 1")
    page = (site.parent / "résultats 1/report.html").read_text(encoding="utf-8")
    assert "Deux piliers, déjà?" in page
    assert "<svg" in page
    assert files_under(site) == before
