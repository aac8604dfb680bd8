"""What variants change. Each is set against its baseline, game by game on the same seeds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from paletti_sim.design.plan import Group, Variant
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.scenario.idle import no_effect_reasons
from paletti_sim.stats.comparison import Comparison, Difference, GapChange
from paletti_sim.stats.evidence import Evidence
from paletti_sim.stats.findings import Effect

# The measures that players would notice. With the shares of the wins, they decide a verdict; the
# others, such as the number of aborts, only help to explain it.
JUDGED = ("minutes", "turns", "no_winner", "collapse", "red_laid", "marker_changes", "comebacks")
# From the verdict that prevails to the one that needs all the others to agree.
PRECEDENCE = (Effect.MATTERS, Effect.UNDECIDED, Effect.NEGLIGIBLE)
_WINS = re.compile(r"(seat|player)_(\d)_wins")


@dataclass(frozen=True)
class Pair:
    """A variant against the baseline of its group. `changed` is the share of games that differ.

    `why_idle` is empty unless nothing that the variant sets can apply at its table.
    """

    group: Group
    variant: Variant
    comparison: Comparison
    differences: dict[str, Difference]
    judged: tuple[Difference, ...]
    gap: GapChange | None
    changed: Estimate
    why_idle: tuple[str, ...] = ()

    @property
    def baseline(self) -> Variant:
        return self.group.variants[0]

    @property
    def label(self) -> str:
        return self.group.label_of(self.variant)

    @property
    def scenarios(self) -> tuple[str, str]:
        return self.baseline.scenario, self.variant.scenario

    @property
    def verdict(self) -> Effect:
        return prevailing(difference.verdict for difference in self.judged)

    @property
    def effects(self) -> list[Difference]:
        """The changes that matter, from the largest against its margin. Length is told once."""
        found = {d.metric.key: d for d in self.judged if d.verdict is Effect.MATTERS}
        if "minutes" in found:
            found.pop("turns", None)
        if self.comparison.players == 2:
            found.pop("seat_2_wins", None)
        return sorted(found.values(), key=lambda each: each.size, reverse=True)


def pairs_of(groups: Sequence[Group], evidence: Evidence) -> list[Pair]:
    """Set every variant against the first of its group, with intervals that all hold together."""
    wanted = [(group, variant) for group in groups for variant in group.variants[1:]]
    pairs, tables = [], len(wanted) * evidence.looks
    for group, variant in wanted:
        comparison = evidence.comparison(group.variants[0].scenario, variant.scenario)
        found = {d.metric.key: d for d in comparison.differences(tables=tables)}
        sides = [evidence.scenarios[each.scenario] for each in (group.variants[0], variant)]
        mixed = sides[1].is_mixed and sides[1].rotate
        judged = tuple(d for key, d in found.items() if _is_judged(key, mixed))
        has_seat_gap = not any(table.is_unrotated_mix for table in sides)
        gap = comparison.gap_change(tables) if has_seat_gap else None
        changed, idle = comparison.share_changed(tables), no_effect_reasons(*sides)
        pairs.append(Pair(group, variant, comparison, found, judged, gap, changed, idle))
    return pairs


def prevailing(verdicts: Iterable[Effect]) -> Effect:
    """Combine verdicts: one that matters prevails, and then one that is undecided."""
    return min(verdicts, key=PRECEDENCE.index)


def _is_judged(key: str, mixed: bool) -> bool:
    wins = _WINS.fullmatch(key)
    return key in JUDGED or (wins is not None and (wins[1] == "seat" or mixed))
