import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.rules import PRESETS, Lifting

FILE = tomllib.loads("""
players = 3
seats = ["bold:child", "tactician", "tactician"]
[rules]
preset = "french"
upper_supports = 2
[pieces]
base_radius_mm = 120
[hands.child]
jolt = 0.09
[policies.bold]
based_on = "greedy"
risk = 1
""")


def changed(section, **changes):
    return section.model_copy(update=changes)


def test_no_layers_give_the_default_table():
    assert build_scenario() == Scenario()


def test_a_file_is_resolved_in_full():
    scenario = build_scenario(FILE)
    assert scenario.seats == (Seat(policy="bold", hands="child"), Seat(), Seat())
    assert scenario.rules == changed(PRESETS["french"], upper_supports=2)
    assert scenario.pieces.base_radius_mm == 120
    assert scenario.hands["child"] == changed(HANDS["child"], jolt=0.09)
    assert scenario.policies["bold"] == changed(POLICIES["greedy"], risk=1)


def test_a_later_layer_changes_only_what_it_names():
    scenario = build_scenario(FILE, {"upper_supports": "3", "hands.child.aim_mm": "7"})
    assert scenario.rules == PRESETS["french"]
    assert scenario.hands["child"] == changed(HANDS["child"], jolt=0.09, aim_mm=7)


@pytest.mark.parametrize("order", [1, -1])
def test_a_switch_beats_a_preset_in_either_order(order):
    layers = [{"rules": {"lifting": "none"}}, {"rules": "french"}][::order]
    assert build_scenario(*layers).rules == changed(PRESETS["french"], lifting=Lifting.NONE)


def test_a_later_preset_replaces_an_earlier_one_whole():
    assert build_scenario({"rules": "french"}, {"preset": "rulebook"}).rules == PRESETS["rulebook"]


@pytest.mark.parametrize("players", [2, 3, 4, "3", 3.0])
def test_one_entry_fills_every_seat(players):
    scenario = build_scenario({"seats": "greedy:expert"}, {"players": players})
    assert scenario.seats == (Seat(policy="greedy", hands="expert"),) * int(players)


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ({"Rules": {"Preset": " FRENCH"}}, {"rules": "french"}),
        ({"LIFTING": "Hook"}, {"rules": {"lifting": "hook"}}),
        ({"lifting": "\uff48\uff4f\uff4f\uff4b"}, {"lifting": "hook"}),
        ({"seats": "zoe\u0308", "policies.zoë.risk": 1}, {"seats": "zoë", "policies.zoë.risk": 1}),
        ({"red_stacking": "False"}, {"red_stacking": False}),
        ({"challenges": "off"}, {"challenges": False}),
        ({"points": "1, 1, 1"}, {"points": [1, 1, 1]}),
        ({"points": "[1,1,1]"}, {"points": [1, 1, 1]}),
        ({"seats": "Greedy : CHILD"}, {"seats": ["greedy:child"]}),
        ({"seats": ":child"}, {"seats": "tactician:child"}),
        ({"seats": '["greedy", "random"]', "players": 2}, {"seats": "greedy,random", "players": 2}),
        ({"hands": {"casual.jolt": "5e-2"}}, {"hands": {"casual": {"jolt": 0.05}}}),
    ],
)
def test_other_spellings_mean_the_same(written, clean):
    assert build_scenario(written) == build_scenario(clean) != Scenario()


def test_own_hands_and_policies_start_from_the_defaults():
    scenario = build_scenario({"hands": {"Gran": {"eye_mm": 9}}, "policies": {"mine": {}}})
    assert scenario.hands["gran"] == changed(HANDS["casual"], eye_mm=9)
    assert scenario.policies["mine"] == POLICIES["tactician"]


def test_based_on_inherits_changes_through_a_chain():
    scenario = build_scenario(
        {"hands.a.based_on": "b", "hands.b.based_on": "child", "hands.child.jolt": 0.5}
    )
    assert scenario.hands["a"] == changed(HANDS["child"], jolt=0.5)


