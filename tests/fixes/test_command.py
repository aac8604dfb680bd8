"""Finding a fix with `paletti compare` and `paletti study`, on played games."""

import json
from pathlib import Path

import pytest

from paletti_sim.report.titles import QUESTIONS
from paletti_sim.studies import command_plans

STUDY = """
[[question]]
title = "Which?"
kind = "fix"
vary = { players = [2, 4], colour_choice = ["draft", "random"] }
"""


def test_an_older_folder_keeps_its_name_and_gains_the_ranking(paletti, monkeypatch):
    line = "compare --vary marker_from=green,blue --precision 10"
    with monkeypatch.context() as patch:
        patch.setattr(command_plans, "alike_but_for_rules", lambda _scenarios: [])
        old = paletti.json(line)
    new = paletti.json(line)
    assert (len(old["ranking"]), len(new["ranking"])) == (0, 2)
    cards = [card for card in new["scorecards"] if card["question"] != QUESTIONS["fix"]]
    assert new | {"ranking": [], "scorecards": cards} == old
    assert QUESTIONS["fix"] in Path(new["folder"], "manifest.json").read_text()


@pytest.mark.parametrize("vary", ["players=2,3", "seats=greedy,random", "friction=0.3,0.4"])
def test_only_rules_are_ranked(paletti, vary):
    assert QUESTIONS["fix"] not in paletti.prose(f"compare --vary {vary} --games 5 --full")
    ranking = paletti.json(f"compare --vary rules=standard,french --vary {vary} --games 5")
    baselines = [row["baseline"] for row in ranking["ranking"]]
    assert [baselines.count(name) for name in set(baselines)] == [2, 2]


def test_each_tries_every_value_alone_at_every_player_count(paletti):
    found = paletti.json(
        "compare --each --vary marker_from=blue,green --vary players=3,2 "
        "--vary colour_choice=random --games 5 --out held"
    )
    assert [row["scenario"] for row in found["scenarios"]] == [
        f"players={players}{change}"
        for players in (3, 2)
        for change in ("", ", marker_from=blue", ", colour_choice=random")
    ]
    assert "--each" in json.loads(Path("held/manifest.json").read_text())["command"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--vary marker_from=green", "a value that the baseline does not have"),
        ("--vary lifting=hook --vary rules.lifting=none", "varied twice"),
        ("--vary lifting=hok", "Did you mean 'hook'?"),
        ("--vary think_s=1:9:101 --vary friction=0.2:0.6:101", "the limit is 200"),
    ],
)
def test_each_refuses_bad_lists_and_writes_nothing(paletti, options, said):
    result = paletti.attempt(f"compare --each {options}")
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert said in result.stderr


def test_a_study_ranks_as_compare_does_and_never_across_player_counts(paletti):
    Path("fix.toml").write_text(STUDY)
    studied = paletti.json("study fix.toml --games 200")["ranking"]
    axes = "--vary players=2,4 --vary colour_choice=draft,random"
    compared = paletti.json(f"compare {axes} --games 200")["ranking"]
    assert len(studied) == 4
    for key in ("players", "place", "seat_gap", "gap_change"):
        assert [row[key] for row in studied] == [row[key] for row in compared]


def test_each_sets_a_variant_against_its_own_player_count(paletti):
    found = paletti.json("compare --each --vary players=2,4 --vary think_s=60 --games 100")
    turns = {
        (pair["baseline"], pair["scenario"]): row["difference"]
        for pair in found["comparisons"]
        for row in pair["differences"]
        if row["metric"] == "turns"
    }
    assert turns == {(f"players={n}", f"players={n}, think_s=60"): 0 for n in (2, 4)}
    rows = [row for pair in found["comparisons"] for row in pair["differences"]]
    assert found["differences"] == rows
