import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.engine.standings import score_to_beat
from paletti_sim.engine.table import lay_tables
from paletti_sim.scenario.model import Scenario

ASK = "from paletti_sim.engine.machine.compiling import cache_folder; print(cache_folder())"


def cache_folder(root, **environment):
    command = [sys.executable, "-c", ASK]
    environment = os.environ | {"PYTHONPATH": str(root)} | environment
    return subprocess.check_output(command, cwd=root, env=environment, text=True).strip()


def test_the_cache_follows_every_engine_source_and_flag(tmp_path):
    shutil.copytree(Path(paletti_sim.__file__).parent, tmp_path / "paletti_sim")
    home = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_BOUNDSCHECK": "0"}
    folders = [cache_folder(tmp_path, **home)]
    assert cache_folder(tmp_path, **home) == folders[0]
    folders.append(cache_folder(tmp_path, **home | {"NUMBA_BOUNDSCHECK": "1"}))
    for source in ("engine/statics/hull.py", "scenario/rules.py"):
        with (tmp_path / "paletti_sim" / source).open("a") as file:
            file.write("# edited\n")
        folders.append(cache_folder(tmp_path, **home))
    assert len(set(folders)) == 4


def test_the_engine_imports_where_nothing_is_writable(tmp_path):
    (tmp_path / "file").touch()
    nowhere = str(tmp_path / "file" / "cache")
    root = Path(paletti_sim.__file__).parent.parent
    assert (
        cache_folder(root, NUMBA_CACHE_DIR=nowhere, XDG_CACHE_HOME=nowhere, HOME=nowhere) == "None"
    )


@pytest.mark.skipif(os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="bounds checks are off")
def test_bounds_checks_reach_into_the_games_record():
    game = lay_tables(Scenario())[0]
    game.holder, game.tower.top = 99, 5
    with pytest.raises(IndexError):
        score_to_beat(game, 0)
