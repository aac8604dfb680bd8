import pytest

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import parse_games


@pytest.mark.parametrize(
    "text", [250_000, "250000", " 250k", "250K", "0.25M", "2.5e5", "250,000", "250_000"]
)
def test_a_count_may_be_written_many_ways(text):
    assert parse_games(text) == 250_000


@pytest.mark.parametrize(
    "text",
    [0, -5, True, "", "nan", "inf", "many", "1.000", "1,5k", "0.0005k", "1e99", "9" * 5000],
    ids=lambda text: str(text)[:10],
)
def test_an_absurd_or_ambiguous_count_is_refused(text):
    with pytest.raises(BadInputError, match="whole number from 1"):
        parse_games(text)
