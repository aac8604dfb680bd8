import pytest

import paletti_sim
from paletti_sim.plugins.loading import load
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.variants import cross_variants
from tests.cli.conftest import Shell
from tests.studying import load_study

# `broken` does not compile, which matters only once it has a seat.
SOURCE = "def bold(option): return option.value\ndef broken(option): return option.nothing\n"


@pytest.fixture
def plugin():
    return {"plugin": load(SOURCE, "mine.py")}


def test_a_function_is_a_policy_with_the_weights_of_tactician(plugin):
    scenario = build_scenario({"seats": "bold"}, plugin)
    tactician = scenario.policies["tactician"]
    assert scenario.policies["bold"] == tactician.model_copy(update={"function": "bold"})
    assert (scenario.plugin, scenario.functions) == (SOURCE, ["bold"])


@pytest.mark.parametrize(("written", "functions"), [("Bold", ["bold"]), ("none", [])])
def test_any_policy_may_be_given_a_function(plugin, written, functions):
    assert build_scenario({"policies.tactician.function": written}, plugin).functions == functions


def test_a_plugin_reaches_every_variant_and_every_scenario_of_a_study(plugin):
    variants = cross_variants([{"seats": "bold"}, plugin], {"policies.bold.risk": [1, 2]})
    assert [each.policies["bold"].risk for each in variants.values()] == [1, 2]
    study = load_study(None, plugin | {"seats": "bold"}).scenarios
    assert {each.plugin for each in (*variants.values(), *study.values())} == {SOURCE}
    assert not any("plugin" in name for name in study)


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        ({"seats": "blod"}, "Did you mean 'bold'?"),
        ({"policies": {"bolt": {"risk": 1}}}, "Did you mean 'bold'?"),
        ({"policies.greedy.function": "blod"}, "no policy of mine.py. Did you mean 'bold'?"),
        ({"policies.greedy.function": 3}, "must be a name"),
        ({"seats": "broken"}, "mine.py, line 2"),
    ],
)
def test_a_mistake_about_a_function_is_named(plugin, layer, words):
    with pytest.raises(BadInputError) as refusal:
        build_scenario(layer, plugin)
    assert words in str(refusal.value)


def test_a_seated_function_needs_its_plugin():
    with pytest.raises(BadInputError, match="with --plugin"):
        build_scenario({"policies.tactician.function": "bold"})


def test_the_library_takes_no_plugin(plugin):
    for given in (SOURCE, plugin["plugin"]):
        with pytest.raises(BadInputError):
            paletti_sim.Scenario(plugin=given)


def test_a_plugin_without_a_seat_is_warned_of(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)

    def errors(out, seats):
        line = f"compare --plugin {tmp_path / 'mine.py'} --vary seats={seats} --games 2"
        return Shell().attempt(f"{line} --out {tmp_path / out}").stderr

    assert "Warning" not in errors("seated", "tactician,bold")
    assert "--seats bold,tactician,tactician,tactician." in errors("idle", "tactician,greedy")
