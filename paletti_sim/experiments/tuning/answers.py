"""The kinds of question that this package answers."""

from paletti_sim.experiments.evidence import Answerer
from paletti_sim.experiments.plans import Kind

ANSWERS: dict[Kind, Answerer] = {}
