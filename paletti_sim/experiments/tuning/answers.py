"""The kinds of question that this package answers."""

from paletti_sim.experiments.evidence import Answerer
from paletti_sim.experiments.plans import Kind, agenda_of
from paletti_sim.experiments.tuning.gains import answer_tuning
from paletti_sim.experiments.tuning.recheck import answer_recheck
from paletti_sim.experiments.tuning.record import Record
from paletti_sim.store.results import Results

ANSWERS: dict[Kind, Answerer] = {"tuning": answer_tuning, "recheck": answer_recheck}


def is_finished(results: Results) -> bool:
    questions = (each for each in agenda_of(results).questions if each.kind == "tuning")
    return all(Record(question, results).is_finished for question in questions)
