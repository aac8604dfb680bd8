"""Win shares at several tables that were played on the same seeds, tallied together."""

from collections.abc import Iterable
from typing import NamedTuple

from paletti_sim.estimate.intervals import Estimate, share_interval, sum_interval
from paletti_sim.estimate.metrics import player_wins, unit_counts
from paletti_sim.estimate.tally import Tally
from paletti_sim.store.stored_games import StoredGames


class Player(NamedTuple):
    """Whoever has seat `number` of a rotated scenario in rotation 0."""

    scenario: str
    number: int = 1


class JointShares:
    """Shares of decided games. An estimate is None if one of its tables decided no game."""

    def __init__(self, stored: StoredGames, players: Iterable[Player]) -> None:
        self._players = list(dict.fromkeys(players))
        self._tally = Tally.empty(len(self._players))
        names = list(dict.fromkeys(player.scenario for player in self._players))
        for blocks in zip(*map(stored.blocks, names), strict=True):
            rows = dict(zip(names, blocks, strict=True))
            self._tally.add(
                *(next(unit_counts(rows[name], [player_wins(n, 0)])) for name, n in self._players)
            )
        self._parts = dict(zip(self._players, self._tally.parts(), strict=True))

    def share(self, player: Player, claims: int = 1) -> Estimate | None:
        tally = self._parts[player]
        return share_interval(tally, claims) if tally.denominator else None

    def weighted(self, terms: Iterable[tuple[Player, float]], claims: int = 1) -> Estimate | None:
        """Sum each player's share times its weight. A player may come more than once."""
        weights: dict[Player, float] = {}
        for player, weight in terms:
            weights[player] = weights.get(player, 0.0) + weight
        if not all(self._parts[player].denominator for player in weights):
            return None
        shares = [(self._parts[player], weight) for player, weight in weights.items()]
        variance = self._tally.variance([weights.get(player, 0.0) for player in self._players])
        return sum_interval(shares, variance, claims)

    def lead(self, ahead: Player, behind: Player, claims: int = 1) -> Estimate | None:
        return self.weighted([(ahead, 1), (behind, -1)], claims)
