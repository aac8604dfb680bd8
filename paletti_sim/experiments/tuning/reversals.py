"""Two tables can reach one verdict for opposite reasons. Each function says how, or nothing."""

from paletti_sim.experiments.pairs import Pair, change_of, topic
from paletti_sim.experiments.splits import shares
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Fairness


def seat_reversal(start: Split, tuned: Split) -> str:
    """A seat that is beyond the margin at one table, and on the other side of fair at the other."""
    if Fairness.UNFAIR not in (start.verdict, tuned.verdict):
        return ""
    fair, margin = 100 * start.fair_share, 100 * start.margin
    for seat, (before, after) in enumerate(zip(shares(start), shares(tuned), strict=True), 1):
        for ahead, behind in ((before, after), (after, before)):
            lead, lag = ahead.low - fair, fair - behind.high
            if lead > 0 and lag > 0 and max(lead, lag) > margin:
                return f"seat {seat} goes from {before} of decided games to {after}"
    return ""


def effect_reversal(start: Pair, tuned: Pair) -> str:
    """An effect that matters at one table, and has the other sign at the other."""
    for effect in (*start.effects, *tuned.effects):
        before, after = (change_of(pair.differences[effect.metric.key]) for pair in (start, tuned))
        if before.high < 0 < after.low or after.high < 0 < before.low:
            return f"the effect on {topic(effect)} goes from {before} to {after}"
    return ""
