"""Whether the seat verdicts and the two-pillar comparison hold at a table of the tuned policy."""

from collections.abc import Sequence
from dataclasses import dataclass

from paletti_sim.design.plan import Group, Variant
from paletti_sim.experiments.comparison import pairs_of
from paletti_sim.experiments.verdict_change import (
    SeatCheck,
    VariantCheck,
    VerdictChange,
    overall_change,
)
from paletti_sim.runner.run import Run
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import SupportRule
from paletti_sim.searches.tuning import tables


@dataclass(frozen=True)
class CountCheck(SeatCheck):
    players: int


@dataclass(frozen=True)
class Recheck:
    seats: list[CountCheck]
    pillars: list[VariantCheck]

    @property
    def outcome(self) -> VerdictChange:
        seats, pillars = (c.outcome for c in self.seats), (c.outcome for c in self.pillars)
        return overall_change((*seats, *pillars))


def recheck(start: Scenario, number: int, winner: Policy, run: Run) -> Recheck:
    """Play the run's own scenarios again with reply `number` in every seat."""
    counts = tuple(sorted({table.players for table in run.manifest.planned.values()}))
    both = (tables.START, number)
    tuned = tables.table_of_reply(start, number, winner)
    run.require(run.manifest.planned, run.manifest.games)
    run.follow_up(tables.recheck_scenarios(tuned, number, counts), run.manifest.batch)
    seats = []
    for players in counts:
        cases = [run.evidence.case(tables.own_rules_name(start, n, players)) for n in both]
        before, after = (case.summary.seats(len(both) * len(counts)) for case in cases)
        seats.append(CountCheck(before, after, players))
    pairs = (pairs_of(_pillar_groups(n, counts), run.evidence) for n in both)
    return Recheck(seats, list(map(VariantCheck, *pairs)))


def _pillar_groups(number: int, counts: Sequence[int]) -> list[Group]:
    return [
        Group(
            label=f"{players} players, support_rule={rule.word}",
            variants=tuple(
                Variant(
                    label=f"upper_supports={count}",
                    scenario=tables.recheck_name(number, players, rule, count),
                )
                for count in tables.SUPPORTS
            ),
        )
        for players in counts
        for rule in SupportRule
    ]
