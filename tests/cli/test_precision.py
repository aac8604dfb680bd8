from pathlib import Path

import pandas as pd
import pytest

from paletti_sim.runner import precision
from paletti_sim.runner.precision import games_wanted


def reach(row, middle):
    return 100 * max(row["high"] - row[middle], row[middle] - row["low"])


def test_a_run_stops_soon_after_its_seats_are_as_precise_as_asked(paletti):
    summary = paletti.json("run --precision 1 --no-weighted --out a")
    assert 0.9 < max(reach(seat, "share") for seat in summary["seats"]) <= 1
    assert len(pd.read_parquet("a/games")) == summary["games"]


def test_it_stops_at_the_same_game_for_any_threads_and_whatever_is_stored(paletti):
    paletti.text("run --games 12345 --out more")
    runs = [
        paletti.json(f"run --precision 1.5 {options}")
        for options in ("--threads 1 --out a", "--threads 3 --out b", "--out a", "--out more")
    ]
    assert 1000 < runs[0]["games"] < 12345
    assert all((run["games"], run["seats"]) == (runs[0]["games"], runs[0]["seats"]) for run in runs)


def test_a_run_stopped_between_two_stages_is_reported_as_partial(paletti, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(precision, "games_wanted", interrupt)
        assert paletti.attempt("run --precision 2 --out a").exit_code == 130
    assert paletti.json("report a")["partial"]
    assert "±2 was asked for" in Path("a/report.md").read_text(encoding="utf-8")
    paletti.text("run --precision 2 --out a")
    assert not paletti.json("report a")["partial"]


def test_a_comparison_also_waits_for_its_differences(paletti):
    found = paletti.json("compare --vary colour_choice=draft,random --precision 3")
    wins = [row for row in found["differences"] if row["metric"].endswith("_wins")]
    seats = [seat for scenario in found["scenarios"] for seat in scenario["seats"]]
    widest = max(reach(row, "difference") for row in wins)
    assert max(reach(seat, "share") for seat in seats) < widest <= 3


def test_a_run_that_nobody_wins_stops_and_says_why(paletti):
    result = paletti.attempt("run --precision 1 --set hands.casual.jolt=5 --set marker_from=red")
    assert result.exit_code == 0
    assert "Nobody won in 1,000 games" in result.stderr


def test_a_precision_beyond_the_limit_on_games_is_not_pursued():
    assert games_wanted(1000, widest=50, points=1, most=10**9) == 10_000
    assert games_wanted(1000, widest=50, points=0.01, most=10**9) is None


@pytest.mark.parametrize("options", ["0", "-1", "nan", "0.001", "80", "tight", "1 --games 5k"])
def test_an_unusable_precision_is_refused_before_anything_is_written(paletti, tmp_path, options):
    result = paletti.attempt(f"run --precision {options}")
    assert result.exit_code == 2
    assert "--precision" in result.stderr
    assert not any(tmp_path.iterdir())
