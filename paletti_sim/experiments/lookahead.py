"""How far looking ahead beats the tactician, and how that grows with the budget of playouts."""

from dataclasses import dataclass

from paletti_sim.design.plan import Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import player_wins, seat_margin
from paletti_sim.experiments.lone_player import LonePlayer
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.run import Run
from paletti_sim.stats.findings import Strength
from paletti_sim.stats.joint import JointShares, Player


@dataclass(frozen=True)
class Contender(LonePlayer):
    """A lone player at a table of another policy. A script has no playouts."""

    policy: str
    table: str
    playouts: int


@dataclass(frozen=True)
class LookaheadResult(Result):
    label: str
    players: int
    margin: float
    strengths: list[Contender]
    growth: Estimate | None  # of the share, from the smallest budget to the largest

    @property
    def curve(self) -> list[Contender]:
        return [each for each in self.strengths if each.playouts]

    @property
    def verdict(self) -> Strength:
        """Stronger if any budget wins more than a fair share, and weaker if all win less."""
        shares, fair = [each.share for each in self.curve], 1 / self.players
        if any(share and share.low > fair for share in shares):
            return Strength.STRONGER
        is_weaker = shares and all(share and share.high < fair for share in shares)
        return Strength.WEAKER if is_weaker else Strength.UNDECIDED


def measure_lookahead(question: Question, run: Run) -> LookaheadResult:
    strengths = []
    for case in map(run.evidence.case, question.scenario_names):
        share = case.summary.estimate(player_wins(1, 0).key, len(question.cases))
        odd, *_, other = case.scenario.seats
        strengths.append(Contender(case, share, odd.policy, other.policy, case.scenario.playouts))
    curve = [Player(each.case.name) for each in strengths if each.playouts]
    growth = None
    if len(curve) > 1:
        growth = JointShares(run.stored, (curve[-1], curve[0])).lead(curve[-1], curve[0])
    players = strengths[0].case.scenario.players
    margin = seat_margin(players, run.evidence.margin_percent)
    return LookaheadResult(question.groups[0].label, players, margin, strengths, growth)
