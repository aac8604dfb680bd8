"""Verdicts. With millions of games everything is significant, so each is against a margin."""

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.status import Status, status_of, worst_of
from paletti_sim.stats.findings import Effect, Fairness


def wants_games(figure: Estimate | None, margin: float) -> bool:
    """Whether more games could yet show a gap or a change to be inside or beyond its margin."""
    size = figure and worst_of([figure, -figure])
    return size is not None and status_of(size, margin, margin) is Status.OPEN


def judge_effect(difference: Estimate | None, margin: float) -> Effect:
    if difference is None:
        return Effect.UNDECIDED
    if difference.low > margin or difference.high < -margin:
        return Effect.MATTERS
    if -margin < difference.low and difference.high < margin:
        return Effect.NEGLIGIBLE
    return Effect.UNDECIDED


def judge_fairness(gap: Estimate | None, margin: float) -> Fairness:
    """Fair if every seat's interval is inside the margin, unfair if one is wholly outside."""
    return {
        Effect.NEGLIGIBLE: Fairness.FAIR,
        Effect.MATTERS: Fairness.UNFAIR,
        Effect.UNDECIDED: Fairness.UNDECIDED,
    }[judge_effect(gap, margin)]
