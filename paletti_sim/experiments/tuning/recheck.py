"""Whether the seat verdicts and the two-pillar comparison hold at a table of the tuned policy."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from paletti_sim.experiments.comparison import Pair, pairs_of
from paletti_sim.experiments.plan import Group, Variant
from paletti_sim.experiments.tuning import tables
from paletti_sim.runner.run import Run
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import SupportRule
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Effect, Fairness


class VerdictChange(StrEnum):
    """What becomes of a verdict, from the answer that prevails to the one that all must give."""

    CHANGES = "changes"
    UNDECIDED = "undecided"
    HOLDS = "holds"


@dataclass(frozen=True)
class SeatCheck:
    """The seats at the starting table and at the tuned one."""

    players: int
    games: int
    start: Split
    tuned: Split

    @property
    def reversal(self) -> int | None:
        """A seat, from 1, that is beyond the margin at one table and across fair at the other."""
        fair, margin = self.start.fair_share, self.start.margin
        is_unfair = Fairness.UNFAIR in (self.start.verdict, self.tuned.verdict)
        if not (is_unfair and self.start.shares and self.tuned.shares):
            return None
        for seat, shares in enumerate(zip(self.start.shares, self.tuned.shares, strict=True), 1):
            for ahead, behind in (shares, shares[::-1]):
                lead, lag = ahead.low - fair, fair - behind.high
                if lead > 0 and lag > 0 and max(lead, lag) > margin:
                    return seat
        return None

    @property
    def outcome(self) -> VerdictChange:
        return change_of_verdict(self.start.verdict, self.tuned.verdict, bool(self.reversal))


@dataclass(frozen=True)
class PillarCheck:
    """Two pillars against three, at the starting table and at the tuned one."""

    start: Pair
    tuned: Pair

    @property
    def reversal(self) -> str | None:
        """The key of a metric that matters at one table, and has the other sign at the other."""
        for key in (each.metric.key for each in (*self.start.effects, *self.tuned.effects)):
            one, other = (pair.differences[key].change for pair in (self.start, self.tuned))
            if one and other and (one.high < 0 < other.low or other.high < 0 < one.low):
                return key
        return None

    @property
    def outcome(self) -> VerdictChange:
        return change_of_verdict(self.start.verdict, self.tuned.verdict, bool(self.reversal))


@dataclass(frozen=True)
class Recheck:
    seats: list[SeatCheck]
    pillars: list[PillarCheck]

    @property
    def outcome(self) -> VerdictChange:
        found = {check.outcome for check in self.seats} | {check.outcome for check in self.pillars}
        return next(each for each in VerdictChange if each in found)


def recheck(start: Scenario, number: int, winner: Policy, run: Run) -> Recheck:
    """Play the run's own scenarios again with reply `number` in every seat."""
    counts, both = tables.player_counts(start), (tables.START, number)
    tuned = tables.table_of_reply(start, number, winner)
    run.require(run.manifest.planned, run.manifest.games)
    run.follow_up(tables.recheck_scenarios(tuned, number, counts), run.manifest.batch)
    seats = []
    for players in counts:
        cases = [run.evidence.case(tables.own_rules_name(start, n, players)) for n in both]
        splits = (case.summary.seats(len(both) * len(counts)) for case in cases)
        seats.append(SeatCheck(players, cases[-1].games, *splits))
    pairs = (pairs_of(_pillar_groups(n, counts), run.evidence) for n in both)
    return Recheck(seats, list(map(PillarCheck, *pairs)))


def change_of_verdict(
    start: Fairness | Effect, tuned: Fairness | Effect, is_reversed: bool
) -> VerdictChange:
    """Compare two verdicts. They can have one name for opposite reasons, which is a change too."""
    if is_reversed:
        return VerdictChange.CHANGES
    if {Fairness.UNDECIDED, Effect.UNDECIDED} & {start, tuned}:
        return VerdictChange.UNDECIDED
    return VerdictChange.HOLDS if start == tuned else VerdictChange.CHANGES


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
