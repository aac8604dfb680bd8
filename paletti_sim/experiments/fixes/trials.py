"""A candidate beside its baseline on one set of games: the gap that remains, and its price."""

from dataclasses import dataclass

from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Effect, Fairness

# The measures whose change is a side effect.
SIDE_EFFECTS = ("minutes", "no_winner")
# With more games than this unwon, the gap describes only a minority of the games.
MOST_UNWON = 0.5


@dataclass(frozen=True)
class Trial:
    seats: Split
    baseline_seats: Split
    gap_change: Estimate | None
    side_effects: dict[str, Difference]

    @property
    def is_smaller(self) -> bool:
        verdicts = (self.baseline_seats.verdict, self.seats.verdict)
        is_mended = verdicts == (Fairness.UNFAIR, Fairness.FAIR)
        return is_mended or (self.gap_change is not None and self.gap_change.high < 0)

    @property
    def is_larger(self) -> bool:
        return self.gap_change is not None and self.gap_change.low > 0

    @property
    def decides_few(self) -> bool:
        """Whether it leaves most games without a winner, and more than the baseline does."""
        unwon = self.side_effects["no_winner"]
        if unwon.variant is None or unwon.change is None:
            return False
        return unwon.variant.low > MOST_UNWON and unwon.change.low > 0

    @property
    def decides_more(self) -> bool:
        """Whether fewer games go unwon, by enough to matter: the one welcome side effect."""
        unwon = self.side_effects["no_winner"]
        is_fall = unwon.change is not None and unwon.change.value < 0
        return is_fall and unwon.verdict is Effect.MATTERS

    @property
    def drawbacks(self) -> list[str]:
        """The side effects that count against it. A change of length does, either way."""
        welcome = "no_winner" if self.decides_more else None
        return [key for key in self.judged(Effect.MATTERS) if key != welcome]

    @property
    def has_drawback(self) -> bool:
        return self.decides_few or bool(self.drawbacks)

    def judged(self, verdict: Effect) -> list[str]:
        return [key for key, effect in self.side_effects.items() if effect.verdict is verdict]
