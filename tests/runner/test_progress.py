import re

import pytest

from paletti_sim.runner import progress


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(progress, "_LOG_EVERY_SECONDS", 0)


def show(*, shown):
    with progress.compiling_notice(shown=shown):
        pass
    with progress.game_counter(3000, shown=shown) as advance:
        advance(1000)
        advance(1000)


def test_a_log_gets_plain_lines_on_standard_error(capsys):
    show(shown=True)
    out, err = capsys.readouterr()
    assert out == ""
    assert "Compiling the engine" in err
    assert re.search(r"2,000 of 3,000 games \d\d:\d\d left", err)
    assert "\x1b" not in err


def test_a_terminal_gets_a_live_bar(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    show(shown=True)
    out, err = capsys.readouterr()
    assert out == ""
    assert "2,000 of 3,000 games" in err
    assert "\x1b[2K" in err


def test_progress_can_be_silent(capsys):
    show(shown=False)
    assert capsys.readouterr() == ("", "")


def test_the_notice_does_not_promise_one_compile_where_nothing_can_be_kept(capsys):
    with progress.compiling_notice(shown=True, is_kept=False):
        pass
    notice = capsys.readouterr().err
    assert "NUMBA_CACHE_DIR" in notice
    assert "only once" not in notice


def test_the_time_left_covers_the_work_that_follows(capsys, monkeypatch):
    monkeypatch.setattr("rich.progress.Task.speed", 100)
    with progress.game_counter(1500, shown=True, later=(12_000, 400_000)) as advance:
        advance(500, 2)
    assert "about 02:20 left (up to 1:07:00)" in capsys.readouterr().err


def test_a_spinner_gives_way_to_a_bar_and_comes_back(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with progress.spinner("Judging", shown=True):
        assert "Judging" in capsys.readouterr().err
        with progress.game_counter(3000, shown=True):
            capsys.readouterr()
            progress.tell("Mind this")
            during = capsys.readouterr().err
        assert "Judging" in capsys.readouterr().err
    assert "Judging" not in during
    assert during.index("Mind this") < during.rindex("0 of 3,000 games")
