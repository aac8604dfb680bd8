"""What every sharing-out has in common, whether of wins by seat or by player, or of duties."""

from collections.abc import Sequence

from paletti_sim.report.content import UNDECIDED, Panel, Series
from paletti_sim.report.numbers import Amount, level
from paletti_sim.report.wording import SHARE
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.summary import Split

# More panels than this would be too many to take in.
MOST_PANELS = 9


def shares(split: Split) -> tuple[Amount, ...]:
    return tuple(map(level, split.shares or [None] * len(split.counts)))


def fairness_word(verdict: Fairness, even: str, uneven: str) -> str:
    return {Fairness.FAIR: even, Fairness.UNFAIR: uneven}.get(verdict, UNDECIDED)


def seat_labels(split: Split) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(1, len(split.counts) + 1))


def split_panel(
    title: str, split: Split, labels: Sequence[str] = (), series: Sequence[Series] = ()
) -> Panel:
    drawn = series or [Series("", shares(split))]
    return share_panel(title, len(split.counts), split.margin, labels or seat_labels(split), drawn)


def share_panel(
    title: str, players: int, margin: float, labels: Sequence[str], series: Sequence[Series]
) -> Panel:
    """Shares around the fair line, with the margin shaded."""
    fair = 100 / players
    band = (fair - 100 * margin, fair + 100 * margin)
    return Panel(title, SHARE, tuple(labels), tuple(series), fair, (band,))
