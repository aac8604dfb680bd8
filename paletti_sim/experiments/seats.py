"""How the wins are shared out: among the seats, and among the players of a mixed table."""

from dataclasses import dataclass

from paletti_sim.experiments.plan import Question, Result, cases_of
from paletti_sim.experiments.sweeps import Sweep, find_sweep
from paletti_sim.runner.run import Run
from paletti_sim.stats.evidence import Case, Evidence
from paletti_sim.stats.findings import Fairness, overall_fairness
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split, share_roles


@dataclass(frozen=True)
class Causes:
    """Each seat's distance from a fair share, as two parts that add up to it."""

    dealt: Split  # the shares with colours dealt at random
    order: tuple[Estimate, ...]
    draft: tuple[Estimate | None, ...]


@dataclass(frozen=True)
class SeatsResult(Result):
    """The seats of each case. `causes` has those that were also played without the draft."""

    cases: list[Case]
    causes: dict[Case, Causes]
    sweep: Sweep | None
    worst: Case
    roles: dict[str, Split]  # how other things than wins fall to its seats

    @property
    def verdict(self) -> Fairness:
        return overall_fairness(case.seats.verdict for case in self.cases)


@dataclass(frozen=True)
class PlayersResult(Result):
    cases: list[Case]

    @property
    def verdict(self) -> Fairness:
        return overall_fairness(case.players.verdict for case in self.cases)


def measure_seats(question: Question, run: Run) -> SeatsResult:
    """Ask whether seat order is fair, and how a gap divides between turn order and the draft."""
    cases, causes = cases_of(question, run.evidence), {}
    for case, variant in zip(cases, question.cases, strict=True):
        if variant.without_draft and (found := _causes(case, variant.without_draft, run.evidence)):
            causes[case] = found
    worst = max(cases, key=lambda case: case.seats.severity)
    roles = share_roles(run.stored, worst.name, worst.tables)
    return SeatsResult(cases, causes, find_sweep(cases), worst, roles)


def measure_players(question: Question, run: Run) -> PlayersResult:
    """Ask which of some unlike players wins."""
    return PlayersResult(cases_of(question, run.evidence))


def _causes(case: Case, without_draft: str, evidence: Evidence) -> Causes | None:
    dealt = evidence.case(without_draft).seats
    if dealt.shares is None:
        return None
    fair, seats = dealt.fair_share, range(1, len(dealt.counts) + 1)
    order = (Estimate(s.value - fair, s.low - fair, s.high - fair) for s in dealt.shares)
    dealing = evidence.comparison(case.name, without_draft).differences(
        (f"seat_{seat}_wins" for seat in seats), evidence.tables
    )
    return Causes(dealt, tuple(order), tuple(each.change and -each.change for each in dealing))
