"""The kinds of question that this package answers."""

from collections.abc import Callable
from functools import partial

from paletti_sim.experiments.content import Answer, Tag
from paletti_sim.experiments.evidence import Answerer, Evidence
from paletti_sim.experiments.fitting.parameters import answer_calibration
from paletti_sim.experiments.fitting.prediction import answer_prediction
from paletti_sim.experiments.fitting.record import Fit, read_fit
from paletti_sim.experiments.plans import Kind, Question, agenda_of
from paletti_sim.store.results import Results


def _once_fitted(
    answer: Callable[[str, Fit], Answer], question: Question, evidence: Evidence
) -> Answer:
    if fit := read_fit(evidence.results):
        return answer(question.title, fit)
    headline = f"The fit is unfinished. To go on, run: {evidence.results.command_to_finish}"
    return Answer(question.title, Tag("Unfinished", "open"), headline, (), (), ())


ANSWERS: dict[Kind, Answerer] = {
    "calibration": partial(_once_fitted, answer_calibration),
    "prediction": partial(_once_fitted, answer_prediction),
}


def is_finished(results: Results) -> bool:
    if not any(question.kind in ANSWERS for question in agenda_of(results).questions):
        return True
    fit = read_fit(results)
    return fit is not None and fit.is_played
