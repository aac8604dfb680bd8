"""What every experiment returns."""

from paletti_sim.design.plan import Question
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.stats.evidence import Case, Evidence


class Result:
    """What an experiment returns. One with later stages says whether they are all played."""

    @property
    def cards(self) -> list[Scorecard]:
        """Its scorecards, if they are of tables that it chose itself."""
        return []

    @property
    def is_finished(self) -> bool:
        return True


def cases_of(question: Question, evidence: Evidence) -> list[Case]:
    """Give the figures of each of a question's variants, under its full label."""
    return [evidence.case(variant.scenario, variant.label) for variant in question.cases]
