"""The kinds of question that this package answers."""

from paletti_sim.experiments.evidence import Answerer
from paletti_sim.experiments.plans import Kind
from paletti_sim.store.results import Results

ANSWERS: dict[Kind, Answerer] = {}


def is_finished(results: Results) -> bool:
    return True
