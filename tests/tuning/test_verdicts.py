import pytest

from paletti_sim.experiments.tuning.duels import Duel, Shift
from paletti_sim.experiments.tuning.recheck import Check, Outcome
from paletti_sim.stats.intervals import Estimate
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
