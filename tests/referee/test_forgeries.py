"""The referee can fail: each of its checks catches a log that was corrupted for it."""

import pytest

from tests.referee import forgeries
from tests.referee.checks import Check, FoulError
from tests.referee.games import documents
from tests.referee.referee import review
from tests.referee.searching import Forgery
from tests.referee.tables import scenario_of

FORGERIES = {name: each for name, each in vars(forgeries).items() if isinstance(each, Forgery)}


def foul_in(game):
    with pytest.raises(FoulError) as caught:
        review(game)
    return caught.value


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_caught_by_its_own_check(name):
    forgery = FORGERIES[name]
    honest, forged = forgery.find()
    review(honest)
    foul = foul_in(forged)
    assert foul.check is forgery.check, foul


def test_every_check_has_a_forgery():
    assert {forgery.check for forgery in FORGERIES.values()} == set(Check)


def test_a_wrong_value_in_any_column_is_caught():
    (game,) = documents(scenario_of({"players": 3}), 0, 0, 1)
    review(game)
    row = game["result"]
    # The events do not fix these, so only an impossible value shows.
    impossible = {"scenario": None, "game": -1, "rotation": 3, "trace": None, "world": 2}
    for column, value in row.items():
        wrong = "other" if isinstance(value, str) else (value or 0) + 1
        foul = foul_in(game | {"result": row | {column: impossible.get(column, wrong)}})
        assert foul.check is (Check.WINNER if column == "winner" else Check.ROW)
        assert column in str(foul) or column == "winner"
