"""What strong players know: how much each training loses when it has to do without something."""

from dataclasses import dataclass
from functools import partial

from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.run import Run
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Denial
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.stats.joint import JointShares, Player

MOST_TIPS = 5
PILLARS = (Denial.THICK_PILLAR, Denial.HEXAGONAL_PILLAR, Denial.THIN_PILLAR)
HABITS = tuple(each for each in Denial if each and each not in PILLARS)


@dataclass(frozen=True)
class Worth:
    """The share of decided games that is lost, on average and by each training."""

    loss: Estimate | None
    losses: list[Estimate | None]

    @property
    def is_agreed(self) -> bool:
        """Whether the loss is clear on average, and every training has one."""
        is_clear = self.loss is not None and self.loss.low > 0
        return is_clear and all(each and each.value > 0 for each in self.losses)


@dataclass(frozen=True)
class Worths:
    label: str
    scenario: Scenario
    of: dict[Denial, Worth]


@dataclass(frozen=True)
class TipsResult(Result):
    tables: list[Worths]

    @property
    def tips(self) -> dict[Denial, list[Worths]]:
        """The habits that pay and their tables, each from the one where most is lost."""
        found = {
            habit: sorted(paying, key=partial(_size, habit), reverse=True)
            for habit in HABITS
            if (paying := [t for t in self.tables if habit in t.of and t.of[habit].is_agreed])
        }
        order = sorted(found, key=lambda habit: -sum(_size(habit, t) for t in found[habit]))
        return {habit: found[habit] for habit in order[:MOST_TIPS]}


def measure_worths(question: Question, run: Run) -> TipsResult:
    claims = len(question.groups) * len((*HABITS, *PILLARS))
    return TipsResult([_worths(group, run, claims) for group in question.groups])


def _worths(group: Group, run: Run, claims: int) -> Worths:
    players: dict[Denial, list[Player]] = {}
    for variant in group.variants:
        scenario = run.evidence.scenarios[variant.scenario]
        denial = scenario.policies[scenario.seats[0].policy].without
        players.setdefault(denial, []).append(Player(variant.scenario))

    def loss(share: Estimate | None) -> Estimate | None:
        # Among equals who take every seat in turn, the whole self wins exactly a fair share.
        fair = 1 / scenario.players
        return share and Estimate(fair - share.value, fair - share.high, fair - share.low)

    worths = {}
    for denial, own in players.items():
        if len(own) == len(SHIPPED):
            joint = JointShares(run.stored, own)
            mean = joint.weighted(((each, 1 / len(own)) for each in own), claims)
            worths[denial] = Worth(
                loss(mean), [loss(joint.share(e, claims * len(own))) for e in own]
            )
    return Worths(group.label, scenario, worths)


def _size(habit: Denial, table: Worths) -> float:
    """The loss in fair shares, which sets tables of any size side by side."""
    loss = table.of[habit].loss
    return loss.value * table.scenario.players if loss else 0.0
