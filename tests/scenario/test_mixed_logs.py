"""Logs whose tables mix kinds of hands: how they are read, and what a fit makes of them."""

import numpy as np
import pytest

from paletti_sim.playtests.log import Log, LoggedGame, read_log
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS
from paletti_sim.searches.calibration.design import design_fit
from paletti_sim.searches.calibration.predictive_check import check_log
from paletti_sim.searches.calibration.sheets import Mean

HEADER = "players,turns,hands,winner,culprit\n"
FIRST, SECOND = "child, casual, casual", "casual, child, casual"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "log.csv").write_text(text)
        return read_log(tmp_path / "log.csv", [*HANDS, "old man"])

    return read


def design_of(*games, layers=()):
    return design_fit(Log(games), list(layers), 1)


@pytest.mark.parametrize(
    "cell",
    [
        '"adult, child, adult"',
        "adult, child, adult",
        "Adult/Kid/Adult",
        "casual; CHILD; grown-up;",
        "adult child adult",
        "adult-child-adult",
        "adult -> child (7) -> adult",
        '"adult, child and adult"',
        "\"['adult', 'child', 'adult']\"",
    ],
)
def test_each_seats_hands_are_read_however_they_are_typed(read, cell):
    (game,) = read(f"{HEADER}3,20,{cell},1,2\n").games
    assert (game.hands, game.winner, game.culprit) == (SECOND, 1, 2)


def test_a_semicolon_file_may_mix_such_tables_with_others(read):
    rows = "3;20;child, adult, adult\n2;20;adult, adult\n2;20;old man;child\n4;20;\n"
    games = read("players;turns;hands\n" + rows).games
    assert [game.hands for game in games] == [FIRST, "casual", "old man, child", None]


def test_the_only_child_may_be_named_as_the_culprit(read):
    assert read(f"{HEADER}3,20,adult/child/adult,1,Kid\n").games[0].culprit == 2


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,20,child/adult,1,2", "names 2 seats, but there are 3 players"),
        ("2,20,adult/adult/adult,1,2", "names 3 seats, but there are 2 players"),
        ("3,20,1 child + 2 adults,1,2", "unclear who sat where"),
        ("3,20,child/adlut/adult,1,2", "'adlut' is unknown"),
        ("2,20,child/?/adult,1,2", "is unknown"),
        ("3,20,child,adult,adult", "runs on into the next column"),
        ("3,20,child/adult/adult,1,adult", "could be seat 2 or 3"),
        ("3,20,child/adult/adult,1,Dad", "culprit 'Dad' is not one seat"),
    ],
)
def test_an_unclear_table_is_refused_by_row(read, row, cause):
    with pytest.raises(BadInputError, match=f"row 3: .*{cause}"):
        read(f"{HEADER}3,20,,1,2\n{row}\n")


def test_hands_are_refused_beside_names_that_are_not_in_the_order_of_play(read):
    log = "players,turns,hands,first player,culprit\nAnn/Bo,20,child/adult,{},Bo\n"
    assert read(log.format("Ann")).games[0].culprit == 2
    with pytest.raises(BadInputError, match=r"row 2: .*order of play"):
        read(log.format("Bo"))


def test_mixed_tables_without_any_culprit_get_a_note(read):
    named, unnamed = (read(f"{HEADER}2,20,child/adult,,{seat}\n") for seat in ("1", ""))
    assert (len(named.notes), len(unnamed.notes)) == (0, 1)


def test_only_hands_that_share_tables_are_fitted_together():
    tables = (FIRST, SECOND, "casual", "expert")
    design, scenarios = design_of(*(LoggedGame(0, 3, turns=20, hands=each) for each in tables))
    assert [(part.kinds, len(part.cohorts), len(part.priors)) for part in design.parts] == [
        (("casual", "child"), 3, 6),
        (("expert",), 1, 3),
    ]
    second = scenarios[f"3 players, {SECOND}, assumed"]
    assert [seat.hands for seat in second.seats] == ["casual", "child", "casual"]
    assert not second.rotate


def test_a_child_among_adults_has_the_help_that_the_settings_give():
    games = (LoggedGame(0, 3, turns=20, hands=each) for each in ("child", SECOND))
    scenarios = design_of(*games, layers=[{"handicaps": {"child": {"bonus": 2}}}])[1]
    helped = [[seat.handicap for seat in each.seats] for each in scenarios.values()]
    assert sorted(helped) == [["none", "child", "none"], ["none"] * 3]


def test_the_childs_share_is_of_the_named_culprits_wherever_it_sat():
    rows = [(FIRST, 1), (FIRST, 2), (SECOND, 2), (SECOND, 2), (SECOND, None)]
    games = [LoggedGame(0, 3, ending="collapse", hands=h, culprit=c) for h, c in rows]
    design = design_of(*games, LoggedGame(0, 3, ending="blocked", hands=FIRST))[0]
    checks = check_log(design.cohorts, np.random.default_rng(0).random((50, 2, len(Mean))))
    shares = {
        each.hands: (each.games, each.observed) for each in checks if each.figure == "culprit"
    }
    assert shares == {FIRST: (2, 0.5), SECOND: (2, 1), "child, casual": (4, pytest.approx(0.75))}
