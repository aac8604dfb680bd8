"""Other people's machines, as far as one machine can stand in for them."""

import csv
import errno
import fcntl
import os
import pwd
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from paletti_sim import Scenario, compare
from paletti_sim.engine.machine.keeping import cache_folder, prune_beside
from paletti_sim.runner.workers import usable_cores
from paletti_sim.scenario import text

MAC_ENOTSUP = 45
TINY = """
from paletti_sim.engine.machine.compiling import is_kept
from paletti_sim.engine.machine.picking import nth_member

print(is_kept(nth_member), nth_member(0b10010, 1))
print(bool(nth_member.stats.cache_hits))
"""


def program(*words, **environment):
    done = subprocess.run(
        [sys.executable, *words], env=os.environ | environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_notebooks_backend_and_a_windows_pipe_spoil_nothing(paletti):
    Path("a.toml").write_text('seats = "Zoë積"\n[policies."Zoë積"]\nrisk = -1.3', encoding="utf-8")
    line = "-m paletti_sim compare a.toml --vary think_s=9,5 --games 40 --report --full --out out"
    backend = "module://matplotlib_inline.backend_inline"
    said = program(*line.split(), MPLBACKEND=backend, PYTHONIOENCODING="cp1252").decode("cp1252")
    assert "zoë\\u7a4d" in said
    minus = r"from paletti_sim.cli.output import open_console; open_console().print('\u22121')"
    assert program("-c", minus, PYTHONIOENCODING="cp1252").strip() == b"-1"
    assert "?" not in said.replace("change?", "").replace("each?", "")
    sheet = Path("out/tables/policies.csv").read_bytes()
    assert sheet.startswith("\N{BYTE ORDER MARK}".encode())
    assert ["zoë積", "risk=-1.3"] in [row[::2] for row in csv.reader(sheet.decode().splitlines())]


def test_a_damaged_cache_is_compiled_again_and_that_is_announced(paletti, tmp_path):
    Path("tiny.py").write_text(TINY)

    def run(**environment):
        cache = str(tmp_path / "cache")
        *said, was_loaded = program(
            "-c", "import tiny", NUMBA_CACHE_DIR=cache, **environment
        ).split()
        assert said[0] == was_loaded
        return said

    assert run() == [b"False", b"4"]
    for file in Path("cache").rglob("*.code"):
        file.write_bytes(file.read_bytes()[:-9] + b"damaged..")
    assert [run(), run()] == [[b"False", b"4"], [b"True", b"4"]]
    assert run(NUMBA_CPU_NAME="generic") == [b"False", b"4"]


@pytest.mark.parametrize("is_named", [True, False])
def test_without_a_home_folder_only_a_named_cache_is_used(paletti, monkeypatch, is_named):
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache" if is_named else "")
    assert (cache_folder.__wrapped__() is not None) == is_named
    assert [path.name for path in Path().iterdir()] == ["cache"] * is_named


def test_threads_need_neither_processes_nor_semaphores():
    script = """
import _multiprocessing, warnings
class Missing(_multiprocessing.SemLock):
    def __new__(*_, **__):
        raise OSError(38, "Function not implemented")
_multiprocessing.SemLock = Missing
warnings.simplefilter("error")
from paletti_sim.runner.workers import usable_cores
print(usable_cores())
"""
    assert int(program("-c", script)) == usable_cores()


def test_old_caches_are_pruned_and_other_folders_are_not(tmp_path):
    days = {f"engine-{n:016x}": n for n in (1, 2, 3, 4, 5, 6)} | {"engine-of-mine": 99}
    days |= {f"learned-{n:016x}": n for n in (1, 40)}
    for name, age in days.items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (time.time() - age * 86_400,) * 2)
    for kind in ("engine", "learned"):
        prune_beside(tmp_path / f"{kind}-{0:016x}")
    assert [age for name, age in days.items() if not (tmp_path / name).exists()] == [6, 40]


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, MAC_ENOTSUP])
def test_a_disk_without_locks_still_takes_a_run_and_keeps_no_lock(paletti, monkeypatch, code):
    def no_locks(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(errno, "ENOTSUP", MAC_ENOTSUP)
    monkeypatch.setattr(fcntl, "flock", no_locks)
    Path("out").mkdir()
    for left in (".lock", "desktop.ini", "Thumbs.db"):
        Path("out", left).touch()
    result = paletti.attempt("run --games 20 --out out")
    assert (result.exit_code, "no locks" in result.stderr) == (0, True)


def test_a_command_is_recorded_for_the_shell_of_its_system(monkeypatch):
    words = ["paletti", r"C:\games\a.toml", "points=[1,2,3]", "Al's table"]
    monkeypatch.setattr(text, "os", type("Windows", (), {"name": "nt"}))
    assert text.command_line(words) == r'''paletti C:\games\a.toml "points=[1,2,3]" "Al's table"'''


def test_the_noise_of_arithmetic_is_no_part_of_a_name_but_is_accepted(paletti):
    compare(
        Scenario(), vary={"friction": np.arange(0.1, 0.35, 0.1)}, games=5, out="out", progress=False
    )
    for name in ("0.3", "0.30000000000000004"):
        game = paletti.json(f"replay out --game 0 --scenario friction={name}")
        assert game["result"]["scenario"] == "friction=0.3"
        assert game["trace_text"] == str(game["result"]["trace"])


def test_diameters_are_played_with_a_warning(paletti):
    said = paletti.attempt("run --games 5 --set thin_radius_mm=9.5").stderr
    assert "thin_radius_mm is 9.5, and plausibly 4 to 6.5. They may be diameters" in said
    assert "plausib" not in paletti.attempt("run --games 5 --set thin_radius_mm=7").stderr


def test_a_corner_repeated_but_for_rounding_plays_the_same_games(paletti):
    corners = "[44,0],[20,40],[-30,40],[-45,0],[-20,-40],[20,-40]"
    exact, near = (
        paletti.json(f"run --games 60 --set red_outline=[{corners}{last}]")["metrics"]
        for last in ("", ",[44,3e-13]")
    )
    assert exact == near


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("pulls=4", "'paletti settings' lists every key"),
        ("blue_cut=0.6", "mm2, and blue"),
        ("blue_cut=0.6", "after its cut (blue_cut = 0.6)"),
    ],
)
def test_a_refusal_gives_its_figures_and_no_false_lead(paletti, setting, words):
    assert words in paletti.attempt(f"run --set {setting}").stderr


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "a = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a" . ', "'.'."])
def test_a_key_of_endless_parts_is_refused_unparsed(paletti, line, part):
    Path("a.toml").write_text(line.format(part * 30_000 + "b"))
    assert "far too many parts, on line 1" in paletti.attempt("run a.toml").stderr
