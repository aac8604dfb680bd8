import numpy as np
import pytest

from paletti_sim.engine.outcome import NULL, Ending
from paletti_sim.replays.finding import find_game
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.parts import BLOCK_GAMES
from tests.made_up import made_up_rows, write_results

GAMES = BLOCK_GAMES + 500


def test_words_search_every_block(tmp_path):
    rows = made_up_rows(GAMES, no_winner=0)
    rows["turns"][[GAMES - 1, GAMES - 2]] = 400, 0
    rows["winner"][[GAMES - 9, GAMES - 3]] = NULL
    results = write_results(tmp_path, {"a": rows})
    words = ("longest", "shortest", "no-winner")
    found = [find_game(results, ["a"], word, None).game for word in words]
    assert found == [GAMES - 1, GAMES - 2, GAMES - 9]


def test_a_typical_game_is_a_won_collapse_of_median_length(tmp_path):
    rows = made_up_rows(GAMES + 1)
    rows["ending"][:1000], rows["winner"][1000:2000] = Ending.BLOCKED, NULL
    row = rows[find_game(write_results(tmp_path, {"a": rows}), ["a"], "typical", None).game]
    assert (row["turns"], row["ending"]) == (np.median(rows["turns"]), Ending.COLLAPSE)
    assert row["winner"] != NULL


@pytest.mark.parametrize("column", ["trace", "winner"])
def test_a_typical_pair_is_one_that_the_variant_changed(tmp_path, column):
    rows = made_up_rows(GAMES)
    variant = rows.copy()
    variant[column][GAMES - 7] = rows[column][GAMES - 7] % 4 + 1
    results = write_results(tmp_path, {"a": rows, "b": variant})
    assert find_game(results, ["a", "b"], "typical", None).game == GAMES - 7


def test_all_rotations_are_searched_unless_one_is_named(tmp_path):
    rows = made_up_rows(20, 2, rotations=2)
    rows["turns"][[2 * 5 + 1, 2 * 9]] = 400, 399
    results = write_results(tmp_path, {"a": rows})
    found = [find_game(results, ["a"], "longest", rotation) for rotation in (None, 0)]
    assert [(each.game, each.rotation) for each in found] == [(5, 1), (9, 0)]
    with pytest.raises(BadInputError, match="no rotation 2"):
        find_game(results, ["a"], "longest", 2)


def test_asking_for_no_winner_says_when_every_game_had_one(tmp_path):
    results = write_results(tmp_path, {"a": made_up_rows(30, no_winner=0)})
    with pytest.raises(BadInputError, match=r"somebody won each game of 'a' \(30 in all"):
        find_game(results, ["a"], "no-winner", None)
