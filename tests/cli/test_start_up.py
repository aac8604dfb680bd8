"""What a fresh process loads decides how soon it answers."""

import json
import subprocess
import sys

from paletti_sim import __version__
from paletti_sim.cli import main

PROBE = """
import json, sys
from paletti_sim.cli import main
for line in sys.argv[1:]:
    assert not main(line.split(), standalone_mode=False), line
print(json.dumps(list(sys.modules)))
"""


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def modules_loaded_by(folder, *lines):
    return set(json.loads(python(folder, "-c", PROBE, *lines).splitlines()[-1]))


def test_help_and_settings_need_no_heavy_library(tmp_path):
    lines = ["--help", "settings", *(f"{name} --help" for name in main.commands)]
    loaded = modules_loaded_by(tmp_path, *lines)
    assert "click" in loaded
    assert not loaded & {"numba", "pandas", "matplotlib", "scipy"}


def test_a_run_loads_nothing_for_frames_pages_or_pictures(tmp_path):
    loaded = modules_loaded_by(tmp_path, "run --games 20", "run --games 20 --json")
    assert "numba" in loaded
    assert not loaded & {"pandas", "pyarrow.compute", "scipy.stats", "jinja2", "bs4"}
    assert not loaded & {"matplotlib", "shapely", "paletti_sim.report.replay"}


def test_stored_games_are_listed_without_the_engine_and_replayed_without_pandas(tmp_path):
    modules_loaded_by(tmp_path, "run --games 20 --out results/mine")
    assert not modules_loaded_by(tmp_path, "runs") & {"numba", "pandas", "joblib", "shapely"}
    assert not modules_loaded_by(tmp_path, "replay results/mine") & {"pandas", "matplotlib"}


def test_the_words_of_a_replay_need_no_compiler(tmp_path):
    code = "import sys, paletti_sim.report.replay.story; print('numba' in sys.modules)"
    assert python(tmp_path, "-c", code).strip() == b"False"


def test_the_package_runs_as_a_module(tmp_path):
    assert __version__.encode() in python(tmp_path, "-m", "paletti_sim", "--version")
