import tomllib
from types import SimpleNamespace

import pytest

from paletti_sim.report.sections.policy_file import policy_file


@pytest.mark.parametrize("name", ["best-reply", "v1.2", "my reply", "zoë🎲"])
def test_a_policy_reads_back_under_any_name(name):
    values, context = {"risk": 1e-7, "weights": 'a\\"🎲'}, SimpleNamespace(command="paletti tune")
    text = policy_file(name, values, ["Two\nlines"], context, "policy.toml", players=2)
    assert tomllib.loads(text) == {"players": 2, "policies": {name: values}}
