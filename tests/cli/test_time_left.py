"""The work that a command foresees, against what it goes on to play. Nothing here is timed."""

from contextlib import contextmanager
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("without_report")


@pytest.fixture
def bars(monkeypatch):
    """For each bar, the work that was to follow it, and the work done under it."""
    shown = []

    @contextmanager
    def counter(_total, *, later, **_):
        shown.append((later, done := []))
        yield lambda games, work_each: done.append(games * work_each)

    for module in ("run", "filling"):
        monkeypatch.setattr(f"paletti_sim.runner.{module}.game_counter", counter)
    return shown


@pytest.mark.parametrize(
    "line",
    [
        "train --players 2 --games 3k",
        "tune --seats random --players 2 --search-games 4k --games 200 --rounds 1",
        "balance --players 2 --games 1000 --max-changes 1 --among marker_ties,lifting,win_rule",
        "calibrate log.csv --draws 200 --games 100",
    ],
)
def test_the_first_bar_foresees_the_later_stages_and_the_last_none(paletti, bars, line):
    Path("log.csv").write_text("players,minutes,hands\n4,31,\n2,22,\n3,12,child\n")
    paletti.text(line)
    (first, _), *others = bars
    played = sum(sum(done) for _, done in others)
    assert played / 2 < first.likely < played * 2
    assert others[-1][0] == (0, 0)


def test_no_look_is_followed_by_more_than_its_ceiling(paletti, bars):
    paletti.text("run --players 3 --games auto --out auto")
    assert len(bars) > 1
    for place, (later, _) in enumerate(bars):
        assert sum(sum(done) for _, done in bars[place + 1 :]) < later.most
        assert 0 < later.likely < later.most
    assert paletti.json("report auto")["games_asked_for"] is None
