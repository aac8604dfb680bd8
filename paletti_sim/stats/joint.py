"""Win shares at several tables that were played on the same seeds, tallied together.

Such shares are not independent, so a weighted sum of them takes its variance from the
cross-products of all their counts, index by index (the delta method).
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from paletti_sim.stats.intervals import Estimate, share_interval, sum_interval
from paletti_sim.stats.metrics import player_wins
from paletti_sim.stats.moments import Moments, cross_products, unit_counts
from paletti_sim.store.results import Results


class Player(NamedTuple):
    """Whoever has seat `number` of a rotated scenario in rotation 0."""

    scenario: str
    number: int = 1


class JointShares:
    """Shares of decided games. An estimate is None if one of its tables decided no game."""

    def __init__(self, results: Results, players: Iterable[Player]) -> None:
        self._moments = {player: Moments() for player in players}
        self._products = np.zeros((2 * len(self._moments),) * 2)
        names = list(dict.fromkeys(player.scenario for player in self._moments))
        for blocks in zip(*map(results.blocks, names), strict=True):
            rows, counts = dict(zip(names, blocks, strict=True)), []
            for player, moments in self._moments.items():
                (own,) = unit_counts(rows[player.scenario], [player_wins(player.number, 0)])
                moments.add(own)
                counts.append(own)
            together = np.concatenate(counts)
            self._products += cross_products(together, together)

    def share(self, player: Player, claims: int = 1) -> Estimate | None:
        moments = self._moments[player]
        return share_interval(moments, claims) if moments.denominator else None

    def weighted(self, terms: Iterable[tuple[Player, float]], claims: int = 1) -> Estimate | None:
        """The sum of each player's share times its weight. A player may come more than once."""
        weights: dict[Player, float] = {}
        for player, weight in terms:
            weights[player] = weights.get(player, 0.0) + weight
        if not all(self._moments[player].denominator for player in weights):
            return None
        shares = [(self._moments[player], weight) for player, weight in weights.items()]
        return sum_interval(shares, self._variance(weights), claims)

    def lead(self, ahead: Player, behind: Player, claims: int = 1) -> Estimate | None:
        return self.weighted([(ahead, 1), (behind, -1)], claims)

    def _variance(self, weights: Mapping[Player, float]) -> float:
        gradient = np.concatenate(
            [
                weights[player] * moments.gradient if player in weights else np.zeros(2)
                for player, moments in self._moments.items()
            ]
        )
        return max(0.0, float(np.einsum("i,ij,j", gradient, self._products, gradient)))
