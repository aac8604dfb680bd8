"""Which setting wins, among files, their clauses and readings, and options."""

import os
import threading

import pytest

import paletti_sim
from paletti_sim import BadInputError, Scenario
from paletti_sim.library.request import request_of
from paletti_sim.library.scenarios import resolved
from paletti_sim.playtests.log import read_log
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.variants import cross_variants
from paletti_sim.studies.search_plans import plan_calibration, plan_tuning
from tests.cli.conftest import paletti  # noqa: F401 (a fixture)
from tests.scenario.test_including import written

HEIGHTS = {"measured": {"pillar_height_mm": [59.5, 60.5, 60, 59.5, 60.5]}}
WEIGHED = {"measured": {"all_pillars_g": 160}}
RULE = {"when": "build", "only_if": ["points == 1"], "then": "points", "amount": 2, "text": "Two."}


def rule_after(*changes, players=4):
    layers = [{"custom_rules": {"mine": each}} for each in (RULE, *changes)]
    return build_scenario(*layers, {"players": players}).custom_rules["mine"]


def test_an_option_beats_the_fit_that_a_files_heights_give():
    assert build_scenario(HEIGHTS).pieces.fit_mm == 0.5
    scenario = build_scenario(HEIGHTS, {"fit_mm": "0.15"})
    assert (scenario.pieces.fit_mm, scenario.pieces.pillar_height_mm) == (0.15, 60)
    assert list(scenario.measured_ranges) == ["pieces.pillar_height_mm"]
    variants = cross_variants([HEIGHTS], {"fit_mm": [0.1, 0.3]})
    assert [each.pieces.fit_mm for each in variants.values()] == [0.1, 0.3]


@pytest.mark.parametrize("fit", [0.1, 0.9])
def test_a_fit_beside_the_heights_that_give_it_is_refused(fit):
    with pytest.raises(BadInputError, match=r"both set pieces\.fit_mm"):
        build_scenario(HEIGHTS | {"fit_mm": fit})


def test_later_heights_replace_all_that_earlier_ones_gave():
    even = {"measured": {"pillar_height_mm": [60] * 5}}
    assert build_scenario(HEIGHTS, even) == build_scenario(even)


def test_an_option_changes_one_thing_and_not_what_the_readings_gave():
    density = build_scenario(WEIGHED).pieces.pillar_density_kg_m3
    assert build_scenario(WEIGHED, {"thin_radius_mm": 6}).pieces.pillar_density_kg_m3 == density
    assert build_scenario(HEIGHTS, {"pillar_height_mm": 70}).pieces.fit_mm == 0.5


def test_an_option_for_all_wood_beats_a_files_weighing():
    assert build_scenario(WEIGHED, {"density_kg_m3": 500}) == build_scenario({"density_kg_m3": 500})
    assert build_scenario(WEIGHED | {"with_players.4.density_kg_m3": 500}).measured is None


def test_readings_of_one_copy_may_be_spread_over_files_in_any_order():
    together = build_scenario({"measured": HEIGHTS["measured"] | WEIGHED["measured"]})
    assert build_scenario(WEIGHED, HEIGHTS) == build_scenario(HEIGHTS, WEIGHED) == together


def test_a_later_reading_of_a_floor_beats_an_earlier_outline():
    outline = {"red_outline": [[-45, -45], [45, -45], [45, 45], [-45, 45]]}
    reading = {"measured": {"red_widest_mm": 104}}
    assert build_scenario(outline, reading) == build_scenario(reading)
    with pytest.raises(BadInputError, match="both give that floor"):
        build_scenario(outline | reading)


def test_a_file_beats_a_clause_that_it_includes_and_its_own_clause_beats_it(tmp_path):
    path = written(
        tmp_path,
        mine='include = "base.toml"\n[measured]\nthick_diameter_mm = 24\n'
        "[with_players.4]\nthick_radius_mm = 10",
        base="[with_players.3]\nthick_radius_mm = 9",
    )
    radii = [Scenario(path, players=n).settings["pieces.thick_radius_mm"] for n in (2, 3, 4)]
    assert radii == [12, 12, 10]


