"""The statistics of one results folder, each tallied once however many questions need it."""

from dataclasses import dataclass
from functools import cached_property

from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.comparison import Comparison, compare
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split, Summary, summarise
from paletti_sim.store.stored_games import StoredGames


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

    def __init__(self, stored: StoredGames) -> None:
        self.stored, self.scenarios = stored, stored.scenarios
        self.margin_percent = stored.manifest.margin_percent
        self.tables = max(1, len(self.scenarios.keys() - stored.manifest.apart.keys()))
        self._summaries: dict[str, Summary] = {}
        self._comparisons: dict[tuple[str, str], Comparison] = {}

    def case(self, name: str, label: str = "") -> Case:
        if name not in self._summaries:
            self._summaries[name] = summarise(self.stored, name)
        is_apart = name in self.stored.manifest.apart
        tables = len(self.stored.cohort_of(name)) if is_apart else self.tables
        return Case(label, name, self._summaries[name], tables)

    def comparison(self, baseline: str, variant: str) -> Comparison:
        if (baseline, variant) not in self._comparisons:
            paired = self.stored.paired(baseline, variant)
            self._comparisons[baseline, variant] = compare(paired, baseline, variant)
        return self._comparisons[baseline, variant]

    def games(self, name: str) -> int:
        """Count a scenario's games, in all rotations, without tallying them."""
        return self.stored.games_of(name) * self.stored.scenario(name).rotations
