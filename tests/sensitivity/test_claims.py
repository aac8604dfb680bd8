"""Claims follow the study's own games, and points respect what the study fixes."""

import numpy as np
import pytest

from paletti_sim.experiments.sensitivity.assumptions import (
    SCRIPTED_ARMS,
    arms_for,
    at_point,
    keeps_order,
    space_of,
)
from paletti_sim.experiments.sensitivity.design import Sensitivity, design_of, points_for
from paletti_sim.experiments.sensitivity.screening import BANDS, bands_for
from paletti_sim.methods.robustness import Readings
from paletti_sim.report.sections.sensitivity.claims import claim_text
from paletti_sim.report.sections.sensitivity.method import band_text
from paletti_sim.runner.run import Run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.calibration import Calibration
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.stats.evidence import Evidence
from paletti_sim.studies.study_plan import Asked
from tests.experiments.folders import stored
from tests.made_up import made_up_rows
from tests.studying import load_study

GAMES = 12_000


def study(folder, kind, rest=""):
    path = folder / "study.toml"
    path.write_text(f'[[question]]\ntitle = "Well?"\nkind = "{kind}"\n{rest}', encoding="utf-8")
    return load_study(path, {})


def won_by(*shares):
    rows = made_up_rows(GAMES, len(shares))
    winners = np.repeat(
        np.arange(1, len(shares) + 1), np.round(np.array(shares) * GAMES).astype(int)
    )
    rows["winner"] = np.random.default_rng(0).permutation(winners).reshape(rows.shape)
    rows["first_holder"] = rows["winner"]
    return rows


def claims_of(folder, plan, *rows):
    results = stored(folder / "out", plan, rows=list(rows))
    claims = design_of(
        Sensitivity(dict(enumerate(plan.agenda.questions)), [], 0), Run(results)
    ).claims
    for claim in claims:
        assert Readings.of([claim.own], len(claim.figures)).support(claim.ways)[0] > 2
    return {claim_text(claim): claim for claim in claims}, Evidence(results)


@pytest.mark.parametrize(
    ("shares", "texts"),
    [
        ((0.27, 0.27, 0.26, 0.2), ["seat order is unfair", "seat 4 is behind"]),
        ((0.22, 0.34, 0.22, 0.22), ["seat order is unfair", "seat 2 is ahead"]),
        ((0.25, 0.25, 0.25, 0.25), ["seat order is fair"]),
        ((0.275, 0.245, 0.24, 0.24), ["seat 1 is ahead"]),
    ],
)
def test_the_claims_about_seats_are_what_the_games_say(tmp_path, shares, texts):
    claims, _ = claims_of(tmp_path, study(tmp_path, "seats"), won_by(*shares))
    assert list(claims) == texts


def test_a_change_is_measured_as_the_comparison_measures_it(tmp_path):
    plan = study(tmp_path, "compare", "set = { players = 2 }\nvary = { upper_supports = [3, 2] }")
    claims, evidence = claims_of(tmp_path, plan, won_by(0.5, 0.5), won_by(0.4, 0.6))
    assert list(claims) == [
        "“upper_supports=2” matters",
        "seat 1's wins go down under “upper_supports=2”",
    ]
    pair = evidence.comparison(*plan.scenarios).tallies["seat_1_wins"]
    assert list(claims.values())[1].own[0] == pytest.approx(
        (-0.1, pair.variance((-1, 1)) ** 0.5), rel=1e-4
    )


def test_a_variant_that_changes_nothing_hardly_matters(tmp_path):
    plan = study(tmp_path, "compare", "set = { players = 2 }\nvary = { upper_supports = [3, 2] }")
    claims, _ = claims_of(tmp_path, plan, won_by(0.5, 0.5), won_by(0.5, 0.5))
    assert list(claims) == ["“upper_supports=2” hardly matters"]


