"""Every scenario file that we write resolves to the scenario that it was written from."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from paletti_sim import BadInputError, Scenario, balance, calibrate
from paletti_sim.library.scenarios import resolved
from paletti_sim.report.scenario_files import (
    check_options,
    rulebook_settings,
    table_settings,
    toml_text,
)
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.rules import PRESETS
from paletti_sim.scenario.weights import SHIPPED, shipped
from paletti_sim.store.kept_weights import kept_file
from paletti_sim.store.manifest import Manifest
from tests.scorecard.plans import scenarios_of

FIT = {
    "games": 12,
    "intervals": {"hands.casual.jolt": [0.03, 0.05], "timing.think_s": [9.0, 14.0]},
    "values": {"hands.casual.jolt": 0.04, "timing.think_s": 12.0},
}
RULE = {
    "when": "abort",
    "only_if": ["aborts >= 2"],
    "then": "points",
    "amount": 0,
    "text": 'A "b".',
}
RULES = [
    *({"rules": name} for name in PRESETS),
    {"upper_supports": 2},
    {"seat_bonus": [0, 1], "marker_from": "blue"},
    {"floors": 4, "pillars": [1, 1, 2]},
    {"handicaps": {"child": {"bonus": 2}}},
    {"handicaps": {"child": {"wins_ties": True}}},
    {"handicaps": {"child": {"steadied": True}, "adult": {"weak_hand": True}}},
    {"custom_rules": {"st. clair": RULE}},
    {"custom_rules": {"st. clair": {"when": "floor", "then": "extra-turn"}}},
    {"custom_rules": {"idle": RULE | {"active": False}}},
]
ASSUMPTIONS = [
    {"measured": {"pillar_height_mm": [64.2, 65, 65.7, 65.1, 64.5]}},
    {"measured": {"all_pillars_g": 150, "all_floors_g": [390, 391]}},
    {"measured": {"thin_diameter_mm": [10.1, 9.9], "red_widest_mm": 104}},
    {"measured": {"pull_s": 14, "tilt_degrees": 20}},
    {"fit_mm": 0.8},
    {"fit_mm": 0.2},
    {"pillar_height_mm": 60, "lobe_depth": 0.1},
    {"thin_radius_mm": 5.5, "density_kg_m3": 600},
    {"red_outline": [[-45, -45], [45, -45], [45, 45], [-45, 45]]},
    {"hand_model": "constant", "think_s": 7},
    {"hands": {"casual": {"eye_mm": 3}, "expert": {"jolt": 0.01}}},
    {"hands": {"granny": {"based_on": "child"}, "twin": {"based_on": "casual"}}},
    {"policies": {"tactician": {"risk": 2}, "bold": {"based_on": "greedy"}}},
]
FITS = [{"hands.casual.jolt": 0.04, "think_s": 12, "calibration": FIT}]
TABLES = [
    {"players": 2, "seats": "greedy:child:child,tactician", "handicaps": {"child": {}}},
    {"players": 3, "seats": "learned", "rotate": True},
    {"seats": "wild", "policies": {"wild": {"based_on": "learned-2", "whim": 0.1}}},
    {"seats": "learned", "policies": {"learned": {"based_on": "cautious"}}},
]
plain = st.sampled_from(RULES + ASSUMPTIONS)
clauses = st.builds(lambda n, own: {"with_players": {n: own}}, st.sampled_from("234"), plain)
layer = st.builds(dict.__or__, plain | st.sampled_from(FITS), clauses | st.just({}))
quick = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def saved(folder, values):
    for weights in map(shipped, SHIPPED):
        if not (path := folder / kept_file(weights.id)).exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(weights.content)
    (folder / "written.toml").write_text(toml_text(["A note."], values), encoding="utf-8")
    return folder / "written.toml"


def if_valid(build, *arguments):
    try:
        return build(*arguments)
    except BadInputError:
        return assume(False)


def without_idle_nets(scenario):
    """A shipped net that another is based on is defined too, and changes no game."""
    seated = {seat.policy for seat in scenario.seats}
    kept = {n: p for n, p in scenario.policies.items() if n in seated or not p.weights}
    return scenario.model_copy(update={"policies": kept})


@quick
@given(st.lists(layer, max_size=6), st.sampled_from([{}, *TABLES]))
def test_a_table_resolves_to_itself(tmp_path, layers, table):
    scenario = if_valid(build_scenario, *layers, table)
    again = resolved(Scenario(saved(tmp_path, table_settings(scenario))))
    assert without_idle_nets(again) == without_idle_nets(scenario)


@quick
@given(st.lists(layer, min_size=1, max_size=5))
def test_a_rulebook_resolves_to_itself_at_every_count(tmp_path, layers):
    book = {n: if_valid(build_scenario, *layers, {"players": n}) for n in (2, 3, 4)}
    path = saved(tmp_path, rulebook_settings(book, PRESETS["french"]))
    assert {n: resolved(Scenario(path, players=n)) for n in book} == book


def test_the_options_that_we_advise_check_that_very_rulebook():
    layers = [{"rules": "french", "players": 2}, *RULES[3:7], ASSUMPTIONS[-3], ASSUMPTIONS[-2]]
    options = check_options(build_scenario(*layers), PRESETS["french"])
    advised = [dict(each.split("=") for each in options), {"players": 2}]
    assert scenarios_of(*advised) == scenarios_of(*layers)
    assert check_options(build_scenario(*FITS), PRESETS["standard"]) is None


def test_an_edited_value_is_no_longer_called_measured(tmp_path):
    path = saved(tmp_path, table_settings(build_scenario({"measured": {"pull_s": [8, 10]}})))
    path.write_text(path.read_text().replace("pull_s = 9.0", 'pull_s = "9"'))
    assert resolved(Scenario(path)).measured_ranges == {"timing.pull_s": (8, 10)}
    path.write_text(path.read_text().replace('pull_s = "9"', "pull_s = 20"))
    assert resolved(Scenario(path)) == build_scenario({"pull_s": 20})
    path.write_text(path.read_text() + "players = 3\n")
    with pytest.raises(BadInputError, match="origins"):
        Scenario(path)


def test_a_search_hands_over_the_table_that_it_judged(tmp_path):
    scenario = Scenario(Scenario(ASSUMPTIONS[0] | FITS[0]), players=2, fit_mm=0.8)
    found = balance(
        scenario, games=300, among="marker_ties", out=tmp_path, progress=False
    ).to_dict()
    judged = Manifest.read(tmp_path).scenarios[found["best"]["scenario"]]
    assert resolved(Scenario(found["balanced_file"])) == judged
    assert (judged.pieces.fit_mm, judged.calibration.games) == (0.8, 12)


def test_a_fit_hands_over_the_assumptions_that_it_played(tmp_path):
    (log := tmp_path / "log.csv").write_text("players,minutes,turns\n4,22,40\n4,25,44\n")
    known = Scenario(Scenario(ASSUMPTIONS[0] | ASSUMPTIONS[-2]), fit_mm=0.2, thin_radius_mm=5.5)
    out = tmp_path / "out"
    found = calibrate(log, settings=known, draws=200, games=50, out=out, progress=False).to_dict()
    *_, played = Manifest.read(out).scenarios.values()
    again = resolved(Scenario(Path(found["fitted_file"])))
    assert list_settings(again) == list_settings(played)
