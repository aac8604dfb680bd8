"""Putting every question of a plan to a run. Playing, resuming and reading back all come here."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from paletti_sim.design.plan import Question
from paletti_sim.questions.finding import Finding
from paletti_sim.questions.sensitivity import Asserted
from paletti_sim.report.advice import UNFINISHED
from paletti_sim.report.content import Answer, Context, DataTable, Report, Shortfall
from paletti_sim.report.notice import folder_notice
from paletti_sim.report.presenter import present
from paletti_sim.report.rule_firings import rules_notice
from paletti_sim.report.scorecard_table import tidy_table
from paletti_sim.report.setup import scope, setup_section
from paletti_sim.report.shortfall import shortfall, unfinished_section, without_advice
from paletti_sim.report.tidy import estimates_table, worlds_table
from paletti_sim.report.wording import games_behind
from paletti_sim.runner.run import NotPlayedError, PlayingRun, Run
from paletti_sim.scorecard.asked import TABLES, entries_of
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.finding import with_advice
from paletti_sim.searches.check.cards import unsettled
from paletti_sim.searches.training.adapting import adapt
from paletti_sim.studies.agenda import askable, variant_labels
from paletti_sim.studies.kinds import KINDS, Kind, compared_groups


@dataclass(frozen=True)
class Answered:
    """A question with its result, which is None if the run had none of the stages for it."""

    question: Question
    result: Finding | None
    context: Context
    cards: Sequence[Scorecard]

    @property
    def kind(self) -> Kind:
        return KINDS[self.question.kind]

    @property
    def is_finished(self) -> bool:
        return bool(self.result and self.result.is_finished)

    @property
    def is_overview(self) -> bool:
        return bool(self.result and self.result.is_overview)


class Answers:
    """The results of a run's questions, from which its pages, tables and JSON are all made."""

    def __init__(self, run: Run, *, only_staged: bool = False) -> None:
        """With `only_staged`, answer no more than it takes to tell whether the run is finished."""
        self.run = run
        self.title, questions = askable(run.stored)
        self._is_settled = True
        try:
            scenarios = run.manifest.scenarios
            adapt([e for each in questions.values() for e in entries_of(each, scenarios)], run)
            run.settle(self._unsettled)
        except NotPlayedError:
            self._is_settled = False
        self.by_place: dict[int, Answered] = {}
        for place in sorted(questions, key=lambda at: KINDS[questions[at].kind].reads_others):
            if KINDS[questions[place].kind].stages or not only_staged:
                self.by_place[place] = self._answer(questions[place])
        self.by_place = dict(sorted(self.by_place.items()))
        if run.manifest.ceilings:
            with suppress(NotPlayedError):
                run.stop_here()

    def __iter__(self) -> Iterator[Answered]:
        return iter(self.by_place.values())

    @property
    def scorecards(self) -> list[tuple[Question, Scorecard]]:
        """List each once, under the first question that has it."""
        found: dict[object, tuple[Question, Scorecard]] = {}
        for each in self:
            for card in each.cards:
                cells = ((cell.goal, cell.names) for cell in card.cells)
                found.setdefault((card.label, *cells), (each.question, card))
        return list(found.values())

    @cached_property
    def shortfall(self) -> Shortfall | None:
        is_finished = self._is_settled and all(each.is_finished for each in self)
        return shortfall(
            self.run.estimates, compared_groups(self.run.manifest), has_stages_left=not is_finished
        )

    @cached_property
    def findings(self) -> Report:
        """Everything that a page or a terminal shows."""
        told = {place: _section(each) for place, each in self.by_place.items()}
        manifest, estimator = self.run.manifest, self.run.estimates.estimator
        answers = tuple(
            _placed(self._advised(place, told), number, each.question.title)
            for number, (place, each) in enumerate(self.by_place.items(), 1)
        )
        spelt_out = (line for answer in answers for line in answer.spelt_out)
        named = ((card.label or asked.title, card) for asked, card in self.scorecards)
        return Report(
            title=self.title,
            scope=scope(self.run.estimates.estimator),
            notice=f"{rules_notice(estimator)} {folder_notice(manifest)}".strip(),
            short_labels=" ".join(dict.fromkeys(spelt_out)),
            answers=answers,
            setup=setup_section(self.run.estimates.estimator, variant_labels(self.run.stored)),
            shortfall=self.shortfall,
            is_survey=self._is_survey,
            cells=tidy_table(named),
            worlds=worlds_table(manifest.planned.values()),
            estimates=self._estimates,
        )

    def _estimates(self) -> DataTable:
        pairs = [
            (each.question.title, *pair)
            for each in self
            if each.result
            for pair in each.result.pairs
        ]
        return estimates_table((each.question for each in self), pairs, self.run.estimates)

    def _advised(self, place: int, told: dict[int, Answer]) -> Answer:
        """Give an answer what `sensitivity` says of it, and withhold advice that is not sound."""
        each, answer = self.by_place[place], told[place]
        said = (other.robustness_of_others.get(place) for other in told.values())
        answer = replace(answer, robustness=next(filter(None, said), None))
        if not each.is_finished or self.run.stored.is_partial or not self._is_settled:
            answer = replace(answer, advice=UNFINISHED)
        answer = self._with_card(answer)
        return without_advice(answer) if self._rests_on_early_nets(place) else answer

    @cached_property
    def _is_survey(self) -> bool:
        """Whether it has a check among other questions, unless their guesses were asked about."""
        first, *others = self
        return bool(others) and any(e.is_overview for e in self) and not first.kind.reads_others

    def _with_card(self, answer: Answer) -> Answer:
        """A survey has cards only for what gives a figure, and for its own changes of rule."""
        if not self._is_survey:
            return answer
        figure = answer.figure or (answer.advice.why if answer.advice.subject else "")
        return replace(answer, figure=figure, has_card=bool(figure))

    def _rests_on_early_nets(self, place: int) -> bool:
        manifest, question = self.run.manifest, self.by_place[place].question
        if not manifest.has_early_nets:
            return False
        # A recipe's players, and later stages, may have had a say in any answer.
        is_retried = bool(question.details.get("learned") or manifest.recipe)
        names = (*question.scenario_names, *manifest.follow_ups)
        return is_retried or any(manifest.scenarios[name].nets for name in names)

    def _answer(self, question: Question) -> Answered:
        kind = KINDS[question.kind]
        if kind.play and isinstance(self.run, PlayingRun):
            kind.play(kind.spec(question, self.run.manifest), self.run)
        stored = self.run.stored
        games = games_behind(
            [self.run.estimates.estimator.games(name) for name in question.scenario_names]
        )
        cards = self._marked(kind.judge(question, self.run) if kind.judge else ())
        more = [cards] if kind.reads_cards else [self._asserted()] if kind.reads_others else []
        result = None
        with suppress(NotPlayedError):
            result = kind.answer(kind.spec(question, stored.manifest), self.run, *more)
        if result and not kind.reads_cards:
            result = with_advice(result, [card for card in cards if card.is_whole])
            cards += self._marked(result.scorecards)
        return Answered(question, result, Context(question, stored.manifest, games), cards)

    def _marked(self, cards: Iterable[Scorecard]) -> list[Scorecard]:
        return [card if self._is_settled else replace(card, is_played=False) for card in cards]

    def _asserted(self) -> dict[int, Asserted]:
        return {
            at: Asserted(a.question, a.result.claims if a.result else ())
            for at, a in self.by_place.items()
        }

    def _unsettled(self) -> Iterator[Collection[str]]:
        for question in askable(self.run.stored).questions.values():
            if (kind := KINDS[question.kind]).may_stop:
                # Across worlds, only a whole scorecard's cells decide anything.
                is_in_worlds = self.run.stored.scenario(question.scenario_names[0]).worlds
                is_judged = TABLES in question.details or not is_in_worlds
                cards = kind.judge(question, self.run) if kind.judge and is_judged else []
                yield from unsettled(question, cards, keeps_pace=kind.keeps_pace)
                if not kind.reads_cards:
                    yield from kind.answer(question, self.run).unsettled


def _section(answered: Answered) -> Answer:
    if answered.result is None:
        return unfinished_section()
    return present(answered.result, answered.context)


def _placed(answer: Answer, number: int, title: str) -> Answer:
    """Give an answer its place on the page, so that two of one kind name their files apart."""
    return replace(
        answer,
        question=title,
        charts=tuple(replace(chart, slug=f"{number}-{chart.slug}") for chart in answer.charts),
        tables=tuple(replace(table, slug=f"{number}-{table.slug}") for table in answer.tables),
    )
