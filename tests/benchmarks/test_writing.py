"""What `--write` puts into the manual, with made-up figures."""

import pytest
from click.testing import CliRunner

from benchmarks.measuring import Figure
from benchmarks.showing import SPEED_PAGE


def test_the_manual_gets_no_comparison_with_the_release(tmp_path, monkeypatch):
    pytest.importorskip("pyspiel", reason="needs the bench extra")
    from benchmarks import __main__ as bench

    page = tmp_path / "speed.md"
    page.write_bytes(SPEED_PAGE.read_bytes())
    monkeypatch.setattr(bench, "SPEED_PAGE", page)
    for name, measure in bench.MEASURES.items():
        figures = [Figure(f"Made-up {name}", [1.0], "x", at_least=2)]
        monkeypatch.setitem(bench.MEASURES, name, measure._replace(take=lambda _, f=figures: f))
    printed = CliRunner().invoke(bench.main, ["--write"], catch_exceptions=False).output
    written = page.read_text(encoding="utf-8")
    assert "Made-up release" in printed
    assert "Made-up release" not in written
    assert "Made-up everything" in written
