"""An earlier version's folder takes no more games if today's plan has other scenarios."""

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


@pytest.mark.parametrize(("options", "status"), [("--players 2", 0), ("--players 3", 2)])
def test_only_another_plan_is_put_down_to_the_version(paletti, monkeypatch, options, status):  # noqa: F811
    line = "tournament --policies random,greedy --out folder"
    with monkeypatch.context() as earlier:
        earlier.setattr("paletti_sim.store.manifest.__version__", "0.3.0")
        paletti.json(f"{line} --players 2 --games 2")
    result = paletti.attempt(f"{line} {options} --games 3")
    assert (result.exit_code, "0.3.0" in result.stderr) == (status, bool(status))
    assert Manifest.read(OUT).games == (2 if status else 3)
    assert not paletti.json("report folder")["partial"]
