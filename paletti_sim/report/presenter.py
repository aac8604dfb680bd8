"""The one presenter: from any finding to its sentences, charts, tables and JSON."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from paletti_sim.questions.dividers import Failing
from paletti_sim.questions.finding import (
    Document,
    Finding,
    GamesAtTables,
    Quote,
    RuleChanges,
    RulesToCheck,
    Statement,
)
from paletti_sim.report.advice import Advice, Trust
from paletti_sim.report.charting import exhibits
from paletti_sim.report.content import (
    Answer,
    Context,
    Robustness,
)
from paletti_sim.report.measuring import where_it_fails
from paletti_sim.report.naming import Names
from paletti_sim.report.rulebook import rulebook_sentence, rulebook_sentences
from paletti_sim.report.scenario_files import check_options
from paletti_sim.report.templating import Sentences
from paletti_sim.report.wording import games_behind
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.text import command_line
from paletti_sim.scorecard.advice import Confidence
from paletti_sim.scorecard.asked import aims_of
from paletti_sim.scorecard.tables import ADULT, family_handicap_names

_MOST_SETTINGS = 10


def present(finding: Finding, context: Context) -> Answer:
    say = _Voice(context)
    charts, tables = exhibits(finding, say, say.names, context)
    return Answer(
        verdict=str(finding.verdict),
        headline=say(*finding.answer),
        opening="" if finding.grounds else say(finding.answer[0]),
        rest_of_headline=say(*finding.answer[not finding.grounds :]),
        advice=_advice(finding, say, context),
        figure=say(finding.figure) if finding.figure else "",
        highlights=tuple(map(say, finding.highlights)),
        reason=say(*finding.details),
        paragraphs=tuple(map(say, finding.method)),
        charts=charts,
        tables=tables,
        robustness_of_others={
            place: Robustness(verdict, say(*told))
            for place, (verdict, told) in finding.of_others.items()
        },
        spelt_out=tuple(say.names.spelt_out),
    )


def present_fields(finding: Finding, context: Context) -> Document:
    return dict(worded(finding.fields, _Voice(context)))


def worded(value: Any, say: Sentences) -> Any:
    """Copy a document, with a sentence in place of each statement."""
    statements = value if isinstance(value, list) and value else [value]
    if isinstance(statements[0], Statement):
        return say(*statements)
    if isinstance(value, Mapping):
        return {key: worded(each, say) for key, each in value.items()}
    return [worded(each, say) for each in value] if isinstance(value, list) else value


class _Voice(Sentences):
    """Words the facts of one question."""

    def __init__(self, context: Context) -> None:
        super().__init__(self._fact)
        self._context, self._others = context, dict[int, Sentences]()

    @cached_property
    def names(self) -> Names:
        return Names(self._context.question.groups, self._context.manifest.scenarios)

    def _fact(self, fact: object) -> str:
        match fact:
            case str():
                return str(fact)
            case Failing(dividers):
                return self(*where_it_fails(dividers))
            case RuleChanges(pairs):
                return rulebook_sentence(*pairs)
            case GamesAtTables(counts):
                return games_behind(counts, "for each group of players")
            case Quote(question, statement):
                if (key := id(question)) not in self._others:
                    scenarios = self._context.manifest.scenarios
                    self._others[key] = Sentences(Names(question.groups, scenarios))
                return self._others[key](statement)
        return self.names(fact)


def _advice(finding: Finding, say: Sentences, context: Context) -> Advice:
    confidence, why = finding.trust or (Confidence.OPEN, _other_tables(finding.rules, context))
    facts, subject = finding.grounds or ((), None)
    return Advice(
        say(finding.advice),
        Trust(Confidence(confidence), say(why), is_next_step=finding.trust is None),
        subject=rulebook_sentences(*subject.pairs) if subject else (),
        why=say(*facts),
    )


def _other_tables(rules: RulesToCheck | None, context: Context) -> Statement:
    """Say how to judge these rules at the tables that were not played."""
    if rules is None:
        return Statement("trust.no_rule")
    table, baseline = (context.manifest.scenarios[name] for name in rules)
    tried = NO_HANDICAP, family_handicap_names(table.seats, ())[ADULT]
    if any(seat.handicap not in tried and seat.hands != CHILD for seat in table.seats):
        return Statement("trust.handicap")
    settings = check_options(table, baseline.rules)
    if context.manifest.plan.get("has_clauses") or settings is None or settings[_MOST_SETTINGS:]:
        return Statement("trust.file")
    words = [word for setting in settings for word in ("--set", setting)]
    command = command_line(["paletti", "check", *words, *aims_of(context.question).options])
    return Statement("trust.command", command=command)
