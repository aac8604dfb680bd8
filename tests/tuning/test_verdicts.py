import pytest

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.experiments.verdict_change import SeatCheck, VerdictChange, change_of_verdict
from paletti_sim.scenario.policies import Policy
from paletti_sim.searches.tuning.duels import Duel, Shift
from paletti_sim.searches.tuning.experiment import Round
from paletti_sim.stats.findings import Effect, Fairness
from paletti_sim.stats.summary import Split

UP, LEVEL = (Shift(None, None, Estimate(at, at - 0.01, at + 0.01)) for at in (0.05, 0.005))


@pytest.mark.parametrize(
    ("of_decided", "of_all", "is_adopted"), [(UP, UP, True), (UP, LEVEL, False), (LEVEL, UP, False)]
)
def test_a_reply_that_only_changes_how_many_games_are_won_is_not_adopted(
    of_decided, of_all, is_adopted
):
    found = Round(1, Policy(), Duel(100, of_decided, of_all, no_winner=UP), is_spare=False)
    assert (found.is_confirmed, found.is_adopted) == (is_adopted, is_adopted)


@pytest.mark.parametrize(
    ("verdicts", "outcome"),
    [
        ((Fairness.FAIR, Fairness.FAIR), VerdictChange.HOLDS),
        ((Fairness.FAIR, Fairness.UNFAIR), VerdictChange.CHANGES),
        ((Fairness.UNDECIDED, Fairness.UNDECIDED), VerdictChange.UNDECIDED),
        ((Effect.MATTERS, Effect.NEGLIGIBLE), VerdictChange.CHANGES),
        ((Effect.MATTERS, Effect.UNDECIDED), VerdictChange.UNDECIDED),
    ],
)
def test_a_verdict_holds_or_changes_only_if_both_tables_reach_one(verdicts, outcome):
    assert change_of_verdict(*verdicts, is_reversed=False) is outcome


def two_seats(first):
    shares = tuple(Estimate(at, at - 0.01, at + 0.01) for at in (first, 1 - first))
    verdict = Fairness.UNFAIR if abs(first - 0.5) > 0.06 else Fairness.FAIR
    return Split((1, 1), (1, 1), shares, None, 0.5, 0.05, verdict)


def test_unfair_in_favour_of_the_other_seat_is_a_change():
    check = SeatCheck(two_seats(0.57), two_seats(0.42))
    assert (check.start.verdict, check.other.verdict) == (Fairness.UNFAIR,) * 2
    assert check.outcome is VerdictChange.CHANGES
    assert check.reversal == 1


@pytest.mark.parametrize(("start", "tuned"), [(0.57, 0.6), (0.57, 0.495), (0.52, 0.48)])
def test_a_shift_that_is_unsure_or_inside_the_margin_is_no_reversal(start, tuned):
    assert SeatCheck(two_seats(start), two_seats(tuned)).reversal is None
