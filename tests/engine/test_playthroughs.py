"""The same seed plays the same game for as long as `model_version` stays the same."""

import pytest

from tests.engine import playthroughs
from tests.engine.playing import NEEDS_MANY_GAMES

ADVICE = "If this is meant, raise MODEL_VERSION and run `python -m tests.engine.playthroughs`."

pytestmark = pytest.mark.parametrize("name", playthroughs.TABLES)


def test_the_recordings_are_of_this_model_version(name):
    assert playthroughs.recorded(name)[0] == playthroughs.version_line(), ADVICE


def test_the_first_game_is_played_as_recorded(name):
    assert playthroughs.game_lines(name) == playthroughs.recorded(name)[2], ADVICE


@NEEDS_MANY_GAMES
def test_many_games_end_as_recorded(name):
    assert playthroughs.hash_line(name) == playthroughs.recorded(name)[1], ADVICE
