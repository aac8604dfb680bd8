"""A small sample of each check that `make validate` runs, and proof that each can fail."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from validation import __main__ as command
from validation import comparison
from validation.comparison import (
    engine_verdict,
    examine,
    examine_until,
    force_balance_checks,
    margin_checks,
    mujoco_check,
)
from validation.dynamics import stands_in_mujoco
from validation.force_balance import stands_by_force_balance
from validation.harmonic import greatest_overhang, harmonic_check
from validation.margins import has_partly_covered_pillar, true_margins
from validation.played import pulled_towers

BOARD = {"outline": [[-60, -40], [60, -40], [60, 40], [-60, 40]], "mass": 40}


def pillar(x, y, level=0, on=None):
    return {"level": level, "x": x, "y": y, "radius": 5, "mass": 4, "on": on}


def bridge(y=0, *others):
    return {"floors": [BOARD], "pillars": [pillar(-30, y), pillar(30, y), *others]}


def engine_stands(tower):
    return engine_verdict(tower).stands


def on_points(tower):
    """The verdict of statics that mistake pillars for points."""
    return engine_verdict(tower | {"pillars": [p | {"radius": 1e-3} for p in _unstacked(tower)]})


def _unstacked(tower):
    return [each for each in tower["pillars"] if each.get("on") is None]


@pytest.fixture(scope="module")
def cases():
    return [*examine_until(pulled_towers(1), in_all=30, near_edge=5), examine(bridge())]


def test_drawing_goes_on_until_enough_towers_are_near_the_edge_and_keeps_the_others():
    towers = [bridge(30), bridge(1), bridge(20), bridge(2), bridge(3)]
    assert [case.tower for case in examine_until(towers, in_all=1, near_edge=2)] == towers[:4]


def test_verdicts_agree_with_force_balance(cases):
    assert {case.balances for case in cases} == {True, False}
    clear = [case for case in cases if case.distance_from_edge > 0.05]
    assert [check for check in force_balance_checks(clear) if not check.is_met] == []


def test_margins_agree_with_shapely(cases):
    assert [check for check in margin_checks(cases) if not check.is_met] == []


def test_verdicts_agree_with_mujoco(cases):
    clear = [case for case in cases if case.distance_from_edge > 3]
    sample = [c for c in clear if c.balances][:2] + [c for c in clear if not c.balances][:3]
    assert mujoco_check(sample, [stands_in_mujoco(case.tower) for case in sample]).is_met


@pytest.mark.parametrize("stands", [engine_stands, stands_by_force_balance, stands_in_mujoco])
@pytest.mark.parametrize(
    ("tower", "expected"),
    [
        (bridge(3), True),
        (bridge(7), False),
        (bridge(0, pillar(0, 0, 1), pillar(3, 0, 1, on=2)), True),
        (bridge(0, pillar(0, 0, 1), pillar(7, 0, 1, on=2)), False),
        (bridge(0, pillar(0, 0, 1), pillar(4, 0, 1, on=2), pillar(8, 0, 1, on=3)), False),
        ({"floors": [BOARD], "pillars": [pillar(90, 0)]}, False),
    ],
)
def test_each_method_judges_towers_whose_answer_is_known(stands, tower, expected):
    assert stands(tower) is expected


def test_true_margins_are_signed_and_absent_without_support():
    assert true_margins(bridge(3)) == [pytest.approx(2)]
    assert true_margins(bridge(7)) == [pytest.approx(-2)]
    assert true_margins({"floors": [BOARD], "pillars": [pillar(90, 0)]}) == [None]


def test_only_a_pillar_under_the_outline_is_partly_covered():
    assert has_partly_covered_pillar(bridge(0, pillar(62, 0)))
    assert not has_partly_covered_pillar(bridge(0, pillar(70, 0)))


@pytest.mark.parametrize(
    ("floors", "overhang"), [(1, 1 / 2), (2, 3 / 4), (3, 11 / 12), (4, 25 / 24), (5, 137 / 120)]
)
def test_floors_overhang_by_half_the_harmonic_number_and_no_more(floors, overhang):
    assert greatest_overhang(floors, engine_stands) == pytest.approx(overhang, abs=1e-4)
    assert harmonic_check(floors, engine_stands).is_met


@pytest.mark.parametrize("floor", [0, -1])
def test_statics_that_look_at_one_floor_alone_fail_the_harmonic_stack(floor):
    assert not harmonic_check(3, lambda tower: engine_verdict(tower).floors[floor].stands).is_met


def test_statics_that_mistake_pillars_for_points_fail_every_comparison(cases):
    wrong = [replace(case, engine=on_points(case.tower)) for case in [*cases, examine(bridge(2))]]
    checks = [*force_balance_checks(wrong), *margin_checks(wrong)]
    checks.append(mujoco_check(wrong[-1:], [stands_in_mujoco(wrong[-1].tower)]))
    assert not any(check.is_met for check in checks)


def test_no_check_is_met_without_towers():
    checks = [*force_balance_checks([]), *margin_checks([]), mujoco_check([], [])]
    assert not any(check.is_met for check in checks)


@pytest.mark.parametrize(("statics", "status"), [(engine_verdict, 0), (on_points, 1)])
def test_the_command_writes_its_page_and_fails_on_a_miss(statics, status, tmp_path, monkeypatch):
    page = tmp_path / "validation.md"
    monkeypatch.setattr(command, "PAGE", page)
    monkeypatch.setattr(command, "MOST_FLOORS", 1)
    monkeypatch.setattr(command, "pulled_towers", lambda seed: [bridge(2), bridge(20)])
    monkeypatch.setattr(comparison, "engine_verdict", statics)
    assert CliRunner().invoke(command.main, catch_exceptions=False).exit_code == status
    text = page.read_text(encoding="utf-8")
    assert f"{2 - status} of 2 verdicts agree" in text
    assert ("**no**" in text) == ("MuJoCo disagrees" in text) == bool(status)
