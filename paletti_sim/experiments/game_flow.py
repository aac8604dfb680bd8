"""How games go: their endings, length and height, and the fight for the marker."""

from dataclasses import dataclass

from paletti_sim.design.plan import Question
from paletti_sim.experiments.plan import Result, cases_of
from paletti_sim.runner.run import Run
from paletti_sim.stats.evidence import Case


@dataclass(frozen=True)
class GameFlow(Result):
    cases: list[Case]

    @property
    def lead(self) -> Case:
        """The case that speaks for the rest: the first of those with most players."""
        return max(self.cases, key=lambda case: case.scenario.players)

    @property
    def least_won(self) -> Case:
        return max(self.cases, key=lambda case: case.summary.tallies["no_winner"].ratio)


def measure_game_flow(question: Question, run: Run) -> GameFlow:
    return GameFlow(cases_of(question, run.evidence))
