import tomllib

import pytest

from paletti_sim import Scenario
from paletti_sim.library.scenarios import resolved
from paletti_sim.report.notice import notice
from paletti_sim.report.scenario_files import fit_record, toml_text
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.calibration import Calibration
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.layers import read_layers
from tests.studying import load_study

JOLT, THINK = "hands.casual.jolt", "timing.think_s"
VALUES = {JOLT: 0.041, THINK: 12.0}
INTERVALS = {JOLT: (0.03, 0.05), THINK: (9.0, 14.5)}


def calibration_toml(values, fit):
    record = fit_record(fit.model_copy(update={"values": values}))
    return toml_text([], {full_key(k): v for k, v in values.items()} | {("calibration",): record})


def fit_file(games=30, **facts):
    return calibration_toml(VALUES, Calibration(games=games, intervals=INTERVALS, **facts))


def fit(**facts):
    return tomllib.loads(fit_file(**facts))


def credited(scenario):
    return {s.key: s.plausible for s in list_settings(scenario) if s.origin == "fitted"}


def test_a_fit_sets_its_values_and_gives_them_its_intervals():
    scenario = build_scenario(fit())
    assert credited(scenario) == INTERVALS
    assert scenario.model_copy(update={"calibration": None}) == build_scenario(VALUES)


def test_hands_with_any_name_can_be_fitted():
    key = 'hands.zoë "st.clair".jolt'
    text = calibration_toml({key: 0.05}, Calibration(games=3, intervals={key: (0.04, 0.06)}))
    assert credited(build_scenario(tomllib.loads(text))) == {key: (0.04, 0.06)}


def test_a_value_changed_after_the_fit_is_the_users_own():
    edited = tomllib.loads(fit_file().replace("\njolt = 0.041", "\njolt = 0.042"))
    for scenario in (
        build_scenario(fit(), {JOLT: "0.042"}),
        build_scenario(edited),
        build_scenario(fit()).model_copy(update={"hands": build_scenario().hands}),
    ):
        assert list(credited(scenario)) == [THINK]
        assert JOLT not in notice([scenario])
    assert build_scenario(fit(), {JOLT: 0.035, THINK: 10}) == build_scenario()


def test_a_later_fit_replaces_an_earlier_one():
    later = calibration_toml({THINK: 11}, Calibration(games=9, intervals={THINK: (10, 12)}))
    scenario = build_scenario(fit(simulated=True), tomllib.loads(later))
    assert credited(scenario) == {THINK: (10, 12)}
    assert (scenario.calibration.games, scenario.calibration.simulated) == (9, False)


def test_includes_studies_and_the_library_take_a_fit(tmp_path):
    (tmp_path / "fit.toml").write_text(fit_file())
    (tmp_path / "own.toml").write_text('include = "fit.toml"\nthink_s = 5\n')
    (tmp_path / "study.toml").write_text(
        'include = "own.toml"\ngames = 50\n[[question]]\ntitle = "Fair?"\nkind = "seats"\n'
    )
    for scenario in (
        build_scenario(*read_layers(tmp_path / "own.toml")),
        resolved(Scenario(tmp_path / "fit.toml", think_s=5)),
        *load_study(tmp_path / "study.toml", {}).scenarios.values(),
    ):
        assert (list(credited(scenario)), scenario.calibration.games) == ([JOLT], 30)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("games = 30", "games = 0", "games must be a whole number above 0, not '0'"),
        ("games = 30", "", "needs 'games'"),
        ("games = 30", "gmaes = 30", "Did you mean 'games'"),
        ("games = 30", "players = 3", "Put settings above"),
        ("simulated = false", "simulated = 1", "must be true or false"),
        ("[0.03, 0.05]", "[0.05, 0.03]", "the lower first"),
        ("[0.03, 0.05]", "[0.03, 50]", "from 0 to 5"),
        ("[0.03, 0.05]", "0.03", "not 'hands.casual.jolt = 0.03'"),
        ('jolt" = [', 'jlot" = [', "Did you mean 'jolt'"),
        ('"timing.think_s" = 12.0', "players = 3", "not an assumption"),
        ('"timing.think_s" = 12.0', "", "must be in both"),
        ("games = 30", "games = 30\nuninformed = 3", "must be a list of fitted keys"),
        ("games = 30", "games = 30\nuninformed = [3]", "must be a list of fitted keys"),
        ("games = 30", 'games = 30\nuninformed = ["hands.casual.jlot"]', "Did you mean 'jolt'"),
        ("games = 30", 'games = 30\nuninformed = ["pull_s"]', "'timing.pull_s' is in"),
        ("[calibration]", "[calibraton]", "Did you mean 'calibration'"),
    ],
)
def test_a_damaged_table_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(BadInputError, match=cause):
        build_scenario(tomllib.loads(fit_file().replace(old, new)))


def test_the_notice_says_what_the_games_rest_on():
    real = notice([build_scenario(fit())])
    assert "a log of 30 real games" in real
    assert "about the pace of play and how steady the hands of adults are." in real
    assert "Warning" not in real
    assert "other values" not in real
    doubtful = notice([build_scenario(fit(simulated=True, reproduced=False))])
    assert "30 games of a simulated log, not real games" in doubtful
    assert "could not reproduce" in doubtful
    varied = [build_scenario(fit(), {JOLT: jolt}) for jolt in (0.041, 0.06)]
    assert "other values than the fitted ones" in notice(varied)


def test_the_notice_names_what_the_log_hardly_narrowed_while_it_is_credited():
    loose = fit(uninformed=(JOLT,))
    assert "we are still unsure about how steady the hands of adults are." in notice(
        [build_scenario(loose)]
    )
    assert "unsure about all of these" in notice([build_scenario(loose, {THINK: 5})])
    assert build_scenario(loose, {JOLT: 0.06}).calibration.uninformed == ()
    for scenario in (build_scenario(fit()), build_scenario(loose, {"seats": "tactician:child"})):
        assert "unsure" not in notice([scenario])


def test_only_the_same_table_without_the_fit_is_called_a_comparison():
    fitted = build_scenario(fit())
    assert "other values" not in notice([build_scenario(), fitted])
    assert "other values" in notice([build_scenario({"marker_from": "blue"}), fitted])


@pytest.mark.parametrize("change", [{"seats": "tactician:child"}, {"hand_model": "constant"}])
def test_the_notice_claims_no_fit_that_the_games_do_not_use(change):
    text = notice([build_scenario(fit(), change)])
    assert "real games to correct our guesses about the pace of play." in text
    assert "hands are not fitted" in text
