"""The gap of some shares: the largest distance of any from an even share."""

from collections.abc import Sequence

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.status import worst_of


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
    above = [share - fair for share in shares]
    return [*above, *(-each for each in above)]
