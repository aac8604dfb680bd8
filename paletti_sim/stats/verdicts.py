"""Verdicts. With millions of games everything is significant, so each is against a margin."""

from collections.abc import Sequence
from enum import StrEnum

from paletti_sim.stats.intervals import Estimate


class Fairness(StrEnum):
    FAIR = "fair"
    UNFAIR = "unfair"
    UNDECIDED = "undecided"


class Effect(StrEnum):
    MATTERS = "matters"
    NEGLIGIBLE = "no difference that matters"
    UNDECIDED = "undecided"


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


def seat_gap(shares: Sequence[Estimate]) -> Estimate:
    """The largest distance of a seat from the fair share, bounded by the seats' intervals."""
    excesses = _excesses(shares)
    return Estimate(
        max(excess.value for excess in excesses),
        max(0.0, *(excess.low for excess in excesses)),
        max(excess.high for excess in excesses),
    )


def seat_gap_change(
    baseline: Sequence[Estimate], variant: Sequence[Estimate], differences: Sequence[Estimate]
) -> Estimate:
    """The variant's gap minus the baseline's, from intervals that all hold together.

    The gap grows by no more than the seat that ends up furthest out has moved outwards, and
    shrinks by no more than the one that began furthest out has moved inwards.
    """
    before, after = seat_gap(baseline), seat_gap(variant)
    moves = [*differences, *(-each for each in differences)]
    began = zip(moves, _excesses(baseline), strict=True)
    ended = zip(moves, _excesses(variant), strict=True)
    low = min(move.low for move, excess in began if excess.high >= before.low)
    high = max(move.high for move, excess in ended if excess.high >= after.low)
    return Estimate(
        after.value - before.value,
        max(low, after.low - before.high),
        min(high, after.high - before.low),
    )


def _excesses(shares: Sequence[Estimate]) -> list[Estimate]:
    """How far each seat is above the fair share, and then how far each is below it."""
    fair = 1 / len(shares)
    above = [Estimate(share.value - fair, share.low - fair, share.high - fair) for share in shares]
    return [*above, *(-each for each in above)]
