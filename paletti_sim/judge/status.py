"""The one judge of an interval against a bound. Every verdict is a word for its status."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from paletti_sim.estimate.intervals import Estimate

# An interval that holds its bound is borderline if it reaches no further, in margins.
_BORDERLINE = 0.25


class Status(StrEnum):
    """From the one that prevails among several, to the one that needs all to agree."""

    MISSED = "missed"
    OPEN = "open"  # More games would tell.
    BORDERLINE = "borderline"  # It is so near the bound that more games are not worth playing.
    MET = "met"

    def word(self, met: str, missed: str, undecided: str) -> str:
        return {Status.MET: met, Status.MISSED: missed}.get(self, undecided)


def status_of(figure: Estimate | None, ceiling: float, margin: float) -> Status:
    """Judge a figure that should be at most `ceiling`. Players would notice a `margin` of it."""
    if figure is None:
        return Status.OPEN
    if figure.high <= ceiling or figure.low > ceiling:
        return Status.MET if figure.high <= ceiling else Status.MISSED
    reach = max(figure.high - ceiling, ceiling - figure.low)
    return Status.BORDERLINE if reach <= _BORDERLINE * margin else Status.OPEN


def status_within(figure: Estimate | None, centre: float, margin: float) -> Status:
    """Judge a figure that should be within a margin of `centre`, on either side."""
    excess = figure and figure - centre
    return status_of(excess and worst_of([excess, -excess]), margin, margin)


def prevailing(statuses: Iterable[Status]) -> Status:
    return min(statuses, key=list(Status).index)


def worst_of(parts: Sequence[Estimate]) -> Estimate:
    return Estimate(*(max(getattr(p, end) for p in parts) for end in ("value", "low", "high")))
