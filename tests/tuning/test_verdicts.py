from types import SimpleNamespace

import pytest

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family, gap_metric, share_of
from paletti_sim.judge.estimates import Row, Split
from paletti_sim.judge.status import Status
from paletti_sim.questions.new_player import Duel, Shift
from paletti_sim.questions.recheck import _is_reversed, _on_seats, sameness

MARGIN = 0.05


def near(value):
    return Estimate(value, value - 0.01, value + 0.01)


UP, LEVEL = near(0.05), near(0.005)


@pytest.mark.parametrize(
    ("of_decided", "of_all", "is_gain"),
    [(UP, UP, True), (UP, LEVEL, False), (LEVEL, UP, False), (None, UP, False)],
)
def test_a_reply_that_only_changes_how_many_games_are_won_is_no_gain(
    monkeypatch, of_decided, of_all, is_gain
):
    monkeypatch.setattr(Duel, "change", lambda *_: of_decided)
    monkeypatch.setattr(Duel, "shift_of_all", lambda *_: Shift(None, None, of_all))
    assert Duel("table", "reply").is_gain(None) is is_gain


@pytest.mark.parametrize(
    ("statuses", "outcome"),
    [
        ((Status.MET, Status.MET), Status.MET),
        ((Status.MISSED, Status.MISSED), Status.MET),
        ((Status.MET, Status.MISSED), Status.MISSED),
        ((Status.MISSED, Status.MET), Status.MISSED),
        ((Status.OPEN, Status.OPEN), Status.OPEN),
        ((Status.BORDERLINE, Status.BORDERLINE), Status.OPEN),
        ((Status.MISSED, Status.OPEN), Status.OPEN),
    ],
)
def test_a_verdict_holds_or_changes_only_if_both_tables_reach_one(statuses, outcome):
    assert sameness(*statuses, is_reversed=False) is outcome


def two_seats(first):
    shares = (
        Row("", share_of(Family.SEAT_WINS, n, MARGIN), near(at))
        for n, at in ((1, first), (2, 1 - first))
    )
    status = Status.MISSED if abs(first - 0.5) > 0.06 else Status.MET
    return Split(tuple(shares), Row("", gap_metric(MARGIN), None, status=status))


@pytest.mark.parametrize(
    ("start", "tuned", "verdicts"),
    [
        (0.57, 0.42, ("unfair", "unfair", "changes")),
        (0.57, 0.6, ("unfair", "unfair", "holds")),
        (0.52, 0.48, ("fair", "fair", "holds")),
    ],
)
def test_only_unfair_in_favour_of_the_other_seat_turns_a_verdict_round(start, tuned, verdicts):
    found = _on_seats((start, tuned), SimpleNamespace(split=two_seats))
    assert (found.start, found.tuned, found.outcome) == verdicts


def test_a_shift_that_is_unsure_is_no_reversal():
    assert not two_seats(0.57).is_reversed_in(two_seats(0.495))


def two_pillars(change):
    status = Status.MISSED if abs(change) > 0.06 else Status.MET
    row = Row("two", share_of(Family.SEAT_WINS, 1, MARGIN), near(change), "three", status)
    return SimpleNamespace(judged=[row], differences={row.metric.key: row})


@pytest.mark.parametrize(
    ("start", "tuned", "is_reversed"),
    [(0.1, -0.1, True), (-0.02, 0.1, True), (0.1, -0.005, False), (0.02, -0.02, False)],
)
def test_a_variant_is_reversed_if_what_matters_goes_the_other_way(start, tuned, is_reversed):
    assert _is_reversed(two_pillars(start), two_pillars(tuned)) is is_reversed
