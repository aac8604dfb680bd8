"""The kinds of question that this package answers."""

from collections.abc import Sequence

from paletti_sim.experiments.content import Answer
from paletti_sim.experiments.evidence import Answerer, Evidence
from paletti_sim.experiments.plans import Kind, Question
from paletti_sim.store.results import Results

ANSWERS: dict[Kind, Answerer] = {}


def is_finished(results: Results) -> bool:
    return True


def with_robustness(
    questions: Sequence[Question], answers: Sequence[Answer], evidence: Evidence
) -> tuple[Answer, ...]:
    return tuple(answers)
