import tomllib
from types import SimpleNamespace

import pytest

from paletti_sim.questions.finding import Statement
from paletti_sim.questions.new_player import NewPlayer
from paletti_sim.report.policy_file import policy_file
from paletti_sim.scenario.policies import Policy

CONTEXT = SimpleNamespace(command="paletti tune")


def written(name, policy):
    said = Statement("new_player.saved", name=name, command="two\nlines")
    found = NewPlayer(
        "Beaten", [said], said, fields={"confirmed": True}, name=name, policy=policy, players=2
    )
    return tomllib.loads(policy_file(found, CONTEXT, "policy.toml"))


@pytest.mark.parametrize("name", ["best-reply", "v1.2", "my reply", "zoë🎲"])
def test_a_net_reads_back_under_any_name_and_for_its_count_of_players(name):
    values = {"based_on": "learned", "weights": 'weights/a\\"🎲.weights'}
    net = Policy().model_copy(update={"weights": 'a\\"🎲'})
    assert written(name, net) == {"players": 2, "policies": {name: values}}


def test_a_script_keeps_its_smallest_weight_and_plays_any_count():
    document = written("mine", Policy(risk=1e-7))
    assert (list(document), document["policies"]["mine"]["risk"]) == (["policies"], 1e-7)
