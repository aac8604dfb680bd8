"""Every estimate of a results folder: levels, paired differences and other contrasts.

One rule sets each interval. It holds together with those of the same family of figures, in every
scenario that is played beside its own, and at every look that the run may take. A *family* is the
shares of one thing, such as the seats' wins, or else all the other metrics. So a figure has the
same interval under every question that quotes it.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from paletti_sim.estimate.counting import (
    Block,
    Changed,
    Columns,
    MetricColumn,
    blocks_of,
    tally_games,
)
from paletti_sim.estimate.intervals import (
    Estimate,
    difference_interval,
    mean_interval,
    share_interval,
    sum_interval,
)
from paletti_sim.estimate.metrics import Metric, catalogue, every_metric, rule_fired
from paletti_sim.estimate.tally import Tally
from paletti_sim.scenario.runs import LOOKS
from paletti_sim.store.stored_games import StoredGames

Found = TypeVar("Found")
_COURSE = ("players", "turns", "minutes", "winner", "culprit", "top_floor")
# If this many pairs agree, the rest differ too rarely to move any goal by its margin.
_GAMES_TO_BE_SAME = 1_000


class Term(NamedTuple):
    """One part of a contrast: a scenario's share of something, times a weight."""

    scenario: str
    key: str
    weight: float = 1


