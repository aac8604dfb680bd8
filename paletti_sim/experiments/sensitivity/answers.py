"""The answer to a question of sensitivity, and what it adds to the others."""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.experiments.content import Answer
from paletti_sim.experiments.evidence import Answerer, Evidence
from paletti_sim.experiments.plans import Kind, Question
from paletti_sim.experiments.sensitivity.charts import charts_of
from paletti_sim.experiments.sensitivity.method import paragraphs
from paletti_sim.experiments.sensitivity.outcomes import analysis_in
from paletti_sim.experiments.sensitivity.sentences import (
    headline,
    robustness_of,
    tag_of,
)
from paletti_sim.experiments.sensitivity.tables import tables_of
from paletti_sim.store.results import Results


def answer_sensitivity(question: Question, evidence: Evidence) -> Answer:
    analysis = analysis_in(evidence.results)
    if analysis is None:
        raise ValueError("The folder's plan has no question of sensitivity.")
    return Answer(
        question=question.title,
        tag=tag_of(analysis.judged),
        headline=headline(analysis),
        paragraphs=paragraphs(analysis),
        charts=charts_of(analysis),
        tables=tables_of(analysis),
    )


ANSWERS: dict[Kind, Answerer] = {"sensitivity": answer_sensitivity}


def is_finished(results: Results) -> bool:
    analysis = analysis_in(results)
    return analysis is None or analysis.is_finished


def with_robustness(
    questions: Sequence[Question], answers: Sequence[Answer], evidence: Evidence
) -> tuple[Answer, ...]:
    analysis = analysis_in(evidence.results)
    if analysis is None:
        return tuple(answers)
    found = (robustness_of(analysis, number) for number in range(len(analysis.record.questions)))
    return tuple(
        answer if question.kind == "sensitivity" else replace(answer, robustness=next(found))
        for question, answer in zip(questions, answers, strict=True)
    )
