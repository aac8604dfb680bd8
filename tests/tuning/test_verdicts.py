import pytest

from paletti_sim.experiments.tuning.duels import Duel, Shift
from paletti_sim.experiments.tuning.recheck import Check, Outcome
from paletti_sim.experiments.tuning.reversals import seat_reversal
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Effect, Fairness

UP, LEVEL = (Shift(None, None, Estimate(at, at - 0.01, at + 0.01)) for at in (0.05, 0.005))


def test_a_gain_is_suspect_when_only_fewer_games_have_a_winner():
    assert Duel(100, of_decided=UP, of_all=LEVEL, no_winner=UP).only_spoils
    assert not Duel(100, of_decided=UP, of_all=UP, no_winner=UP).only_spoils
    assert not Duel(100, of_decided=UP, of_all=LEVEL, no_winner=LEVEL).only_spoils


@pytest.mark.parametrize(
    ("verdicts", "outcome"),
    [
        ((Fairness.FAIR, Fairness.FAIR), Outcome.HOLDS),
        ((Fairness.FAIR, Fairness.UNFAIR), Outcome.CHANGES),
        ((Fairness.UNDECIDED, Fairness.UNDECIDED), Outcome.UNDECIDED),
        ((Effect.MATTERS, Effect.NEGLIGIBLE), Outcome.CHANGES),
        ((Effect.MATTERS, Effect.UNDECIDED), Outcome.UNDECIDED),
    ],
)
def test_a_verdict_holds_or_changes_only_if_both_tables_reach_one(verdicts, outcome):
    assert Check("", "", verdicts, (), "").outcome is outcome


def two_seats(first):
    shares = tuple(Estimate(at, at - 0.01, at + 0.01) for at in (first, 1 - first))
    verdict = Fairness.UNFAIR if abs(first - 0.5) > 0.06 else Fairness.FAIR
    return Split((1, 1), shares, None, 0.5, 0.05, verdict)


def test_unfair_in_favour_of_the_other_seat_is_a_change():
    reversal = seat_reversal(two_seats(0.57), two_seats(0.42))
    assert reversal.startswith("seat 1 goes from 57.0%")
    assert Check("", "", (Fairness.UNFAIR,) * 2, (), "", reversal).outcome is Outcome.CHANGES


@pytest.mark.parametrize(("start", "tuned"), [(0.57, 0.6), (0.57, 0.495), (0.52, 0.48)])
def test_a_shift_that_is_unsure_or_inside_the_margin_is_no_reversal(start, tuned):
    assert seat_reversal(two_seats(start), two_seats(tuned)) == ""
