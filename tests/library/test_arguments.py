import pickle

import numpy as np
import pytest

from paletti_sim import BadInputError, Scenario, compare, load, replay, seat_shares, simulate

TABLE = Scenario()
VARY = {"players": [3, 4]}
ENDLESS = []
ENDLESS.append(ENDLESS)


def test_keywords_mappings_and_files_build_the_same_scenario(tmp_path):
    file = tmp_path / "zoë's table.toml"
    file.write_bytes(b'\xef\xbb\xbfplayers = 3\r\n[rules]\r\npreset = "French"\r\n')
    wanted = Scenario(players=3, rules="french", upper_supports=2)
    same = [
        Scenario(file, upper_supports=2),
        Scenario(str(file), upper_supports="2"),
        Scenario({"players": np.int8(3), "rules": {"preset": "french", "upper_supports": 2}}),
        Scenario(Scenario(players=2, upper_supports=2), players=3, rules="french"),
        pickle.loads(pickle.dumps(wanted)),
        eval(repr(wanted)),
    ]
    assert {wanted, *same} == {wanted} != {TABLE}
    assert wanted.settings["rules.upper_supports"] == 2


def test_a_scenario_is_out_of_reach_of_later_edits():
    given = {"points": [1, 1, 1]}
    scenario = Scenario(given)
    given["points"][0] = scenario.settings["rules.points"][0] = 3
    assert Scenario(scenario) == scenario == Scenario(points=(1, 1, 1))


def test_a_study_is_not_a_scenario(tmp_path):
    (tmp_path / "study.toml").write_text('[[question]]\nkind = "seats"\n')
    with pytest.raises(BadInputError, match="is a study"):
        Scenario(tmp_path / "study.toml")


@pytest.mark.parametrize("value", [-1, float("nan"), 2.5, True, np.True_, "3", [3], 2**63])
@pytest.mark.parametrize("name", ["games", "seed", "threads"])
def test_a_count_is_a_whole_number_within_limits(name, value):
    with pytest.raises(BadInputError, match=f"{name} must be a whole number"):
        simulate(TABLE, **{name: value})


@pytest.mark.parametrize("value", [0, 100, float("nan"), True, "10"])
def test_a_margin_is_a_percentage(value):
    with pytest.raises(BadInputError, match="margin_percent must be"):
        seat_shares(TABLE, margin_percent=value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Scenario(3), "a file, a mapping or another Scenario"),
        (lambda: Scenario("no such table.toml"), "There is no file"),
        (lambda: Scenario({3: 4}), "A key must be text"),
        (lambda: Scenario(players=True), "players must be a whole number"),
        (lambda: Scenario(players={3}), "'players' must be a number"),
        (lambda: Scenario(friction=float("nan")), "friction must be a number"),
        (lambda: Scenario(points=ENDLESS), "too deep"),
        (lambda: Scenario(rules="frnch"), "Did you mean 'french'"),
        (lambda: simulate({"players": 3}), "must be a Scenario"),
        (lambda: simulate(TABLE, games=0), "games must be"),
        (lambda: simulate(TABLE, games=10_000_001), "the limit is 10,000,000"),
        (lambda: simulate(TABLE, scheduler=8786), "scheduler must be text"),
        (lambda: simulate(TABLE, progress="no"), "True or False"),
        (lambda: compare(None, vary=VARY), "must be a Scenario"),
        (lambda: compare(TABLE, vary="players=3,4"), "vary must be a mapping"),
        (lambda: compare(TABLE, vary={}), "at least two values"),
        (lambda: compare(TABLE, vary={"lifting": ["hand"]}), "at least two values"),
        (lambda: compare(TABLE, vary={"players": 3}), "must be a list"),
        (lambda: compare(TABLE, vary={"players": range(10**30)}), "more than 10,000 values"),
        (lambda: compare(TABLE, vary={"players": [4, 5]}), "In the variant 'players=5'"),
        (lambda: compare(Scenario(rotate=True), vary=VARY, games=10**9), "games must be"),
        (lambda: load(""), "the path of a results folder"),
        (lambda: load("no such folder"), "not a results folder"),
        (lambda: load("run", scenario=TABLE), "scenario must be text"),
        (lambda: replay(None, game=0), "a Scenario or the path"),
        (lambda: replay(TABLE, game=-1), "game must be"),
        (lambda: replay(TABLE, game=0, seed=-1), "seed must be"),
        (lambda: replay(TABLE, game=0, rotation=1), "rotation must be"),
        (lambda: replay(TABLE, game=0, scenario="run"), "Leave it out"),
        (lambda: replay("run", game=0, seed=1), "its own seed"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(BadInputError, match=message):
        call()
