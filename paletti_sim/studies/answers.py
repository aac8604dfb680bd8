"""Putting every question of a plan to a run. Playing, resuming and reading back all come here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add
from typing import Any

from paletti_sim.experiments.learned_variants import TWINS
from paletti_sim.experiments.plan import Question, Result
from paletti_sim.report.advice import Confidence
from paletti_sim.report.content import Answer, Context, Findings, Shortfall
from paletti_sim.report.rewording import reworded
from paletti_sim.report.sections.notice import caveat, folder_notice
from paletti_sim.report.sections.setup import scope, setup_section
from paletti_sim.report.sections.shortfall import shortfall, unfinished_section, without_advice
from paletti_sim.report.titles import TOPICS
from paletti_sim.report.wording import games_behind
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.plain_words import phrases_in
from paletti_sim.studies.agenda import askable, variant_labels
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
    def labels(self) -> list[str]:
        """Every label that its section may use."""
        lines = getattr(getattr(self.result, "sweep", None), "lines", ())
        groups = self.question.groups
        return [*(g.label for g in groups), *(v.label for g in groups for v in g.variants), *lines]

    @property
    def is_finished(self) -> bool:
        return self.result is not None and self.result.is_finished


class Answers:
    """The results of a run's questions, from which its pages, tables and JSON are all made."""

    def __init__(self, run: Run, *, only_staged: bool = False) -> None:
        """With `only_staged`, answer no more than it takes to tell whether the run is finished."""
        self.run = run
        self.title, questions = askable(run.stored)
        self._results: list[tuple[object, Result | None]] = []
        self.by_place = {
            place: self._answer(question)
            for place, question in questions.items()
            if KINDS[question.kind].has_stages or not only_staged
        }

    def __iter__(self) -> Iterator[Answered]:
        return iter(self.by_place.values())

    @cached_property
    def shortfall(self) -> Shortfall | None:
        return shortfall(self.run.evidence, has_stages_left=not all(a.is_finished for a in self))

    @cached_property
    def findings(self) -> Findings:
        """Everything that a page or a terminal shows."""
        told = {place: _section(each) for place, each in self.by_place.items()}
        evidence, manifest = self.run.evidence, self.run.manifest
        phrases, spelt_out = phrases_in(label for each in self for label in each.labels)
        answers = tuple(
            _placed(reworded(self._tried(place, told), phrases), number, each.question.title)
            for number, (place, each) in enumerate(self.by_place.items(), 1)
        )
        return Findings(
            title=self.title,
            scope=scope(evidence),
            caveat=caveat(manifest.scenarios.values()),
            notice=folder_notice(manifest),
            short_labels=" ".join(spelt_out),
            answers=answers,
            setup=setup_section(evidence, variant_labels(self.run.stored)),
            shortfall=self.shortfall,
        )

    def _tried(self, place: int, told: dict[int, Answer]) -> Answer:
        """Weigh an answer by all that the others say of it."""
        answer, advice = told[place], told[place].advice
        others = [each.robustness_of_others.get(place) for each in told.values()]
        said = list(filter(None, (answer.robustness, *others)))
        for other, each in self.by_place.items():
            # Fresh games that confirm a fix have the last word on the variants that they compare.
            fix = told[other].advice
            is_confirmed = each.question.kind == "fix" and fix.about
            is_compared = fix.about <= set(self.by_place[place].question.scenario_names)
            if is_confirmed and is_compared and self.by_place[place].question.kind == "compare":
                advice = fix
        trials = advice.own_trials((*answer.trials, *(t for each in said for t in each.trials)))
        tried = replace(
            answer,
            advice=replace(advice, trust=advice.tried(trials)),
            trials=tuple(t for t in trials if t.confidence is not Confidence.FIRM),
            robustness=reduce(add, said) if said else None,
        )
        return without_advice(tried) if self._rests_on_early_nets(place) else tried

    def _rests_on_early_nets(self, place: int) -> bool:
        manifest, question = self.run.manifest, self.by_place[place].question
        if not manifest.has_early_nets:
            return False
        # A recipe's players, and later stages, may have had a say in any answer.
        is_retried = bool(question.details.get(TWINS) or manifest.recipe)
        names = (*question.scenario_names, *manifest.follow_ups)
        return is_retried or any(manifest.scenarios[name].nets for name in names)

    def _answer(self, question: Question) -> Answered:
        kind, stored = KINDS[question.kind], self.run.stored
        games = games_behind([self.run.evidence.games(name) for name in question.scenario_names])
        context = Context(games, stored.manifest.command, stored.manifest.games)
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
        return unfinished_section()
    return answered.kind.section(answered.result, answered.context)


def _placed(answer: Answer, number: int, title: str) -> Answer:
    """Give an answer its place on the page, so that two of one kind name their files apart."""
    return replace(
        answer,
        question=title,
        topic=TOPICS.get(title, title),
        charts=tuple(replace(chart, slug=f"{number}-{chart.slug}") for chart in answer.charts),
        tables=tuple(replace(table, slug=f"{number}-{table.slug}") for table in answer.tables),
    )
