"""The findings of a training that stored none, as its checkpoints show them."""

from paletti_sim.questions.new_player import Duel
from paletti_sim.runner.run import Run
from paletti_sim.searches.training.search import AFTER, BEFORE, TrainingFindings


def earlier_training(run: Run) -> TrainingFindings:
    ledger, curve = run.stored.ledger, {}
    for name in ledger.names():
        folder, _, games = name.partition("/")
        if folder == "training" and games.isdecimal() and (checkpoint := ledger.read(name)):
            curve[int(games)] = checkpoint.get("share")
    return TrainingFindings(curve=dict(sorted(curve.items())), trial=Duel(BEFORE, AFTER))
