from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import differences, list_settings
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import show_value


def test_the_listed_values_rebuild_their_scenario():
    scenario = build_scenario(
        {"players": 2, "seats": "me:child,greedy", "rules": "french", "policies.me.risk": 1.25}
    )
    layer = {setting.key: show_value(setting.value) for setting in list_settings(scenario)}
    assert build_scenario(layer) == scenario


def test_every_assumed_number_has_a_unit_an_origin_and_a_plausible_range_around_it():
    assumed = [s for s in list_settings() if s.group == "assumptions" and s.limits]
    assert {s.key.partition(".")[0] for s in assumed} == {"pieces", "effort", "timing", "hands"}
    # The two densities have no value of their own until they are given.
    for setting in (each for each in assumed if each.default is not None):
        assert setting.unit, setting.key
        assert setting.origin, setting.key
        low, high = setting.plausible
        assert setting.limits[0] <= low <= setting.default <= high <= setting.limits[1], setting.key


def test_the_hand_model_is_an_assumption_with_choices_and_no_range():
    (model,) = (s for s in list_settings() if s.group == "assumptions" and s.choices)
    assert (model.key, model.choices) == ("effort.hand_model", ("reserve", "constant"))
    assert (model.plausible, model.origin) == (None, "guessed")


def test_a_changed_setting_keeps_its_default():
    listed = {s.key: s for s in list_settings(build_scenario({"hands.child.jolt": 1.5}))}
    jolt = listed["hands.child.jolt"]
    assert (jolt.value, jolt.default, jolt.origin) == (1.5, HANDS["child"].jolt, "derived")


def test_differences_are_only_what_changed():
    variant = build_scenario({"players": 3, "lifting": "hook"})
    assert differences(Scenario(), variant) == {
        "players": (4, 3),
        "rules.lifting": ("hand", "hook"),
    }
    assert differences(variant, variant) == {}
