import pytest

from tests.cli.conftest import paletti  # noqa: F401 (a fixture)


@pytest.fixture
def quickly(monkeypatch):
    """Leave out the pages and the other assumptions, which take longer than the games."""
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
    monkeypatch.setattr("paletti_sim.studies.check_plan.CHECK_POINTS", 0)
    monkeypatch.setattr("paletti_sim.experiments.training.adapting.ADAPTING_GAMES", 256)
