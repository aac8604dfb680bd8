"""Whether a verdict on the seats or on a variant survives a change of players."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from paletti_sim.experiments.comparison import Pair
from paletti_sim.stats.findings import Effect, Fairness
from paletti_sim.stats.summary import Split


class VerdictChange(StrEnum):
    """What becomes of a verdict, from the answer that prevails to the one that all must give."""

    CHANGES = "changes"
    UNDECIDED = "undecided"
    HOLDS = "holds"


@dataclass(frozen=True)
class SeatCheck:
    """The seats at one table, and at the same with other players."""

    start: Split
    other: Split

    @property
    def reversal(self) -> int | None:
        """A seat, from 1, that is beyond the margin at one table and across fair at the other."""
        fair, margin = self.start.fair_share, self.start.margin
        is_unfair = Fairness.UNFAIR in (self.start.verdict, self.other.verdict)
        if not (is_unfair and self.start.shares and self.other.shares):
            return None
        for seat, shares in enumerate(zip(self.start.shares, self.other.shares, strict=True), 1):
            for ahead, behind in (shares, shares[::-1]):
                lead, lag = ahead.low - fair, fair - behind.high
                if lead > 0 and lag > 0 and max(lead, lag) > margin:
                    return seat
        return None

    @property
    def outcome(self) -> VerdictChange:
        return change_of_verdict(self.start.verdict, self.other.verdict, bool(self.reversal))


@dataclass(frozen=True)
class VariantCheck:
    """A variant against its baseline, at one table, and at the same with other players."""

    start: Pair
    other: Pair

    @property
    def reversal(self) -> str | None:
        """The key of a metric that matters at one table, and has the other sign at the other."""
        for key in (each.metric.key for each in (*self.start.effects, *self.other.effects)):
            one, other = (pair.differences[key].change for pair in (self.start, self.other))
            if one and other and (one.high < 0 < other.low or other.high < 0 < one.low):
                return key
        return None

    @property
    def outcome(self) -> VerdictChange:
        return change_of_verdict(self.start.verdict, self.other.verdict, bool(self.reversal))


def change_of_verdict(
    start: Fairness | Effect, other: Fairness | Effect, is_reversed: bool
) -> VerdictChange:
    """Compare two verdicts. They can have one name for opposite reasons, which is a change too."""
    if is_reversed:
        return VerdictChange.CHANGES
    if {Fairness.UNDECIDED, Effect.UNDECIDED} & {start, other}:
        return VerdictChange.UNDECIDED
    return VerdictChange.HOLDS if start == other else VerdictChange.CHANGES


def overall_change(changes: Iterable[VerdictChange]) -> VerdictChange:
    return min(changes, key=list(VerdictChange).index, default=VerdictChange.UNDECIDED)
