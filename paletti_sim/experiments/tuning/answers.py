"""The kinds of question that this package answers."""

from paletti_sim.experiments.content import Shortfall
from paletti_sim.experiments.evidence import Answerer
from paletti_sim.experiments.plans import Kind, agenda_of
from paletti_sim.experiments.tuning.gains import answer_tuning
from paletti_sim.experiments.tuning.recheck import answer_recheck
from paletti_sim.experiments.tuning.record import Record
from paletti_sim.store.results import Results

ANSWERS: dict[Kind, Answerer] = {"tuning": answer_tuning, "recheck": answer_recheck}


def unfinished_search(results: Results) -> Shortfall | None:
    """A tuning can be stopped between two stages, with none of its stored games missing."""
    questions = (each for each in agenda_of(results).questions if each.kind == "tuning")
    if all(Record(question, results).is_finished for question in questions):
        return None
    extent, advice = "Its search has stages left to play.", "To complete it, run:"
    return Shortfall("This report is partial.", extent, (), advice, results.command_to_finish, True)