@pytest.mark.parametrize("name", ["<b>x</b>", "../../up", "=1+1", "[red]x", "zoë 2.0"])
def test_a_name_may_be_any_printable_text(name):
    scenario = build_scenario(
        {"seats": [name], "policies": {name: {}}}, {f"policies.{name}.risk": 7}
    )
    assert scenario.policies[scenario.seats[0].policy].risk == 7
    assert scenario.seats[0].policy == name


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ({"uper_supports": 2}, "Did you mean 'upper_supports'"),
        ({"rules": {"lifitng": "hook"}}, "Did you mean 'rules.lifting'"),
        ({"pieces": {"lifting": "hook"}}, "Did you mean 'rules.lifting'"),
        ({"rules": {"players": 3}}, "at the top"),
        ({"peices": {}}, "Did you mean 'pieces'"),
        ({"jolt": 0.1}, "Did you mean 'hands.casual.jolt'"),
        ({"hands.child.jlot": 0.1}, "Did you mean 'jolt'"),
        ({"hands.casaul.jolt": 0.1}, "Did you mean 'casual'"),
        ({"hands": {"chlid": {"jolt": 0.1}}}, "Did you mean 'child'"),
        ({"hands.nobody.jolt": 0.1}, "To define your own"),
        ({"games": 10}, "--games"),
        ({"qqqq": 1}, "paletti settings"),
        ({"rules": "frnch"}, "Did you mean 'french'"),
        ({"support_rule": "when_laid"}, "Did you mean 'when-laid'"),
        ({"seats": "gredy"}, "Did you mean 'greedy'"),
        ({"seats": "greedy:exprt"}, "Did you mean 'expert'"),
        ({"seats": "child"}, "Did you mean 'tactician:child'"),
        ({"seats": "greedy,random"}, "2 seats are given for 4 players"),
        ({"seats": []}, "seats must be"),
        ({"seats": [1]}, "seats must be"),
        ({"seats": "greedy,,greedy,greedy"}, "seats must be"),
        ({"policies.a.based_on": "gredy"}, "Did you mean 'greedy'"),
        ({"policies.a.based_on": "b", "policies.b.based_on": "a"}, "a -> b -> a"),
        ({"policies": {"a\x1b[2J": {}}}, r"a\\x1b.*control character"),
        ({"policies": {"a:b": {}}}, "colon"),
        ({"policies": {"": {}}}, "empty"),
        ({"policies": {"a" * 500: {}}}, "longer than"),
        ({"players": 5}, "players must be a whole number from 2 to 4, not '5'"),
        ({"players": 10**20}, "from 2 to 4"),
        ({"players": True}, "from 2 to 4"),
        ({"upper_supports": 2.5}, "whole number"),
        ({"challenges": 1}, "true or false"),
        ({"friction": -1}, "pieces.friction must be a number from"),
        ({"friction": "nan"}, "not 'nan'"),
        ({"friction": float("inf")}, "not 'inf'"),
        ({"friction": "0,3"}, "not '0,3'"),
        ({"points": [3, 2]}, "3 whole numbers from 1 to 20"),
        ({"points": [3, 2, 0]}, "3 whole numbers from 1 to 20"),
        ({"red_outline": [1, 2]}, "list of corners"),
        ({"lifting": "hook", "rules": {"lifting": "none"}}, "given twice"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(layer, message):
    with pytest.raises(BadInputError, match=message):
        build_scenario(layer)


KEYS = st.sampled_from(
    [setting.key for setting in list_settings() if not setting.key.startswith("policies")]
    + ["rules", "hands", "policies", "casual", "based_on", "policies.a.based_on", "a.b.c.d", ""]
)
VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.dates(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=8,
)


@settings(max_examples=300, deadline=None, database=None, derandomize=True)
@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_layer_is_either_refused_or_survives_being_stored(layer):
    try:
        scenario = build_scenario(layer)
    except BadInputError:
        return
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario
