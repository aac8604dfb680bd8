"""A variant beside its baseline, and whether what it changes matters."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paletti_sim.design.plan import Group
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates, InWorlds, Row
from paletti_sim.judge.firing import unfired
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.scenario.idle import no_effect_reasons
from paletti_sim.scenario.rules import WinRule

# The metrics that players would notice. With the shares of the wins, they decide a verdict. The
# others, such as the number of aborts, only help to explain it.
NOTICED = ("minutes", "turns", "no_winner", "collapse", "red_laid", "marker_changes", "comebacks")


@dataclass(frozen=True)
class Pair:
    """Its status is MISSED if the variant matters, and MET if it changes nothing noticeable."""

    baseline: str
    variant: str
    label: str  # the same for this variant in every group
    differences: dict[str, Row]
    judged: tuple[Row, ...]
    games: int
    games_changed: int
    applies: bool  # whether anything that it sets can come into play at its table
    unfired: tuple[str, ...]  # its custom rules, if those are all that it changes and none fired

    @cached_property
    def worlds(self) -> InWorlds | None:
        """It matters in a world if anything noticeable changes there."""
        each = [row.worlds.excess for row in self.judged if row.worlds]
        is_withheld = any(row.is_withheld for row in self.judged) and not self.effects
        return InWorlds(np.max(each, axis=0), is_withheld) if each else None

    @property
    def status(self) -> Status:
        if self.worlds:
            return self.worlds.standing.status
        return prevailing(row.status or Status.OPEN for row in self.judged)

    @property
    def wants_games(self) -> bool:
        if self.worlds:
            return self.applies and self.worlds.standing.wants_games
        is_open = self.applies and self.status is not Status.MISSED
        return is_open and any(row.wants_games for row in self.judged)

    @property
    def most_felt(self) -> Row:
        """The change that is noticeable in most worlds, or else comes nearest to it."""
        rows = (row for row in self.judged if row.estimate)
        return min(
            rows, key=lambda row: (round(row.met_in or 0, 2), -round(row.size, 9), -row.value)
        )

    @property
    def effects(self) -> list[Row]:
        """The changes that matter, from the largest against its margin. Each is told once."""
        found = {row.metric.key: row for row in self.judged if row.status is Status.MISSED}
        if "minutes" in found:
            found.pop("turns", None)
        shares = [row for row in found.values() if row.metric.family]
        others = [row for row in found.values() if not row.metric.family]
        largest = sorted(shares, key=lambda row: (round(row.size, 9), row.value))[-1:]
        return sorted([*others, *largest], key=lambda row: -row.size)


def pairs_in(groups: Iterable[Group], estimates: Estimates) -> list[Pair]:
    """Set every variant against the first of its group."""
    return [
        _pair(group.variants[0].scenario, variant.scenario, variant.label, estimates)
        for group in groups
        for variant in group.variants[1:]
    ]


def _pair(baseline: str, variant: str, label: str, estimates: Estimates) -> Pair:
    table, changed = estimates.scenario(variant), estimates.estimator.changed(baseline, variant)
    rows = {row.metric.key: row for row in estimates.differences(baseline, variant)}
    shares = [Family.SEAT_WINS, *[Family.PLAYER_WINS] * table.is_mixed]
    is_marked = any(
        estimates.scenario(n).rules.win_rule is WinRule.MARKER for n in (baseline, variant)
    )
    noticed = [key for key in NOTICED if is_marked or key != "marker_changes"]
    judged = tuple(
        row for key, row in rows.items() if key in noticed or row.metric.family in shares
    )
    rules, is_all = unfired(estimates.estimator, [(baseline, variant)])
    applies = not is_all and not no_effect_reasons(estimates.scenario(baseline), table)
    counts = round(changed.denominator), round(changed.numerator)
    return Pair(baseline, variant, label, rows, judged, *counts, applies, tuple(rules) * is_all)
