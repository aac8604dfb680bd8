"""What player 1 gains by changing policy, from games paired on the same seeds.

The share of all games, or of decided ones, can rise just because more or fewer have a winner.
"""

from dataclasses import dataclass, replace

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import GAME_METRICS, Denominator, player_wins
from paletti_sim.stats.comparison import Comparison, tally_pairs
from paletti_sim.stats.findings import Strength
from paletti_sim.store.stored_games import StoredGames

# No verdict here is against a margin.
_OF_DECIDED = player_wins(1, margin=0)
WINS = replace(_OF_DECIDED, denominator=Denominator.GAMES)
_METRICS = {
    "of_decided": _OF_DECIDED,
    "of_all": WINS,
    "no_winner": next(metric for metric in GAME_METRICS if metric.key == "no_winner"),
}


@dataclass(frozen=True)
class Shift:
    """One share, before and after the change. An estimate is None if its denominator is empty."""

    before: Estimate | None
    after: Estimate | None
    change: Estimate | None

    @property
    def rises(self) -> bool:
        return self.change is not None and self.change.low > 0

    @property
    def strength(self) -> Strength:
        if self.change is not None and self.change.high < 0:
            return Strength.WEAKER
        return Strength.STRONGER if self.rises else Strength.UNDECIDED


@dataclass(frozen=True)
class Duel:
    """Player 1's wins, of decided games and of all, and the games that nobody wins."""

    games: int
    of_decided: Shift
    of_all: Shift
    no_winner: Shift

    @property
    def is_gain(self) -> bool:
        """Either share alone can rise just because fewer games, or more, have a winner."""
        return self.of_all.rises and self.of_decided.rises


def duel(stored: StoredGames, before: str, after: str, claims: int = 1) -> Duel:
    """Set player 1 of one scenario against player 1 of another."""
    blocks = zip(stored.blocks(before), stored.blocks(after), strict=True)
    comparison = Comparison(None, 0, _METRICS, *tally_pairs(blocks, _METRICS))
    found = (comparison.difference(key, claims) for key in _METRICS)
    return Duel(comparison.games, *(Shift(d.baseline, d.variant, d.change) for d in found))
