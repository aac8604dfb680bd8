"""The statistics of one results folder, each tallied once however many questions need it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES, Then
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import LOOKS
from paletti_sim.stats.comparison import Comparison, compare
from paletti_sim.stats.intervals import Estimate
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

    def firings(self, name: str) -> dict[str, int]:
        """Count the games in which each of a scenario's active custom rules fired."""
        rules = self.stored.scenario(name).custom_rules
        bits = {own: 1 << place for place, own in enumerate(rules) if rules[own].active}

        def count() -> dict[str, int]:
            counts = dict.fromkeys(bits, 0)
            for rows in self.stored.blocks(name) if name in self.scenarios else ():
                for own, bit in bits.items():
                    counts[own] += int((rows["rules_fired"] & bit != 0).sum())
            return counts

        return self.kept("firings", [name], count) if bits else {}

    def unfired(self, pairs: Sequence[tuple[str, str]]) -> tuple[list[str], bool]:
        """Name the custom rules in which pairs of scenarios differ, and that neither fired nor
        deterred in any of them. Also say whether the pairs differ in nothing else.
        """
        changed, applied = set[str](), set[str]()
        for pair in pairs:
            changes = changed_rules(*map(self.stored.scenario, pair))
            changed.update(["players or assumptions"] if changes is None else changes)
            # Where both have a version of a rule, the variant's is the one to be judged.
            firings = self.firings(pair[0]) | self.firings(pair[1])
            applied.update(name for name, games in firings.items() if games)
            applied.update(self._deterrents(*pair) if 0 in firings.values() else ())
        rules = (key.partition(".") for key in sorted(changed))
        names = [name for part, _, name in rules if part == CUSTOM_RULES and name not in applied]
        return names, 0 < len(names) == len(changed)

    def _deterrents(self, baseline: str, variant: str) -> list[str]:
        """Name the rules that players steer clear of, if the same players played other games."""
        sides = [self.scenarios[name] for name in (baseline, variant) if name in self.scenarios]
        if len(sides) < 2 or sides[0].nets != sides[1].nets:
            return []
        # Scripts and nets shun only a penalty. Whoever looks ahead may shun any rule.
        names = [
            name
            for side in sides
            for name, rule in side.live_rules.items()
            if rule.amount < 0 or rule.then in (Then.LOSE, Then.LOSE_MARKER) or side.playouts
        ]
        return names if names and self.comparison(baseline, variant).games_changed else []

    def games(self, name: str) -> int:
        """Count a scenario's games, in all rotations, without tallying them."""
        return self.stored.games_of(name) * self.stored.scenario(name).rotations