def test_what_is_set_or_varied_stays_fixed_and_what_is_fitted_ranges_over_its_interval():
    values = {"hands.casual.jolt": 0.05, "racking": 2}
    fit = Calibration(games=30, intervals={"hands.casual.jolt": (0.04, 0.07)})
    scenarios = [
        build_scenario(values, {"friction": friction}).model_copy(update={"calibration": fit})
        for friction in (0.2, 0.5)
    ]
    space = space_of(scenarios, given=["timing.think_s", *values])
    assert space.fixed == {
        "pieces.friction": "varied by a question",
        "effort.racking": "set for this run",
        "timing.think_s": "set for this run",
    }
    spans = {span.key: span for span in space.spans}
    assert [spans["hands.casual.jolt"].value_at(end) for end in (0, 1)] == [0.04, 0.07]
    assert not spans.keys() & {*space.fixed, "hands.child.jolt"}
    assert space.table == {"hands.casual.jolt": 0.05, "effort.racking": 2}


def test_each_arm_changes_only_its_own_part():
    scenario = build_scenario({"seats": "tuned:child", "upper_supports": 2})
    space, values = space_of([scenario], []), {"hands.child.aim_mm": 4.0}
    changes = {
        "assumptions": {},
        "policy": {"seats": "tactician:child"},
        "hand_model": {"hand_model": "constant"},
    }
    for arm, own in changes.items():
        expected = build_scenario({"seats": "tuned:child", "upper_supports": 2}, values, own)
        assert at_point({"one": scenario}, 0, values, arm, space) == {"one": expected}


@pytest.mark.parametrize(
    ("variant", "arms"),
    [
        ({"upper_supports": 2}, ("assumptions", "policy", "hand_model")),
        ({"seats": "cautious"}, ("assumptions", "hand_model")),
        ({"hands.casual.jolt": 0.05}, ("assumptions", "policy")),
    ],
)
def test_no_arm_undoes_what_a_comparison_is_about(variant, arms):
    pair = [build_scenario(), build_scenario(variant)]
    assert arms_for("compare", pair, space_of(pair, []), SCRIPTED_ARMS) == arms


def test_an_expert_may_not_shake_more_than_a_casual_player():
    scenario, shaky = build_scenario(), {"hands.expert.jolt": 0.04}
    assert not keeps_order(scenario, {"casual", "expert"}, shaky)
    assert keeps_order(scenario, {"casual", "expert"}, shaky | {"hands.casual.jolt": 0.05})


def test_a_band_that_the_own_table_misses_moves_to_it():
    own = {band.key: band.low for band in BANDS} | {"minutes": 41, "collapse": 99}
    moved = {band.key: band_text(band) for band in bands_for(own) if band not in BANDS}
    assert moved == {"minutes": "36 to 46", "collapse": "75 to 100%"}


@pytest.mark.parametrize(
    ("asked", "games", "points"),
    [
        (Asked(256), 200_000, 256),
        (Asked(256), 20_000, 40),
        (Asked(256), 10_000, 0),
        (Asked(256, 40), 10_000, 40),
        (Asked(8, 8), 200, 8),
    ],
)
def test_few_games_afford_few_points(asked, games, points):
    assert points_for(load_study(None, {}, games, asked).agenda.questions[0], games) == points


@pytest.mark.parametrize(
    ("kind", "rest", "message"),
    [
        ("sensitivity", "", "needs others"),
        ("sensitivity", "points = 0", "from 1 to"),
        ("sensitivity", "vary = { players = [2, 3] }", "takes no 'vary'"),
        ("seats", "points = 40", "only for a question of kind 'sensitivity'"),
    ],
)
def test_a_bad_question_is_refused(tmp_path, kind, rest, message):
    with pytest.raises(BadInputError, match=message):
        study(tmp_path, kind, rest)


def test_hands_without_a_seat_and_an_unused_way_of_lifting_cannot_drive_a_claim():
    adults, mixed = (
        build_scenario({"players": 2, "seats": s}) for s in ("greedy", ":child,greedy")
    )
    space = space_of([adults, mixed], [])
    assert {"hands.child.jolt", "effort.drag_by_hook"} <= set(space.idle_at([adults]))
    assert space.idle_at([mixed]) == ("effort.drag_by_hook",)
