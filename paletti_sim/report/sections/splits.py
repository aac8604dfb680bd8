"""What every sharing-out has in common, whether of wins by seat or by player, or of duties."""

from collections.abc import Iterable, Sequence

from paletti_sim.experiments.verdict_change import VerdictChange
from paletti_sim.report.content import UNDECIDED, Panel, Series, Tag
from paletti_sim.report.numbers import shares
from paletti_sim.report.wording import SHARE
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Fairness

# More panels than this would be too many to take in.
MOST_PANELS = 9
CHANGE_TAGS = {
    VerdictChange.CHANGES: Tag("Some flip", "alert"),
    VerdictChange.UNDECIDED: UNDECIDED,
    VerdictChange.HOLDS: Tag("Holds", "calm"),
}


def fairness_tag(verdicts: Iterable[Fairness], even: str, uneven: str) -> Tag:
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


def share_panel(
    title: str, players: int, margin: float, labels: Sequence[str], series: Sequence[Series]
) -> Panel:
    fair = 100 / players
    band = (fair - 100 * margin, fair + 100 * margin)
    return Panel(title, SHARE, tuple(labels), tuple(series), fair, band)
