"""Matches, as a question of a study."""

from pathlib import Path

import numpy as np
import pytest

import paletti_sim
from paletti_sim.engine.outcome import OUTCOME
from paletti_sim.estimate.matches import match_scores

QUESTION = '[[question]]\ntitle = "Matches?"\nkind = "match"\n'


@pytest.mark.parametrize(("starter", "wins"), [("rotates", [2, 1, 0]), ("culprit", [1, 0, 2])])
def test_a_seats_win_goes_to_whoever_sits_there(starter, wins):
    rows = np.zeros((1, 4, 1), OUTCOME)
    rows["players"], rows["minutes"] = 3, 10
    rows["winner"][0, :, 0], rows["culprit"][0, :, 0] = [1, 1, 0, 1], [3, 0, 3, 2]
    found, minutes = match_scores(rows, starter)
    assert (found.tolist(), minutes.tolist()) == ([wins], [40])


@pytest.mark.usefixtures("without_report")
def test_matches_of_one_game_are_the_games_and_longer_ones_favour_the_better_player(paletti):
    seats = 'players = 2\nseats = ["random", "tactician"]\ngames = 900\n'
    Path("s.toml").write_text(f"{seats}{QUESTION}games_in_match = [1, 5]")
    one, five = paletti.json("study s.toml --out out")["matches"]
    first = paletti_sim.load("out").query("rotation == 0")
    assert one["ties"]["share"] == pytest.approx(first.winner.isna().mean())
    assert one["shares"][1]["share"] == pytest.approx((first.winner.dropna() == 2).mean())
    assert (five["matches"], five["verdict"]) == (180, "unfair")
    assert five["shares"][1]["share"] > one["shares"][1]["share"]
    assert five["minutes"]["mean"] == pytest.approx(5 * one["minutes"]["mean"], rel=0.1)


def test_an_authors_names_for_the_variants_are_kept(paletti):
    variants = 'variants = { "Old way" = {}, "New way" = { upper_supports = 2 } }'
    Path("s.toml").write_text(f"games = 20\n{QUESTION}{variants}")
    paletti.text("study s.toml --out out")
    page = Path("out/report.md").read_text(encoding="utf-8")
    assert ("Old way" in page, "New way" in page) == (True, True)


def test_too_few_games_for_one_match_still_report(paletti):
    Path("s.toml").write_text(f"games = 2\n{QUESTION}")
    (matches,) = paletti.json("study s.toml")["matches"]
    assert (matches["matches"], matches["verdict"], matches["shares"]) == (0, "undecided", [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [("games_in_match = 0", "from 1 to 100"), ('starter = "loser"', "rotates, culprit")],
)
def test_a_bad_match_is_refused(paletti, line, cause):
    Path("s.toml").write_text(QUESTION + line)
    result = paletti.attempt("study s.toml")
    assert (result.exit_code, cause in result.stderr) == (2, True)
