"""Whole reports of made-up games, which hold the wording so that no other test needs to.

To write them anew, run this and then read the diff:

    REWRITE_GOLDEN=1 pytest tests/report/test_golden.py
"""

import os
from pathlib import Path

import pytest

from paletti_sim.report import figures, write
from paletti_sim.report.replay.example import LeftOut
from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import comparison, find, stored
from tests.made_up import made_up_rows, table, with_changes

GAMES = 20_000
UNFAIR = [0.2, 0.26, 0.33, 0.21]


def run():
    return plan_run(table(), "plain"), [made_up_rows(GAMES, shares=UNFAIR, no_winner=0.15)]


def compare():
    baseline = made_up_rows(GAMES, shares=UNFAIR, no_winner=0.15)
    variant = with_changes(baseline, made_up_rows(GAMES, no_winner=0.05, seed=1), 0.9)
    variant["two_pillar_floors"][::8] = 1
    return comparison(upper_supports=[3, 2]), [baseline, variant]


def grid():
    plan = comparison(think_s=[10, 20], pull_s=[15, 25])
    rows = [made_up_rows(GAMES) for _ in plan.scenarios]
    for own, scenario in zip(rows, plan.scenarios.values(), strict=True):
        own["minutes"] = own["turns"] * (scenario.timing.think_s + scenario.timing.pull_s) / 60
    return plan, rows


@pytest.mark.parametrize("case", [run, compare, grid])
def test_a_report_reads_as_it_did(tmp_path, monkeypatch, case):
    monkeypatch.setattr(write, "draw", lambda *_: figures.Drawing(*["<svg></svg>"] * 3))
    monkeypatch.setattr(write, "summary_files", lambda _findings: {})
    plan, rows = case()
    findings = find(stored(tmp_path, plan, rows=rows))
    page = write.report_files(findings, LeftOut("These games are made up."))["report.md"]
    # The rest lists settings and versions, which change for other reasons.
    answers = page[: page.index("\n## What does a game look like?")]
    golden = Path(__file__).parent / "golden" / f"{case.__name__}.md"
    if os.environ.get("REWRITE_GOLDEN"):
        golden.write_text(answers, encoding="utf-8", newline="\n")
    assert answers == golden.read_text(encoding="utf-8")
