"""Each seat's share along a ladder of play, from careless players to learned ones."""

from dataclasses import dataclass
from itertools import combinations

from paletti_sim.experiments.plan import Question, Result
from paletti_sim.experiments.verdict_change import SeatCheck, VerdictChange, overall_change
from paletti_sim.runner.run import Run
from paletti_sim.scenario.learned import LEARNED, all_seated, shipped_policy
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scorecard.tables import CAREFUL, CARELESS
from paletti_sim.stats.evidence import Case

RUSTY = "learned-with-whim"
SCRIPTS = (CARELESS, CAREFUL, "tuned")
RUNGS = (*SCRIPTS, RUSTY, *SHIPPED)


@dataclass(frozen=True)
class Ladder:
    """One table, by rung. An unfinished folder may lack some."""

    label: str
    rungs: dict[str, Case]

    @property
    def players(self) -> int:
        return next(iter(self.rungs.values())).scenario.players

    @property
    def trainings(self) -> list[Case]:
        """The learned rungs, or none unless all three are there."""
        return [self.rungs[name] for name in SHIPPED] if self.rungs.keys() >= {*SHIPPED} else []

    @property
    def outcome(self) -> VerdictChange:
        """What becomes of the verdict on the seats, from any rung to any other."""
        splits = (case.seats for case in self.rungs.values())
        changes = [SeatCheck(*pair).outcome for pair in combinations(splits, 2)]
        return overall_change(changes + [VerdictChange.UNDECIDED] * (len(self.rungs) < len(RUNGS)))

    def spread(self, seat: int) -> tuple[float, float] | None:
        """Give the least and the most that a seat, from 1, wins over the three trainings."""
        shares = [c.seats.shares[seat - 1].value for c in self.trainings if c.seats.shares]
        return (min(shares), max(shares)) if len(shares) == len(SHIPPED) else None


@dataclass(frozen=True)
class LadderResult(Result):
    ladders: list[Ladder]

    @property
    def outcome(self) -> VerdictChange:
        return overall_change(ladder.outcome for ladder in self.ladders)


def rung_tables(base: Scenario) -> dict[str, Scenario]:
    """Give every seat of a table each rung's policy. All keep their hands."""
    policies = {name: base.policies[name] for name in SCRIPTS}
    policies[RUSTY] = shipped_policy(LEARNED).model_copy(update={"whim": 1.0})
    policies |= {name: shipped_policy(name) for name in SHIPPED}
    return {name: all_seated(base, name, policy) for name, policy in policies.items()}


def climb_ladder(question: Question, run: Run) -> LadderResult:
    ladders = [
        Ladder(
            group.label, {v.label: run.evidence.case(v.scenario, v.label) for v in group.variants}
        )
        for group in question.groups
    ]
    return LadderResult(ladders)
