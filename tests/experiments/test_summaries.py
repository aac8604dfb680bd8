import json
import subprocess
import sys

import pytest

from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import comparison, stored, summary_of
from tests.made_up import made_up_rows, table


def test_a_runs_shares_are_of_decided_games(tmp_path):
    rows = made_up_rows(1000, 3, no_winner=0.3)
    summary = summary_of(stored(tmp_path, plan_run(table(3), "plain"), rows=[rows]), "run")
    decided = (rows["winner"] > 0).sum()
    assert (summary["games"], summary["no_winner"]) == (1000, 1000 - decided)
    assert [seat["seat"] for seat in summary["seats"]] == [1, 2, 3]
    for seat in summary["seats"]:
        assert seat["wins"] == (rows["winner"] == seat["seat"]).sum()
        assert seat["low"] < seat["share"] == seat["wins"] / decided < seat["high"]


def test_a_run_without_winners_is_undecided_and_still_valid_json(tmp_path):
    summary = summary_of(stored(tmp_path, plan_run(table(), "plain"), no_winner=1), "run")
    assert json.loads(json.dumps(summary, allow_nan=False))["verdict"] == "undecided"
    assert {seat["share"] for seat in summary["seats"]} == {None}


def test_differences_are_variant_minus_baseline(tmp_path):
    baseline, variant = made_up_rows(500), made_up_rows(500, seed=1)
    results = stored(tmp_path, comparison(lifting=["hand", "hook"]), rows=[baseline, variant])
    summary = json.loads(json.dumps(summary_of(results, "compare"), allow_nan=False))
    (turns,) = (row for row in summary["differences"] if row["metric"] == "turns")
    assert turns["scenario"] == "lifting=hook"
    assert turns["difference"] == pytest.approx(variant["turns"].mean() - baseline["turns"].mean())
    assert turns["low"] < turns["difference"] < turns["high"]


def test_one_scenario_has_no_differences(tmp_path):
    assert (
        summary_of(stored(tmp_path, comparison(lifting=["hook"])), "compare")["differences"] == []
    )


def test_summaries_and_findings_load_neither_matplotlib_nor_scipy_stats():
    code = (
        "import sys, paletti_sim.library.commands;"
        "print({'matplotlib', 'scipy.stats'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
