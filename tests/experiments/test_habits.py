"""When a habit is too rare to tell, in made-up games of which few have a winner."""

import numpy as np
import pytest

from paletti_sim.engine.outcome import NULL
from paletti_sim.studies.tournament_plan import plan_tournament
from tests.experiments.folders import stored, summary_of
from tests.made_up import made_up_rows

GAMES, UNWON = 5000, 0.9
# The share of the games that a trick's player would lose, and now wins.
STOLEN = {"always-object": 0.3, "always-pass": 0.1}


def planted(scenario):
    rows = made_up_rows(GAMES, 2, rotations=2, no_winner=UNWON)
    own_seat = rows["rotation"] + 1
    is_lost = (rows["winner"] != NULL) & (rows["winner"] != own_seat)
    draws = np.random.default_rng(1).random(len(rows))
    is_stolen = is_lost & (draws < STOLEN.get(scenario.seats[0].policy, 0))
    rows["winner"] = np.where(is_stolen, own_seat, rows["winner"])
    return rows


@pytest.fixture(scope="module")
def tricks(tmp_path_factory):
    plan = plan_tournament([{"players": 2}], ["random", "tactician"])
    rows = list(map(planted, plan.scenarios.values()))
    games = stored(tmp_path_factory.mktemp("habits"), plan, rows=rows)
    return {each["name"]: each for each in summary_of(games, "tournament")["tricks"]}


def test_a_trick_that_changes_few_games_gains_if_few_have_a_winner(tricks):
    trick = tricks["always-object"]
    assert trick["share_changed"] < 0.02
    assert trick["difference"] == pytest.approx(0.15, abs=0.03)
    assert trick["verdict"] == "gains"


def test_a_trick_that_may_gain_as_much_as_the_margin_is_undecided(tricks):
    trick = tricks["always-pass"]
    assert trick["share_changed"] < 0.01
    assert trick["low"] < 0.05 < trick["high"]
    assert trick["verdict"] == "undecided"


def test_a_trick_that_changes_no_game_is_still_too_rare_to_tell(tricks):
    assert tricks["feint"]["verdict"] == "too rare to tell"