@pytest.mark.parametrize(
    "change", [{"amount": -4}, {"only_if": []}, {"then": "lasting-points"}, {"then": "win"}]
)
def test_a_changed_rule_loses_its_sentence(change):
    assert rule_after(change).text == ""
    in_a_clause = {"with_players": {"3": {"custom_rules": {"mine": RULE}}}}
    later = {"players": 3, "custom_rules": {"mine": change}}
    assert build_scenario(in_a_clause, later).custom_rules["mine"] == rule_after(change)


@pytest.mark.parametrize("change", [{"active": False}, {"amount": "2"}, {"when": "Build"}])
def test_a_rule_that_says_the_same_keeps_its_sentence(change):
    assert (rule_after(change).text, rule_after(change).only_if) == ("Two.", ("points == 1",))


@pytest.mark.parametrize("when", ["abort", "build"])
def test_a_rule_that_is_defined_again_keeps_nothing(when):
    rule = rule_after({"active": False}, {"when": when, "then": "skip-turn"})
    assert (rule.only_if, rule.amount, rule.text, rule.active) == ((), 0, "", True)


def test_a_new_event_alone_is_no_rule():
    with pytest.raises(BadInputError, match="needs 'then'"):
        rule_after({"when": "abort"})


def test_far_too_many_rules_are_refused_before_any_is_checked(monkeypatch):
    monkeypatch.setattr("paletti_sim.scenario.custom_reading._read", None)
    with pytest.raises(BadInputError, match="one too many"):
        build_scenario({"custom_rules": {f"rule-{n}": RULE for n in range(2000)}})


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("command", ["run", "study"])
def test_each_file_is_read_once(paletti, tmp_path, command):  # noqa: F811
    question = '[[question]]\ntitle = "Fair?"\nkind = "seats"' * (command == "study")
    texts = {"outer": f'include = ["inner", "inner"]\n{question}', "inner": "players = 3"}
    for name, text in texts.items():
        os.mkfifo(tmp_path / name)
        threading.Thread(target=(tmp_path / name).write_text, args=[text], daemon=True).start()
    found = paletti.json(f"{command} {tmp_path / 'outer'} --games 20")
    assert set(paletti_sim.load(found["folder"])["players"]) == {3}


def test_a_logged_table_is_played_by_the_clause_for_its_own_count(tmp_path):
    (tmp_path / "log.csv").write_text("players,minutes\n2,20\n4,30\n")
    log = read_log(tmp_path / "log.csv", build_scenario().hands, None)
    plan = plan_calibration(log, [{"with_players.2.floors": 4}], 200)
    assert {each.players: each.pieces.floors for each in plan.scenarios.values()} == {2: 4, 4: 5}
    with pytest.raises(BadInputError, match="only rules"):
        plan_calibration(log, [{"with_players.2.think_s": 4}], 200)


def test_a_tuning_takes_no_clause_to_another_count():
    plan = plan_tuning([{"players": 2, "with_players.2.floors": 4}], 1, 2000)
    assert {each.players for each in plan.scenarios.values()} == {2}


@pytest.mark.parametrize(
    "layers",
    [
        [{"measured": {"pull_s": [8, 10]}}],
        [{"measured": {"pull_s": [8, 10]}}, {"pull_s": 5}],
        [{"with_players.2.floors": 3, "players": 2}, {"floors": 4}],
        [{"custom_rules": {"mine": RULE}}, {"custom_rules.mine.amount": 5}],
    ],
)
def test_a_scenarios_recorded_options_make_that_scenario(layers):
    scenario = Scenario()
    for layer in layers:
        scenario = Scenario(scenario, **layer)
    words = request_of(scenario, {}).words
    assert build_scenario(dict(word.split("=", 1) for word in words[1::2])) == resolved(scenario)


def test_a_density_whose_weight_was_deleted_from_the_record_outlives_later_sizes():
    origins = {"readings": {}, "ranges": {"pieces.pillar_density_kg_m3": [630, 650]}}
    edited = {"pillar_density_kg_m3": 640, "origins": origins}
    pieces = build_scenario(edited, {"measured": {"thin_diameter_mm": 11}}).pieces
    assert (pieces.pillar_density_kg_m3, pieces.thin_radius_mm) == (640, 5.5)
