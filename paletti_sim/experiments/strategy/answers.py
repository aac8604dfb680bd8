"""The kinds of question that this package answers."""

from paletti_sim.experiments.evidence import Answerer
from paletti_sim.experiments.plans import Kind
from paletti_sim.experiments.strategy.hands import answer_hands
from paletti_sim.experiments.strategy.lookahead import answer_lookahead
from paletti_sim.experiments.strategy.luck import answer_skill
from paletti_sim.experiments.strategy.restricted import answer_restricted, answer_tricks
from paletti_sim.experiments.strategy.tournament import answer_tournament

ANSWERS: dict[Kind, Answerer] = {
    "tournament": answer_tournament,
    "hands": answer_hands,
    "restricted": answer_restricted,
    "tricks": answer_tricks,
    "lookahead": answer_lookahead,
    "skill": answer_skill,
}
