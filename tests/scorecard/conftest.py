import pytest

from tests.cli.conftest import paletti  # noqa: F401 (a fixture)


@pytest.fixture
def quickly(monkeypatch):
    """Leave out the pages and most of the nets' practice, which take longer than the games."""
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
    monkeypatch.setattr("paletti_sim.searches.training.adapting.ADAPTING_GAMES", 256)
