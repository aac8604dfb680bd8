"""From statuses to effects, advice and confidence."""

from dataclasses import replace

import pytest

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.goals import our_goals
from paletti_sim.judge.status import Status
from paletti_sim.methods.robustness import Fate
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.advice import Scorecard
from paletti_sim.scorecard.cells import Cell, Mark
from paletti_sim.scorecard.judging import effect_of
from paletti_sim.scorecard.tables import Table

MET, MISSED, BORDERLINE, OPEN = Status
WINNER = next(goal for goal in our_goals() if goal.name == "winner")
MENDED, HARMED, KEPT, IN_DOUBT = (MISSED, MET), (MET, MISSED), (MET, MET), (MET, OPEN)


def cell(before, after, worse=MET, better=MET):
    sides = (("own", after), ("printed", before))
    marks = (Mark((name,), 10_000, status, Estimate(0.1, 0, 0.2)) for name, status in sides)
    table = Table.as_given(Scenario(), "own")
    return Cell(WINNER, table, "", (), 0.02, *marks, *effect_of(before, after, worse, better))


def card(*cells, **fields):
    usual = {"is_whole": True, "is_played": True, "fates": [Fate.HOLDS]}
    return Scorecard("", (Scenario(),) * 2, [cell(*each) for each in cells], **usual | fields)


@pytest.mark.parametrize(
    ("statuses", "effect"),
    [
        (MENDED, "mends"),
        ((MISSED, MISSED, MET, MISSED), "mends"),
        (HARMED, "harms"),
        ((MISSED, MISSED, MISSED), "harms"),
        ((BORDERLINE, MISSED, MISSED), "harms"),
        ((MET, MET, MISSED), "none"),
        ((MET, MET, MET, MISSED), "none"),
        ((MISSED, MISSED), "none"),
        ((MET, BORDERLINE, MISSED), "none"),
        ((BORDERLINE, MET), "none"),
        (IN_DOUBT, "open"),
        ((OPEN, MET), "open"),
        ((MISSED, MISSED, OPEN), "open"),
    ],
)
def test_what_a_change_does_to_a_cell(statuses, effect):
    assert cell(*statuses).effect == effect


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        ([MENDED, KEPT], "print"),
        ([HARMED, KEPT], "leave-out"),
        ([MENDED, HARMED], "trade"),
        ([KEPT], "optional"),
        ([MENDED, IN_DOUBT], None),
        ([HARMED, IN_DOUBT], "leave-out"),
    ],
)
def test_advice_waits_only_for_cells_that_could_change_it(cells, advice):
    assert card(*cells).advice == advice
    assert card(*cells).confidence == ("firm" if advice else "open")


def test_print_and_firm_need_every_table_and_every_game():
    for lack in ({"is_whole": False}, {"is_played": False}):
        assert (card(MENDED, **lack).advice, card(MENDED, **lack).confidence) == (None, "open")
    assert card(HARMED, is_whole=False).confidence == "open"


@pytest.mark.parametrize(
    ("fates", "confidence"),
    [
        ([], "open"),
        ([Fate.HOLDS, Fate.UNDECIDED], "depends"),
        ([Fate.HOLDS, Fate.FLIPS], "depends"),
    ],
)
def test_firm_advice_has_held_at_other_assumptions(fates, confidence):
    assert card(MENDED, fates=fates).confidence == confidence


@pytest.mark.parametrize(
    ("alone", "confidence"),
    [([MENDED, HARMED], "depends"), ([KEPT, KEPT], "depends"), ([MENDED, IN_DOUBT], "firm")],
)
def test_advice_depends_if_one_training_clearly_says_otherwise(alone, confidence):
    together = replace(card(MENDED, KEPT), by_training=lambda: [card(*alone)])
    assert together.confidence == confidence


def test_games_are_wanted_for_a_status_or_for_the_advice_and_for_nothing_else():
    close = (MISSED, MISSED, OPEN)
    assert list(card(MENDED, IN_DOUBT).unsettled()) == [("own",)]
    assert list(card(MENDED, close).unsettled()) == [("own", "printed")]
    assert list(card(HARMED, close, (MET, BORDERLINE)).unsettled()) == []
