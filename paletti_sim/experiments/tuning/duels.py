"""What player 1 gains by changing policy, from games paired on the same seeds."""

from dataclasses import dataclass, replace

from paletti_sim.stats.intervals import Estimate, difference_interval
from paletti_sim.stats.metrics import GAME_METRICS, Denominator, player_wins
from paletti_sim.stats.moments import PairedMoments, unit_counts
from paletti_sim.stats.summary import estimate_metric
from paletti_sim.store.results import Results

# No verdict here is against a margin.
WINS = player_wins(1, margin=0)
_METRICS = (
    WINS,
    replace(WINS, denominator=Denominator.GAMES),
    next(metric for metric in GAME_METRICS if metric.key == "no_winner"),
)


@dataclass(frozen=True)
class Shift:
    """One share. An estimate is None if its denominator is empty."""

    before: Estimate | None
    after: Estimate | None
    change: Estimate | None

    @property
    def rises(self) -> bool:
        return self.change is not None and self.change.low > 0

    @property
    def falls(self) -> bool:
        return self.change is not None and self.change.high < 0


@dataclass(frozen=True)
class Duel:
    games: int
    of_decided: Shift
    of_all: Shift
    no_winner: Shift

    @property
    def only_spoils(self) -> bool:
        """Whether a gain in decided games may come from nothing but leaving fewer decided."""
        return self.no_winner.rises and not self.of_all.rises


def duel(results: Results, before: str, after: str, claims: int = 1) -> Duel:
    pairs = [PairedMoments() for _ in _METRICS]
    for blocks in zip(results.blocks(before), results.blocks(after), strict=True):
        for pair, *counts in zip(pairs, *(unit_counts(b, _METRICS) for b in blocks), strict=True):
            pair.add(*counts)
    shifts = []
    for metric, pair in zip(_METRICS, pairs, strict=True):
        old, new = (estimate_metric(metric, side, claims) for side in (pair.baseline, pair.variant))
        change = difference_interval(pair, is_share=True, claims=claims) if old and new else None
        shifts.append(Shift(old, new, change))
    return Duel(round(pairs[-1].variant.denominator), *shifts)
