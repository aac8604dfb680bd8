"""The tallies of a table. Several trainings are pooled as rotations are: a game index is a unit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from paletti_sim.estimate.metrics import Metric, catalogue, unit_counts
from paletti_sim.estimate.tally import Tally
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.comparison import tally_pairs
from paletti_sim.stats.evidence import Evidence
from paletti_sim.store.columns import Rows
from paletti_sim.store.stored_games import StoredGames

Names = tuple[str, ...]
# Games that agree in these are the same to those who play them, wherever the marker lies.
_COURSE = ["turns", "minutes", "winner", "culprit", "top_floor"]
# If this many pairs agree, the rest differ too rarely to move any goal by its margin.
_GAMES_TO_BE_SAME = 1_000


@dataclass(frozen=True)
class Pool:
    """Tallies are empty where an unfinished folder lacks the games."""

    evidence: Evidence

    def scenario(self, names: Names) -> Scenario:
        return self.evidence.stored.manifest.scenarios[names[0]]

    def metrics(self, names: Names) -> dict[str, Metric]:
        table, missing = self.scenario(names), self.evidence.stored.manifest.missing_columns
        known = catalogue(table.players, table.may_topple)
        return {key: each for key, each in known.items() if set(each.needs).isdisjoint(missing)}

    def tallies(self, names: Names) -> dict[str, Tally]:
        def tally() -> dict[str, Tally]:
            metrics = self.metrics(names)
            tallies = {key: Tally.empty() for key in metrics}
            for rows in _blocks(self.evidence.stored.paired(*names), names):
                for key, counts in zip(metrics, unit_counts(rows, metrics.values()), strict=True):
                    tallies[key].add(counts)
            return tallies

        return self.evidence.kept("pool", names, tally) if self._has(names) else {}

    def pairs(self, before: Names, after: Names) -> dict[str, Tally]:
        return self._paired(before, after)[0]

    def is_same(self, before: Names, after: Names) -> bool:
        return before == after or self._paired(before, after)[1]

    def _paired(self, before: Names, after: Names) -> tuple[dict[str, Tally], bool]:
        def tally() -> tuple[dict[str, Tally], bool]:
            stored, agreements = self.evidence.stored.paired(*names), []

            def blocks() -> Iterator[tuple[Rows, Rows]]:
                for old, new in zip(_blocks(stored, before), _blocks(stored, after), strict=True):
                    agreements.append(np.array_equal(old[_COURSE], new[_COURSE]))
                    yield old, new

            tallies, changes = tally_pairs(blocks(), self.metrics(before), self.metrics(after))
            return tallies, all(agreements) and changes.denominator >= _GAMES_TO_BE_SAME

        names = (*before, *after)
        return self.evidence.kept("pair", names, tally) if self._has(names) else ({}, False)

    def _has(self, names: Names) -> bool:
        return all(name in self.evidence.scenarios for name in names)


def _blocks(stored: StoredGames, names: Names) -> Iterator[Rows]:
    for own in zip(*map(stored.blocks, names), strict=True):
        yield np.concatenate(own, axis=1)
