import re

import pytest

from paletti_sim.report.numbers import Amount
from paletti_sim.scenario.building import build_scenario
from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import find, prose, stored
from tests.studying import load_study


def answers(folder, plan, *games, **kinds):
    return find(stored(folder, plan, *games, **kinds)).answers


@pytest.mark.parametrize(("games", "no_winner"), [(1, 0), (1, 1), (40, 0.1), (300, 1)])
def test_the_built_in_study_reads_well_on_thin_evidence(tmp_path, games, no_winner):
    findings = find(stored(tmp_path, load_study(None, {}), games, no_winner=no_winner))
    assert {answer.advice.trust.confidence for _, answer in findings.cards} == {"open"}
    for text in prose(findings):
        assert not re.search(r"\b(nan|inf|None|1 games)\b|\(\)|\N{EN DASH}|  |\.\.", text), text


def test_the_basis_lists_only_the_hands_in_play_and_owns_up_to_changed_values(tmp_path):
    scenario = build_scenario({"seats": "greedy:child", "friction": 1.5})
    findings = find(stored(tmp_path, plan_run(scenario, "own")))
    (assumptions,) = (table for table in findings.setup.tables if table.slug == "assumptions")
    assert "the pieces are your own in 1 setting" in findings.notice
    assert "not measured" not in findings.notice
    origins = {row[0]: row[assumptions.columns.index("Origin")] for row in assumptions.rows}
    assert origins["pieces.friction"] == "your own"
    assert origins["hands.child.aim_mm"] == "guessed"
    assert "hands.casual.jolt" not in origins


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        (Amount(27.14, 26.2, 28.4, "%"), "27.1% (26.2 to 28.4)"),
        (Amount(31.32, 31.31, 31.33), "31.3 (31.3 to 31.4)"),
        (Amount(0.012, 0.004, 0.02, "points", True), "+0.012 points (+0.004 to +0.020)"),
        (Amount(-0.01, -2, 2, signed=True), "0.0 (\N{MINUS SIGN}2.0 to +2.0)"),
    ],
)
def test_an_interval_never_looks_narrower_than_it_is(amount, text):
    assert str(amount) == text


@pytest.mark.parametrize("rotate", [False, True])
def test_a_mixed_table_that_keeps_its_seats_is_not_blamed_on_seat_order(tmp_path, rotate):
    scenario = build_scenario({"players": 2, "seats": "random,greedy", "rotate": rotate})
    asked = [answer.question for answer in answers(tmp_path, plan_run(scenario, "mixed"))]
    assert asked[:-1] == ["Which player wins?", *["Is seat order fair?"] * rotate]
