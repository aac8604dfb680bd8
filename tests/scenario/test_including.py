import pytest

from paletti_sim import Scenario
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layers import MAX_DEPTH, read_layers
from paletti_sim.studies.study_file import read_study


def written(folder, **files):
    """The path of the first file."""
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text)
    return folder / f"{next(iter(files))}.toml"


def test_the_including_file_wins_however_a_key_is_spelt(tmp_path):
    path = written(
        tmp_path,
        table='include = "house.toml"\nUpper_Supports = 3\nrules = "standard"\n'
        '"policies.bold.risk" = 2\nseats = "bold"',
        house='players = 2\n[rules]\npreset = "french"\nupper_supports = 2\n'
        "[policies.bold]\nrisk = 1\nmarker = 9",
    )
    assert build_scenario(*read_layers(path)) == build_scenario(
        {"players": 2, "upper_supports": 3, "seats": "bold"},
        {"policies": {"bold": {"risk": 2, "marker": 9}}},
    )


def test_a_later_file_beats_an_earlier_and_paths_start_at_the_including_file(tmp_path):
    (tmp_path / "inner").mkdir()
    written(tmp_path / "inner", second='include = "third.toml"', third="players = 3")
    path = written(
        tmp_path,
        table='include = ["first.toml", "inner/second.toml"]',
        first="players = 2\nupper_supports = 2",
    )
    assert Scenario(path) == Scenario(players=3, upper_supports=2)


def test_an_included_policy_need_not_be_seated(tmp_path):
    path = written(
        tmp_path,
        table='include = "policy.toml"\n[policies.other]\nrisk = 3',
        policy="[policies.spare]\nrisk = 1",
    )
    policies = build_scenario(*read_layers(path)).policies
    assert (policies["spare"].risk, policies["other"].risk) == (1, 3)


def test_a_study_may_include_settings(tmp_path):
    path = written(
        tmp_path,
        study='include = "policy.toml"\ngames = 10\n[[question]]\ntitle = "A"\nkind = "seats"',
        policy='seats = "bold"\n[policies.bold]\nrisk = 1',
    )
    study = read_study(path, read_layers(path))
    assert study.games == 10
    assert build_scenario(*study.shared).policies["bold"].risk == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a": 'include = "a.toml"'}, "circle"),
        ({"a": 'include = "b.toml"', "b": 'include = "./a.toml"'}, "circle"),
        ({"a": 'include = "polcy.toml"', "policy": ""}, r"a\.toml.*no file.*'policy.toml'"),
        ({"a": 'include = "b.toml"', "b": "[[question]]"}, "a study"),
        ({"a": 'include = "b.toml"', "b": "playrs = 2"}, r"b\.toml.*'players'"),
        ({"a": "include = 3"}, "file name in quotes"),
        ({"a": '[rules]\ninclude = "b.toml"'}, "at the top"),
        ({"a": '[with_players.2]\ninclude = "b.toml"'}, "at the top"),
        ({f"f{n}": f'include = "f{n + 1}.toml"' for n in range(MAX_DEPTH + 2)}, "deep"),
        ({"a": f"include = {['b.toml'] * 101}", "b": ""}, "files in all"),
    ],
)
def test_a_bad_include_is_explained(tmp_path, files, message):
    with pytest.raises(BadInputError, match=message):
        Scenario(written(tmp_path, **files))
