"""The statistics of one results folder, each tallied once however many questions need it."""

from collections.abc import Callable

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import Answer
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.wording import level
from paletti_sim.stats.comparison import Comparison, compare
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split, Summary, summarise
from paletti_sim.store.results import Results


class Evidence:
    """A scenario's intervals hold together with those of the run's other main scenarios, so a
    figure has the same interval under every question that quotes it. Those of a scenario apart
    hold together within its cohort, so no later stage widens an earlier one's.
    """

    def __init__(self, results: Results) -> None:
        self.results = results
        self.scenarios = results.scenarios
        self.margin_percent = results.manifest.margin_percent
        self.tables = max(1, len(self.scenarios.keys() - results.manifest.apart.keys()))
        self._summaries: dict[str, Summary] = {}
        self._comparisons: dict[tuple[str, str], Comparison] = {}

    def summary(self, name: str) -> Summary:
        if name not in self._summaries:
            self._summaries[name] = summarise(self.results, name)
        return self._summaries[name]

    def comparison(self, baseline: str, variant: str) -> Comparison:
        if (baseline, variant) not in self._comparisons:
            paired = self.results.paired(baseline, variant)
            self._comparisons[baseline, variant] = compare(paired, baseline, variant)
        return self._comparisons[baseline, variant]

    def games(self, name: str) -> int:
        return self.results.games_of(name) * self.results.scenario(name).rotations

    def tables_of(self, name: str) -> int:
        """The number of scenarios whose intervals hold together with this one's."""
        is_apart = name in self.results.manifest.apart
        return len(self.results.cohort_of(name)) if is_apart else self.tables

    def seats(self, name: str) -> Split:
        return self.summary(name).seats(self.tables_of(name))

    def estimate(self, name: str, key: str) -> Estimate | None:
        """None also for a metric that has no meaning at that table."""
        summary = self.summary(name)
        if key not in summary.metrics:
            return None
        return summary.estimate(key, self.tables_of(name) * len(summary.metrics))

    def amount(self, name: str, key: str) -> Amount:
        metric = self.summary(name).metrics.get(key)
        return level(self.estimate(name, key), is_share=metric is None or metric.is_share)

    def games_behind(self, names: list[str]) -> str:
        """How a caption states the number of games."""
        fewest, most = min(map(self.games, names)), max(map(self.games, names))
        count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
        each = " in each scenario" if len(set(names)) > 1 else ""
        return f"{count} simulated {'game' if most == 1 else 'games'}{each}."


Answerer = Callable[[Question, Evidence], Answer]
