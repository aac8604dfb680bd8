"""From stored games to findings: the answer to every question of the folder's plan."""

from dataclasses import replace

from paletti_sim.experiments.basis import basis, scope
from paletti_sim.experiments.compare import answer_comparison
from paletti_sim.experiments.content import Answer, Findings
from paletti_sim.experiments.course import answer_course
from paletti_sim.experiments.evidence import Answerer, Evidence
from paletti_sim.experiments.fitting import answers as fitting
from paletti_sim.experiments.fixes import answers as fixes
from paletti_sim.experiments.notice import notice
from paletti_sim.experiments.plans import Kind, agenda_of
from paletti_sim.experiments.players import answer_players
from paletti_sim.experiments.seats import answer_seats
from paletti_sim.experiments.sensitivity import answers as sensitivity
from paletti_sim.experiments.shortfall import shortfall
from paletti_sim.experiments.strategy import answers as strategy
from paletti_sim.experiments.tuning import answers as tuning
from paletti_sim.store.results import Results

_ANSWERS: dict[Kind, Answerer] = {
    "seats": answer_seats,
    "players": answer_players,
    "compare": answer_comparison,
    "course": answer_course,
    **strategy.ANSWERS,
    **tuning.ANSWERS,
    **sensitivity.ANSWERS,
    **fitting.ANSWERS,
    **fixes.ANSWERS,
}


def find(results: Results) -> Findings:
    evidence = Evidence(results)
    agenda = agenda_of(results)
    answers = tuple(
        _numbered(_ANSWERS[question.kind](question, evidence), number)
        for number, question in enumerate(agenda.questions, 1)
    )
    answers = sensitivity.with_robustness(agenda.questions, answers, evidence)
    is_finished = all(each.is_finished(results) for each in (tuning, sensitivity, fitting, fixes))
    lacking = shortfall(evidence, has_stages_left=not is_finished)
    caveat = notice(results.manifest.scenarios.values())
    return Findings(agenda.title, scope(evidence), caveat, answers, basis(evidence), lacking)


def _numbered(answer: Answer, number: int) -> Answer:
    """Two questions of one kind must not name their files alike."""
    return replace(
        answer,
        charts=tuple(replace(chart, slug=f"{number}-{chart.slug}") for chart in answer.charts),
        tables=tuple(replace(table, slug=f"{number}-{table.slug}") for table in answer.tables),
    )
