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
    """A scenario's intervals hold together with those of all the folder's other scenarios, so a
    figure has the same interval under every question that quotes it.
    """

    def __init__(self, results: Results) -> None:
        self.results = results
        self.scenarios = results.scenarios
        self.margin_percent = results.manifest.margin_percent
        self.tables = len(self.scenarios)
        self._summaries: dict[str, Summary] = {}
        self._comparisons: dict[tuple[str, str], Comparison] = {}

    def summary(self, name: str) -> Summary:
        if name not in self._summaries:
            self._summaries[name] = summarise(self.results, name)
        return self._summaries[name]

    def comparison(self, baseline: str, variant: str) -> Comparison:
        if (baseline, variant) not in self._comparisons:
            self._comparisons[baseline, variant] = compare(self.results, baseline, variant)
        return self._comparisons[baseline, variant]

    def games(self, name: str) -> int:
        return self.results.games * self.scenarios[name].rotations

    def seats(self, name: str) -> Split:
        return self.summary(name).seats(self.tables)

    def estimate(self, name: str, key: str) -> Estimate | None:
        """None also for a metric that has no meaning at that table."""
        summary = self.summary(name)
        if key not in summary.metrics:
            return None
        return summary.estimate(key, self.tables * len(summary.metrics))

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
