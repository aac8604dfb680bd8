import pytest

from tests.cli.conftest import Shell


@pytest.fixture
def paletti(tmp_path, monkeypatch):
    """A shell in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Shell()
