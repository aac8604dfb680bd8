"""What every sharing-out has in common, whether of wins by seat or by player, or of duties."""

from collections.abc import Iterable, Sequence

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import UNDECIDED, Panel, Series, Tag
from paletti_sim.experiments.wording import level
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Fairness

# More panels than this would be too many to take in.
MOST_PANELS = 9


def shares(split: Split) -> tuple[Amount, ...]:
    return tuple(map(level, split.shares or [None] * len(split.counts)))


def furthest(split: Split) -> int:
    """The index of the count that is furthest from an even share; of two, the larger."""
    players, total = len(split.counts), split.total
    excess = [count * players - total for count in split.counts]
    return max(range(players), key=lambda index: (abs(excess[index]), excess[index]))


def severity(split: Split) -> tuple[bool, float]:
    """Orders splits by their gap against a fair share, with the proven ones above the rest."""
    gap = split.gap.value / split.fair_share if split.gap else -1
    return split.verdict is Fairness.UNFAIR, gap


def overall(verdicts: Iterable[Fairness], even: str, uneven: str) -> Tag:
    found = set(verdicts)
    if Fairness.UNFAIR in found:
        return Tag(uneven, "alert")
    return UNDECIDED if Fairness.UNDECIDED in found else Tag(even, "calm")


def seat_labels(split: Split) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(1, len(split.counts) + 1))


def split_panel(
    title: str,
    unit: str,
    split: Split,
    labels: tuple[str, ...],
    series: Sequence[Series] = (),
    positions: tuple[float, ...] = (),
) -> Panel:
    """Shares around the fair line, with the margin shaded."""
    fair, margin = 100 * split.fair_share, 100 * split.margin
    drawn = tuple(series) or (Series("", shares(split)),)
    return Panel(title, unit, labels, drawn, fair, (fair - margin, fair + margin), positions)