class Estimator:
    """Tallies each thing once. An estimate is None where there was nothing to count."""

    def __init__(self, stored: StoredGames, earlier: "Estimator | None" = None) -> None:
        """`earlier` is of the same run with fewer games, and lends the tallies that still hold."""
        self.stored, self._metrics = stored, dict[str, dict[str, Metric]]()
        self._tallies: dict[tuple[object, ...], Tally] = earlier._tallies if earlier else {}
        self._kept: dict[Hashable, tuple[list[int], Any]] = earlier._kept if earlier else {}

    def kept(self, what: Hashable, names: Sequence[str], work: Callable[[], Found]) -> Found:
        """Work something out once, for as long as these scenarios have the same games."""
        games = list(map(self.stored.games_of, names))
        if what not in self._kept or self._kept[what][0] != games:
            self._kept[what] = games, work()
        found: Found = self._kept[what][1]
        return found

    def blocks(self, names: Sequence[str]) -> Iterator[Block]:
        return blocks_of(self.stored, names)

    def metrics(self, name: str) -> dict[str, Metric]:
        if name not in self._metrics:
            manifest, scenario = self.stored.manifest, self.stored.scenario(name)
            self._metrics[name] = every_metric(
                scenario, manifest.margin_percent, manifest.missing_columns
            )
        return self._metrics[name]

    def metric(self, name: str, key: str) -> Metric:
        """Find any metric that a goal can name, even one that is moot at this table."""
        table = self.stored.scenario(name)
        return self.metrics(name).get(key) or catalogue(table.players, table.may_topple)[key]

    def shared_metrics(self, baseline: str, name: str) -> dict[str, Metric]:
        """List those that mean the same in both. Across numbers of players, no seat's does."""
        own = self.metrics(name)
        is_alike = self.stored.scenario(baseline).players == self.stored.scenario(name).players
        theirs = self.metrics(baseline).items()
        return {key: each for key, each in theirs if key in own and (is_alike or not each.family)}

    def games(self, name: str) -> int:
        """Count a scenario's games, in all rotations."""
        return self.stored.games_of(name) * self.stored.scenario(name).rotations

    def count(self, name: str, key: str) -> int:
        """Count how often something really happened, such as a seat's wins."""
        metric = self.metric(name, key)
        return round(self._level(MetricColumn(name, metric, as_played=metric.is_wins)).numerator)

    def firings(self, name: str) -> dict[str, int]:
        """Count the games in which each active custom rule fired."""
        columns = self._firing_columns(name)
        return {rule: round(self._level(column).numerator) for rule, column in columns.items()}

    def level(self, name: str, key: str, families: int = 1) -> Estimate | None:
        """`families` is more than 1 for a figure that is to be built from several."""
        metric = self.metric(name, key)
        tally = self._level(MetricColumn(name, metric))
        return estimate_metric(metric, tally, families * self._comparisons_for(name, metric))

    def difference(self, baseline: str, name: str, key: str, families: int = 1) -> Estimate | None:
        """Estimate a scenario's level minus its baseline's, game by game."""
        metric, pair = self.metric(name, key), self.pair(baseline, name, key)
        if not all(side.denominator for side in pair.parts()):
            return None
        comparisons = families * self._comparisons_for(name, metric)
        return difference_interval(pair, is_share=metric.is_share, comparisons=comparisons)

    def variance_saved(self, baseline: str, name: str, key: str) -> float | None:
        """Give the share of a difference's variance that playing on the same seeds removed."""
        pair = self.pair(baseline, name, key)
        sides = pair.parts()
        apart = sum(side.variance() for side in sides) if all(s.denominator for s in sides) else 0
        return 1 - pair.variance((-1, 1)) / apart if apart else None

    def changed(self, baseline: str, name: str) -> Tally:
        """Tally the games whose events or winner are not the baseline's."""
        return self._paired(baseline, name, [Changed(name, baseline)])

    def is_same_game(self, baseline: str, name: str) -> bool:
        """Whether they are the same to those who play them, wherever the marker lies."""
        if baseline == name:
            return True
        changes = self.tally([Changed(name, baseline, _COURSE)])
        return not changes.numerator and changes.denominator >= _GAMES_TO_BE_SAME

    def contrast(
        self, terms: Sequence[Term], family: int, among: Sequence[Term] = ()
    ) -> Estimate | None:
        """Estimate a weighted sum of shares, as one of a `family` of so many such sums.

        All the sums of terms `among` the same ones need only one pass over the games.
        """
        weights = self.weights(terms)
        every = dict.fromkeys(self.weights(among), 0.0) | weights
        tally = self.tally(list(every))
        parts = dict(zip(every, tally.parts(), strict=True))
        shares = [(parts[column], weight) for column, weight in weights.items()]
        if not all(part.denominator for part, _ in shares):
            return None
        return sum_interval(shares, tally.variance(list(every.values())), family * self.looks)

    def weights(self, terms: Sequence[Term]) -> dict[MetricColumn, float]:
        weights: dict[MetricColumn, float] = {}
        for name, key, weight in terms:
            column = MetricColumn(name, self.metric(name, key))
            weights[column] = weights.get(column, 0) + weight
        return weights

    def pair(self, baseline: str, name: str, key: str) -> Tally:
        return self._paired(baseline, name, self._pair_columns(baseline, name, key))

    @property
    def looks(self) -> int:
        """Where games stop once the answer is known, an interval must hold at every look."""
        return LOOKS if self.stored.manifest.ceilings else 1

    def comparisons(self, name: str, family: int) -> int:
        """Count the intervals that must hold together with one in a family of this size."""
        manifest = self.stored.manifest
        if name in manifest.ceilings:
            return family * len(manifest.ceilings) * self.looks
        beside = set(self.stored.cohort_of(name))
        # A later stage may share the main scenarios' games, and must not widen their intervals.
        return family * len(beside if name in manifest.apart else beside - set(manifest.apart))

    def _comparisons_for(self, name: str, metric: Metric) -> int:
        family = sum(each.family == metric.family for each in self.metrics(name).values())
        # Of two shares, one settles the other.
        return self.comparisons(name, 1 if metric.family and family == 2 else max(family, 1))

    def _level(self, column: MetricColumn) -> Tally:
        """Reading the games costs the most, so all that may be asked of them is tallied at once."""
        if self._key([column]) not in self._tallies:
            self.tally(*([each] for each in self._columns_of(column.scenario)))
        return self.tally([column])

    def _columns_of(self, name: str) -> list[MetricColumn]:
        metrics = self.metrics(name).values()
        columns = [MetricColumn(name, each) for each in metrics]
        columns += [MetricColumn(name, each, as_played=True) for each in metrics if each.is_wins]
        return [*columns, *self._firing_columns(name).values()]

    def _paired(self, baseline: str, name: str, columns: Columns) -> Tally:
        if self._key(columns) not in self._tallies:
            keys = self.shared_metrics(baseline, name)
            self.tally(
                [Changed(name, baseline)], *(self._pair_columns(baseline, name, k) for k in keys)
            )
        return self.tally(columns)

    def _pair_columns(self, baseline: str, name: str, key: str) -> Columns:
        return [MetricColumn(each, self.metric(each, key)) for each in (baseline, name)]

    def _firing_columns(self, name: str) -> Mapping[str, MetricColumn]:
        rules = enumerate(self.stored.scenario(name).custom_rules.items())
        return {
            own: MetricColumn(name, rule_fired(place))
            for place, (own, rule) in rules
            if rule.active
        }

    def tally(self, *wanted: Columns) -> Tally:
        """Tally these sets of columns, all of the same scenarios, and give the first."""
        if missing := [columns for columns in wanted if self._key(columns) not in self._tallies]:
            blocks = self.blocks(_scenarios_in(missing[0]))
            tallies = tally_games(blocks, missing, Tally.empty)
            self._tallies |= zip(map(self._key, missing), tallies, strict=True)
        return self._tallies[self._key(wanted[0])]

    def _key(self, columns: Columns) -> tuple[object, ...]:
        return *columns, min(map(self.stored.games_of, _scenarios_in(columns)))


def estimate_metric(metric: Metric, tally: Tally, comparisons: int) -> Estimate | None:
    if not tally.denominator:
        return None
    if metric.is_share:
        return share_interval(tally, comparisons)
    return mean_interval(tally, comparisons, metric.leap)


def _scenarios_in(columns: Columns) -> list[str]:
    baselines = [each.baseline for each in columns if isinstance(each, Changed)]
    return [*baselines, *(each.scenario for each in columns)]
