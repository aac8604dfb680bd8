"""Verdicts. With millions of games everything is significant, so each is against a margin."""

from collections.abc import Sequence

from paletti_sim.stats.findings import Effect, Fairness, Status
from paletti_sim.stats.intervals import Estimate

# An interval that holds its bound is borderline if it reaches no further, in margins.
_BORDERLINE = 0.25


def status_of(figure: Estimate | None, ceiling: float, margin: float) -> Status:
    if figure is None:
        return Status.OPEN
    if figure.high <= ceiling or figure.low > ceiling:
        return Status.MET if figure.high <= ceiling else Status.MISSED
    reach = max(figure.high - ceiling, ceiling - figure.low)
    return Status.BORDERLINE if reach <= _BORDERLINE * margin else Status.OPEN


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


def worst_of(parts: Sequence[Estimate]) -> Estimate:
    return Estimate(*(max(getattr(p, end) for p in parts) for end in ("value", "low", "high")))


def seat_gap(shares: Sequence[Estimate]) -> Estimate:
    """The largest distance of a seat from the fair share, bounded by the seats' intervals."""
    return _gap(_excesses(shares))


def seat_gap_change(
    baseline: Sequence[Estimate], variant: Sequence[Estimate], differences: Sequence[Estimate]
) -> Estimate:
    moves = [*differences, *(-each for each in differences)]
    return gap_change(_excesses(baseline), _excesses(variant), moves)


def gap_change(
    baseline: Sequence[Estimate], variant: Sequence[Estimate], moves: Sequence[Estimate]
) -> Estimate:
    """The variant's largest excess minus the baseline's, from intervals that all hold together.

    The gap grows by no more than the seat that ends up furthest out has moved outwards, and
    shrinks by no more than the one that began furthest out has moved inwards.
    """
    before, after = _gap(baseline), _gap(variant)
    began, ended = (zip(moves, side, strict=True) for side in (baseline, variant))
    low = min(move.low for move, excess in began if excess.high >= before.low)
    high = max(move.high for move, excess in ended if excess.high >= after.low)
    return Estimate(
        after.value - before.value,
        max(low, after.low - before.high),
        min(high, after.high - before.low),
    )


def _gap(excesses: Sequence[Estimate]) -> Estimate:
    return worst_of([*excesses, Estimate(0.0, 0.0, 0.0)])


def _excesses(shares: Sequence[Estimate]) -> list[Estimate]:
    """How far each seat is above the fair share, and then how far each is below it."""
    fair = 1 / len(shares)
    above = [Estimate(share.value - fair, share.low - fair, share.high - fair) for share in shares]
    return [*above, *(-each for each in above)]
