"""How precise the shares of a folder are."""

from collections.abc import Iterator, Sequence

from paletti_sim.design.plan import Group
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.pairs import pairs_in


def widest_points(estimates: Estimates, compared: Sequence[Group] = ()) -> float | None:
    """Find the largest distance, in points, from an estimate to an end of its interval.

    It covers every share that decides a verdict, except in scenarios that nobody has won, and
    in those apart, which keep their own number of games.
    """
    reaches = [
        max(each.high - each.value, each.value - each.low) for each in _shares(estimates, compared)
    ]
    return 100 * max(reaches) if reaches else None


def _shares(estimates: Estimates, compared: Sequence[Group]) -> Iterator[Estimate]:
    manifest = estimates.stored.manifest
    families = (Family.SEAT_WINS, Family.PLAYER_WINS)
    rows = [row for n in manifest.main for f in families for row in estimates.split(n, f).shares]
    rows += (row for pair in pairs_in(compared, estimates) for row in pair.judged)
    return (row.estimate for row in rows if row.estimate and row.metric.is_share)
