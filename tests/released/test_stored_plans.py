"""An earlier version's folder goes on from its stored plan only under its own command."""

import tarfile
from pathlib import Path

import pytest

from paletti_sim.store.manifest import Manifest
from tests.cli.conftest import paletti, without_report  # noqa: F401

pytestmark = pytest.mark.usefixtures("without_report")
OUT = Path("folder")


@pytest.mark.parametrize("options", ["--players 3", "--seed 2", "--weighted", "--set floors=4"])
def test_another_command_is_refused(paletti, options):  # noqa: F811
    with tarfile.open(Path(__file__).parent / "9ad5123/study.tar.xz") as archive:
        archive.extractall(filter="data")
    before = Manifest.read(OUT)
    result = paletti.attempt(f"study --games 20 --out folder {options}")
    assert (result.exit_code, "different run" in result.stderr) == (2, True)
    assert Manifest.read(OUT) == before


@pytest.mark.parametrize(
    ("edit", "status"), [("", 0), ("floors = 4", 2), ("[policies.bold]\nrisk = 1", 2)]
)
def test_a_tournament_goes_on_unless_its_file_changed(paletti, monkeypatch, edit, status):  # noqa: F811
    Path("mine.toml").write_text("players = 2\n")
    line = "tournament mine.toml --out folder --games"
    monkeypatch.setattr("paletti_sim.experiments.tournament.SCRIPTED_POLICIES", ["random", "tuned"])
    with monkeypatch.context() as earlier:
        earlier.setattr("paletti_sim.store.manifest.__version__", "0.2.0")
        earlier.setattr("paletti_sim.studies.command_plans.LEARNED", "tuned")
        paletti.json(f"{line} 2")
    Path("mine.toml").write_text(f"players = 2\n{edit}")
    assert paletti.attempt(f"{line} 3").exit_code == status
    held = Manifest.read(OUT)
    assert held.games == (2 if status else 3)
    assert not any(scenario.nets for scenario in held.scenarios.values())
