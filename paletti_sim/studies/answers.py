"""Putting every question of a plan to a run. Playing, resuming and reading back all come here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add
from typing import Any

from paletti_sim.experiments.plan import Question, Result
from paletti_sim.report.content import Answer, Context, Findings, Robustness, Shortfall
from paletti_sim.report.sections.notice import folder_notice
from paletti_sim.report.sections.setup import scope, setup_section
from paletti_sim.report.sections.shortfall import shortfall, unfinished_section
from paletti_sim.report.wording import games_behind
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.studies.agenda import askable
from paletti_sim.studies.kinds import KINDS, Kind


@dataclass(frozen=True)
class Answered:
    """A question with its result, which is None if the run had none of the stages for it."""

    question: Question
    result: Result | None
    context: Context

    @property
    def kind(self) -> Kind[Any, Any]:
        return KINDS[self.question.kind]

    @property
    def is_finished(self) -> bool:
        return self.result is not None and self.result.is_finished


class Answers:
    """The results of a run's questions, from which its pages, tables and JSON are all made."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.title, questions = askable(run.stored)
        self._results: list[tuple[object, Result | None]] = []
        self.by_place = {place: self._answer(question) for place, question in questions.items()}

    def __iter__(self) -> Iterator[Answered]:
        return iter(self.by_place.values())

    @cached_property
    def shortfall(self) -> Shortfall | None:
        return shortfall(self.run.evidence, has_stages_left=not all(a.is_finished for a in self))

    @cached_property
    def findings(self) -> Findings:
        """Everything that a page or a terminal shows."""
        told = {place: _section(each) for place, each in self.by_place.items()}
        answers = tuple(
            _numbered(answer, number, self.by_place[place].question.title, _trials(place, told))
            for number, (place, answer) in enumerate(told.items(), 1)
        )
        evidence, caveat = self.run.evidence, folder_notice(self.run.manifest)
        return Findings(
            self.title, scope(evidence), caveat, answers, setup_section(evidence), self.shortfall
        )

    def _answer(self, question: Question) -> Answered:
        kind, stored = KINDS[question.kind], self.run.stored
        games = games_behind([self.run.evidence.games(name) for name in question.scenario_names])
        context = Context(games, stored.manifest.command, stored.command_to_finish)
        return Answered(question, self._result(kind, kind.spec(question, stored.manifest)), context)

    def _result(self, kind: Kind[Any, Any], spec: object) -> Result | None:
        for asked, known in self._results:
            if asked == (kind.experiment, spec):
                return known
        result: Result | None = None
        with suppress(NotPlayedError):
            result = kind.experiment(spec, self.run)
        self._results.append(((kind.experiment, spec), result))
        return result


def _section(answered: Answered) -> Answer:
    if answered.result is None:
        return unfinished_section(answered.context)
    return answered.kind.section(answered.result, answered.context)


def _trials(place: int, told: dict[int, Answer]) -> Robustness | None:
    """Put together all that the answer itself and the others say of its robustness."""
    said = [
        told[place].robustness,
        *(each.robustness_of_others.get(place) for each in told.values()),
    ]
    found = [each for each in said if each]
    return reduce(add, found) if found else None


def _numbered(answer: Answer, number: int, title: str, robustness: Robustness | None) -> Answer:
    """Give an answer its place on the page, so that two of one kind name their files apart."""
    return replace(
        answer,
        question=title,
        robustness=robustness,
        charts=tuple(replace(chart, slug=f"{number}-{chart.slug}") for chart in answer.charts),
        tables=tuple(replace(table, slug=f"{number}-{table.slug}") for table in answer.tables),
    )
