import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.engine.standings import score_to_beat
from paletti_sim.engine.table import lay_tables
from paletti_sim.scenario.model import Scenario

NEEDS_THE_USUAL_JIT = pytest.mark.skipif(
    JIT_IS_OFF or os.environ.get("NUMBA_BOUNDSCHECK") == "1", reason="concerns ordinary runs"
)
# Compiles a small program of the engine's, and says whether it did so itself.
RACE = """
import sys
from paletti_sim.engine.statics.hull import wrap
from paletti_sim.engine.table import GAME, allocate
print(flush=True), sys.stdin.readline()
wrap(allocate(GAME, 1)[0].tower.storeys[0].hull)
print(len(wrap.stats.cache_misses))
"""
OWN_CODE = """
import sys, numba, numpy as np
from numba.core import config, types
def settings():
    return types.Record.__repr__, config.CACHE_DIR, config.LOOP_VECTORIZE
before = settings()
if sys.argv[1] == "with":
    from paletti_sim.engine.statics.hull import wrap
    from paletti_sim.engine.table import GAME, allocate
    wrap(allocate(GAME, 1)[0].tower.storeys[0].hull)
assert settings() == before
@numba.njit(_nrt=False)
def last(record, index):
    return record["column"][index]
@numba.njit
def total(values):
    found = 0
    for value in values:
        found += min(value, 7)
    return found
record = np.array([([1, 2, 3],)], [("column", "i8", 3)])[0]
print(last(record, -1), total(np.arange(100)))
print(total.inspect_llvm(total.signatures[0]).count(" x i64>"))
"""
ASK = "from paletti_sim.engine.machine.keeping import cache_folder; print(cache_folder())"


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


@NEEDS_THE_USUAL_JIT
def test_two_processes_that_start_on_one_empty_cache_compile_once(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    both = [subprocess.Popen([sys.executable, "-c", RACE], env=environment, **pipes) for _ in "ab"]
    for process in both:
        process.stdout.readline()
    for process in both:
        print(file=process.stdin, flush=True)
    assert sorted(process.communicate()[0] for process in both) == ["0\n", "1\n"]


@NEEDS_THE_USUAL_JIT
def test_a_users_own_numba_code_is_compiled_as_if_we_were_not_there(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    beside, alone = (
        subprocess.check_output([sys.executable, "-c", OWN_CODE, way], env=environment, text=True)
        for way in ("with", "without")
    )
    assert beside == alone
    assert beside.startswith("3 672\n")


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
