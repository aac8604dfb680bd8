import json
import shlex

import pytest
from click.testing import CliRunner

from paletti_sim.cli import main


def refuse_constant(word):
    raise AssertionError(f"{word} is not JSON")


class Shell:
    """Runs command lines, less the word `paletti`, in this process."""

    def attempt(self, line):
        return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)

    def text(self, line):
        result = self.attempt(line)
        assert result.exit_code == 0, result.output
        return result.stdout

    def prose(self, line):
        return " ".join(self.text(line).split())

    def json(self, line):
        return json.loads(self.text(f"{line} --json"), parse_constant=refuse_constant)


@pytest.fixture
def paletti(tmp_path, monkeypatch):
    """A shell in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Shell()


@pytest.fixture
def without_report(monkeypatch):
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
