"""What is public, and that the manual and the scripts use it truly."""

import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.library.reading import MAX_ROWS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/library.md").read_text(encoding="utf-8")


def test_the_public_names_are_those_of_the_manual():
    table = PAGE.partition("\n## ")[0]
    names = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    documented = sorted(re.findall(r"`(\w+)[^`]*`", names))
    assert documented == sorted(paletti_sim.__all__) == dir(paletti_sim)
    assert all(hasattr(paletti_sim, name) for name in documented)
    assert not hasattr(paletti_sim, "simulated")
    assert [name for name in dir(paletti_sim.Scenario()) if name[0] != "_"] == ["settings"]


def test_importing_and_building_a_scenario_need_no_heavy_library():
    probe = "import sys, paletti_sim; paletti_sim.Scenario(players=3); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    assert "paletti_sim" in loaded
    assert not loaded & {"numba", "pandas", "matplotlib", "scipy"}


def test_the_examples_of_the_manual_run(paletti):
    examples = re.findall(r"^```(\w*)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert {language for language, _ in examples} == {"python", "sh"}
    names = {}
    for language, code in examples:
        if language == "sh":
            paletti.text(code.removeprefix("paletti "))
        else:
            exec(code, names)
    seats = paletti_sim.seat_shares(names["french"], games=5)
    assert all(f"`{column}`" in PAGE for column in (*seats, *names["changes"]))


def test_the_manual_has_the_defaults_and_the_limit():
    stated = dict(re.findall(r"^\| `(\w+)` \| `([\w.]+)` \|", PAGE, re.MULTILINE))
    _, *keywords = inspect.signature(paletti_sim.seat_shares).parameters.values()
    assert {name: eval(text) for name, text in stated.items()} == {
        keyword.name: keyword.default for keyword in keywords
    }
    assert f"{MAX_ROWS:,}" in PAGE


def run_script(monkeypatch, *options):
    monkeypatch.setattr(sys, "argv", ["fairness_by_hands.py", *options])
    runpy.run_path(str(ROOT / "analysis/fairness_by_hands.py"), run_name="__main__")


def test_the_script_gives_a_row_to_each_kind_of_hands(monkeypatch, capsys):
    run_script(monkeypatch, "--players", "2", "--games", "100")
    rows = {line.split()[0]: line for line in capsys.readouterr().out.splitlines()[-3:]}
    assert list(rows) == ["child", "casual", "expert"]
    for hands, row in rows.items():
        seats = paletti_sim.seat_shares(
            paletti_sim.Scenario(players=2, seats=f":{hands}"), games=100
        )
        assert re.findall(r"(\S+) \(", row) == [f"{share:.1%}" for share in seats["share"]]
        assert row.endswith(seats["table_verdict"][0])


def test_the_script_refuses_bad_input(monkeypatch, capsys):
    with pytest.raises(SystemExit, match="2"):
        run_script(monkeypatch, "--players", "5")
    assert "players must be" in capsys.readouterr().err
