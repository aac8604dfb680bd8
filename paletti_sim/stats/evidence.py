"""The statistics of one results folder, each tallied once however many questions need it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import LOOKS
from paletti_sim.stats.comparison import Comparison, compare
from paletti_sim.stats.summary import Split, Summary, summarise
from paletti_sim.stats.verdicts import wants_games
from paletti_sim.store.stored_games import StoredGames

Found = TypeVar("Found")


@dataclass(frozen=True, eq=False)
class Case:
    """One scenario's figures, under the label that a question gives it.

    Its intervals hold together with those of `tables` scenarios.
    """

    label: str
    name: str
    summary: Summary
    tables: int

    @property
    def scenario(self) -> Scenario:
        return self.summary.scenario

    @property
    def games(self) -> int:
        return self.summary.games

    @cached_property
    def seats(self) -> Split:
        return self.summary.seats(self.tables)

    @cached_property
    def players(self) -> Split:
        return self.summary.players(self.tables)

    @property
    def wants_games(self) -> bool:
        """Whether more games could yet settle the verdict on its seats or its players."""
        return any(wants_games(each.gap, each.margin) for each in (self.seats, self.players))

    @cached_property
    def neutral_duty(self) -> Split:
        return self.summary.neutral_duty(self.tables)

    def estimate(self, key: str) -> Estimate | None:
        """Estimate a metric. It is None if there is nothing to count, or no such metric here."""
        metrics = self.summary.metrics
        return self.summary.estimate(key, self.tables * len(metrics)) if key in metrics else None


class Evidence:
    """Gives each scenario's figures, and the differences between two.

    The main scenarios' intervals hold together, so a figure has the same interval under every
    question that quotes it. Those of a scenario apart hold together within its cohort, so no
    later stage widens an earlier one's.
    """

    def __init__(self, stored: StoredGames, earlier: "Evidence | None" = None) -> None:
        """`earlier` is of the same run with fewer games, and lends the tallies that still hold."""
        self.stored, self.scenarios = stored, stored.scenarios
        self.margin_percent = stored.manifest.margin_percent
        self.tables = max(1, len(self.scenarios.keys() - stored.manifest.apart.keys()))
        # Where games stop once the answer is known, an interval must hold at every look.
        self.looks = LOOKS if stored.manifest.ceilings else 1
        self._kept: dict[tuple[object, ...], Any] = earlier._kept if earlier else {}

    def kept(self, what: Hashable, names: Sequence[str], work: Callable[[], Found]) -> Found:
        """Tally something once for as long as these scenarios have the same games."""
        key = (what, *names, min(map(self.stored.games_of, names)))
        if key not in self._kept:
            self._kept[key] = work()
        found: Found = self._kept[key]
        return found

    def case(self, name: str, label: str = "") -> Case:
        manifest, tables = self.stored.manifest, self.tables
        if name in manifest.ceilings:
            tables = len(manifest.ceilings) * self.looks
        elif name in manifest.apart:
            tables = len(self.stored.cohort_of(name))
        summary = self.kept("summary", [name], lambda: summarise(self.stored, name))
        return Case(label, name, summary, tables)

    def comparison(self, baseline: str, variant: str) -> Comparison:
        names = (baseline, variant)
        return self.kept("comparison", names, lambda: compare(self.stored.paired(*names), *names))

    def games(self, name: str) -> int:
        """Count a scenario's games, in all rotations, without tallying them."""
        return self.stored.games_of(name) * self.stored.scenario(name).rotations
