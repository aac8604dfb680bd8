"""The answer to a check, and what scorecards add to the answer of any other question."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

from paletti_sim.questions.finding import Document, Statement
from paletti_sim.report.advice import Advice
from paletti_sim.report.content import Answer, Chart, Context
from paletti_sim.report.rulebook import rulebook_sentences
from paletti_sim.report.sections.scorecard.cards import (
    advice_of,
    further_facts,
    say,
    scope_of,
)
from paletti_sim.report.sections.scorecard.exhibits import (
    digest_table,
    ranking_chart,
    ranking_table,
    scorecard_chart,
    scorecard_table,
)
from paletti_sim.report.sections.scorecard.fields import scorecard_fields
from paletti_sim.report.wording import quoted
from paletti_sim.scorecard.card import Scorecard, ranked
from paletti_sim.scorecard.tables import PRINTED
from paletti_sim.searches.check.trimming import Checked


def check_section(result: Checked, context: Context) -> Answer:
    best, *others = cards = ranked(context.cards)
    baseline = context.question.groups[0].variants[0].label
    against = [Statement("check.against", label=quoted(baseline))] * (baseline != PRINTED)
    title = Statement("check.chart" if best.is_change else "check.chart_printed")
    answer = Answer(
        verdict=str(best.advice or "Overview").capitalize(),
        headline=say(*scope_of(best), *against),
        advice=_advice(best, result),
        reason=say(*further_facts(best)),
        paragraphs=(
            say(Statement("check.method"), *[Statement("check.method_worlds")] * bool(best.worlds)),
        ),
        charts=(scorecard_chart(best, title),) if best.cells else (),
        tables=(digest_table(best), scorecard_table(best, title, "cells", leads=False)),
    )
    if not others:
        return answer
    is_worth_it = best.verdict and best.verdict.worth_printing
    name = "best" if is_worth_it else "none" if all(card.verdict for card in cards) else "none_yet"
    first = Statement(f"check.{name}", count=len(cards), best=quoted(best.label))
    advised = [(card, _advice(card, result)) for card in cards]
    return replace(
        answer,
        advice=replace(answer.advice, text=f"{say(first)} {answer.advice.text}"),
        paragraphs=(*starmap(_variant, advised[1:]), *answer.paragraphs),
        charts=(ranking_chart(cards), *_charts(cards)),
        tables=(ranking_table(advised),),
    )


def _advice(card: Scorecard, result: Checked) -> Advice:
    advice = advice_of(card)
    if not ((burden := result.burdens.get(card.label)) and card.worlds):
        return advice
    rule, count = " ".join(rulebook_sentences(*burden.pairs)), card.worlds.count
    text = say(Statement("check.advice.trim", rule=quoted(rule.removesuffix("."))))
    why = Statement("check.trimmed", worlds=round(burden.better_in * count), count=count)
    return replace(advice, text=text.removesuffix("."), why=f"{say(why)} {advice.why}")


def check_fields(result: Checked, context: Context) -> Document:
    cards = ranked(context.cards)
    burdens = {label: each.key for label, each in result.burdens.items()}
    fields = [
        scorecard_fields(card) | {"better_without": burdens.get(card.label)} for card in cards
    ]
    places = enumerate(zip(cards, fields, strict=True), 1)
    rulebooks = [{"rulebook": card.label, "place": place, **own} for place, (card, own) in places]
    return fields[0] | {"rulebooks": rulebooks}


def with_advice(answer: Answer, cards: Sequence[Scorecard]) -> Answer:
    """Give a comparison the card of its best variant, and each variant its advice and picture."""
    cards = ranked(cards)
    variants = (_variant(card, advice_of(card)) for card in cards)
    sentences = [*variants, say(Statement("check.apart"))] if cards[1:] else []
    return replace(
        answer,
        advice=advice_of(cards[0]),
        opening="",
        paragraphs=(*sentences, *answer.paragraphs),
        charts=(*answer.charts, *_charts(cards)),
    )


def _variant(card: Scorecard, advice: Advice) -> str:
    named = Statement("check.variant", label=quoted(card.label), advice=f"{advice.text}.")
    return " ".join(filter(None, (say(named), advice.why, advice.trust.reason)))


def _charts(cards: Sequence[Scorecard]) -> list[Chart]:
    return [
        scorecard_chart(
            card, Statement("check.chart_of", label=quoted(card.label)), f"scorecard-{n}"
        )
        for n, card in enumerate(cards, 1)
        if card.cells
    ]
