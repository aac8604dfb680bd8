"""Files of weights, and the policies that name them."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layers import read_layers
from paletti_sim.scenario.net_shape import FEATURES_VERSION, NET_SIZE, SECOND_TRY_AT, WIDTH
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import SHIPPED, pack, read_weights, shipped, unpack
from paletti_sim.searches.training.lessons import blank_net
from tests.engine.playing import sealed

OWN = pack({2: blank_net(7)})


def test_three_different_players_ship_for_every_table_in_under_two_megabytes():
    players = [shipped(name) for name in SHIPPED]
    assert [sorted(each.nets) for each in players] == [[2, 3, 4]] * 3
    assert sum(len(each.content) for each in players) < 2_000_000
    likeness = np.corrcoef([net for each in players for net in each.nets.values()])
    assert np.abs(likeness[::3, ::3] - np.eye(3)).max() < 0.5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a file of weights"),
        (pickle.dumps(np.zeros(3)), "not a file of weights"),
        (OWN.content[:-1], "cut short or altered"),
        (OWN.content + bytes(2_000_000), "larger than"),
        (sealed({"features": 99, "players": [2]}, np.zeros(NET_SIZE)), "version 99"),
        (sealed({"features": 1, "players": [5]}, np.zeros(NET_SIZE)), "header"),
        (sealed({"features": 1, "players": [2]}, np.zeros(9)), "size"),
        (
            sealed({"features": FEATURES_VERSION, "players": [2]}, np.full(NET_SIZE, np.nan)),
            "no number",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "net.weights").write_bytes(content)
    with pytest.raises(BadInputError, match=f"net.weights.*{cause}"):
        read_weights(tmp_path / "net.weights")


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, len(OWN.content) - 1), st.integers(1, 255))
def test_no_altered_byte_goes_unnoticed(place, flip):
    content = bytearray(OWN.content)
    content[place] ^= flip
    with pytest.raises(BadInputError):
        unpack(bytes(content), "it")


@pytest.mark.parametrize(
    "text",
    ['[policies.own]\nweights = "own.weights"', 'Policies.Own.Weights = "../My_Nets/own.weights"'],
)
def test_a_path_of_weights_starts_at_the_file_that_names_it(tmp_path, text):
    (tmp_path / "My_Nets").mkdir()
    (tmp_path / "My_Nets/own.weights").write_bytes(OWN.content)
    (tmp_path / "My_Nets/policy.toml").write_text(text)
    (tmp_path / "table.toml").write_text(
        'include = "My_Nets/policy.toml"\nplayers = 2\nseats = "own"'
    )
    scenario = build_scenario(*read_layers(tmp_path / "table.toml"))
    assert scenario.policies["own"] == Policy(weights=OWN.id)


def test_a_shipped_player_is_in_a_scenario_only_if_it_is_named():
    assert build_scenario().policies == POLICIES
    rusty = {"seats": "rusty", "policies": {"rusty": {"based_on": "learned-2", "whim": 1}}}
    assert build_scenario(rusty).policies["rusty"] == Policy(
        weights=shipped("learned-2").id, whim=1
    )


def test_a_users_own_policy_keeps_the_name_learned():
    own = {"seats": "learned,heir,heir,heir", "policies.heir.based_on": "learned"}
    policies = build_scenario(own, {"policies.learned.risk": 3}).policies
    assert policies["learned"] == POLICIES["tactician"].model_copy(update={"risk": 3})
    assert policies["heir"] == policies["learned"]
    changed = {"policies.learned.based_on": "learned", "policies.learned.whim": 1}
    assert build_scenario(own, changed).policies["heir"].weights == shipped("learned").id


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ({"weights": OWN.id}, "trained for 2 players, not 4"),
        ({"weights": "sha256-" + "0" * 16}, "not at hand"),
        ({"weights": "nowhere.weights"}, "own.weights: .*nowhere.weights"),
        ({"based_on": "learned", "risk": 3}, "risk is for a script"),
        ({"based_on": "learned", "playouts": 3}, "playouts is for a script"),
        ({"based_on": "learned", "trick": "topple"}, "trick is for a script"),
        ({"without": "objecting"}, "without is for a learned player"),
        ({"based_on": "lerned"}, "Did you mean 'learned'"),
    ],
)
def test_a_policy_that_cannot_play_is_refused(policy, cause):
    with pytest.raises(BadInputError, match=cause):
        build_scenario({"seats": "own", "policies": {"own": policy}})


def test_a_net_does_not_drop_an_inherited_trick_in_silence():
    policies = {"sly": {"trick": "topple"}, "own": {"based_on": "sly", "weights": OWN.id}}
    with pytest.raises(BadInputError, match="trick is for a script"):
        build_scenario({"players": 2, "seats": "own", "policies": policies})


def test_weights_keep_their_earlier_form_unless_they_weigh_a_later_handicap():
    net, place = blank_net(7), (1 + SECOND_TRY_AT) * WIDTH
    net[place] = 1e-9
    assert pack({2: net}).id == OWN.id
    net[place] = 0.25
    assert pack({2: net}).nets[2][place] == 0.25
