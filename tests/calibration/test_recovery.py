import numpy as np
import pytest

from tests.calibration.recovery import SHAKY, family_games, patchy_games, trial, whole_games

LOGS = 40
# Intervals that cover 90% of the time fall below this in fewer than 1 in 2,000 sets of logs.
FEWEST_COVERED = 0.7


@pytest.fixture(scope="module")
def recovered(tmp_path_factory):
    found = {}
    for games in (30, 300):
        with trial(whole_games(games), 250, tmp_path_factory.mktemp("table")) as each:
            found[games] = each.recovery(each.at(SHAKY, LOGS))
    return found


@pytest.mark.parametrize("games", [30, 300])
def test_intervals_cover_the_values_that_made_the_logs(recovered, games):
    assert recovered[games].loc["covered"].min() >= FEWEST_COVERED


def test_a_longer_log_gives_narrower_intervals(recovered):
    short, long = (recovered[games].loc["width"] for games in (30, 300))
    assert (long < short).all()
    assert long["hands.casual.jolt"] < 0.5


def test_a_log_with_blanks_and_mixed_players_is_covered_too(tmp_path):
    with trial(patchy_games(18), 250, tmp_path) as each:
        found = each.recovery(each.from_prior(LOGS))
    assert found.loc["covered"].min() >= FEWEST_COVERED
    assert np.all(found.loc["width", "pace"] < 0.5)


def test_counted_aborts_narrow_the_reaction_and_it_is_still_covered(recovered, tmp_path):
    with trial(whole_games(30, aborts=3), 250, tmp_path) as each:
        found = each.recovery(each.at(SHAKY, LOGS))
    assert found.loc["covered"].min() >= FEWEST_COVERED
    key = ("width", "hands.casual.reaction")
    assert found.loc[key] < recovered[30].loc[key]


def test_culprits_narrow_a_childs_steadiness_and_all_is_still_covered(tmp_path):
    found = {}
    for culprit in (1, None):
        with trial(family_games(30, culprit), 500, tmp_path / str(culprit)) as each:
            found[culprit] = each.recovery(each.from_plausible(LOGS))
    assert found[1].loc["covered"].min() >= FEWEST_COVERED
    named, unnamed = (each.loc["width", "hands.child.jolt"] for each in found.values())
    assert named < min(0.7, unnamed - 0.05)
