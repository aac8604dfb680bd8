import json
import subprocess
import sys

import pytest

from paletti_sim.experiments.plans import plan_run
from paletti_sim.experiments.summaries import comparison_summary, run_summary
from tests.experiments.folders import comparison, stored
from tests.made_up import made_up_rows, table


def test_a_runs_shares_are_of_decided_games(tmp_path):
    rows = made_up_rows(1000, 3, no_winner=0.3)
    summary = run_summary(stored(tmp_path, plan_run(table(3), "plain"), rows=[rows]))
    decided = (rows["winner"] > 0).sum()
    assert (summary["games"], summary["no_winner"]) == (1000, 1000 - decided)
    assert [seat["seat"] for seat in summary["seats"]] == [1, 2, 3]
    for seat in summary["seats"]:
        assert seat["wins"] == (rows["winner"] == seat["seat"]).sum()
        assert seat["low"] < seat["share"] == seat["wins"] / decided < seat["high"]


def test_a_run_without_winners_is_undecided_and_still_valid_json(tmp_path):
    summary = run_summary(stored(tmp_path, plan_run(table(), "plain"), no_winner=1))
    assert json.loads(json.dumps(summary, allow_nan=False))["verdict"] == "undecided"
    assert {seat["share"] for seat in summary["seats"]} == {None}


def test_differences_are_variant_minus_baseline(tmp_path):
    baseline, variant = made_up_rows(500), made_up_rows(500, seed=1)
    results = stored(tmp_path, comparison(lifting=["hand", "hook"]), rows=[baseline, variant])
    summary = json.loads(json.dumps(comparison_summary(results), allow_nan=False))
    (turns,) = (row for row in summary["differences"] if row["metric"] == "turns")
    assert turns["scenario"] == "lifting=hook"
    assert turns["difference"] == pytest.approx(variant["turns"].mean() - baseline["turns"].mean())
    assert turns["low"] < turns["difference"] < turns["high"]


def test_one_scenario_has_no_differences(tmp_path):
    assert comparison_summary(stored(tmp_path, comparison(lifting=["hook"])))["differences"] == []


def test_summaries_and_findings_load_neither_matplotlib_nor_scipy_stats():
    code = (
        "import sys, paletti_sim.experiments.summaries, paletti_sim.experiments.findings;"
        "print({'matplotlib', 'scipy.stats'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
