"""The answer to a check, and what scorecards add to the answer of any other question."""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.questions.finding import Document, Statement
from paletti_sim.report.content import Answer, Chart, Context
from paletti_sim.report.sections.scorecard.cards import (
    advice_of,
    further_facts,
    say,
    scope_of,
    what_to_do,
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


def check_section(_result: object, context: Context) -> Answer:
    best, *others = cards = ranked(context.cards)
    title = Statement("check.chart" if best.is_change else "check.chart_printed")
    answer = Answer(
        verdict=str(best.advice or "Overview").capitalize(),
        headline=say(*scope_of(best)),
        advice=advice_of(best),
        reason=say(*further_facts(best)),
        paragraphs=(
            say(Statement("check.method"), *[Statement("check.method_worlds")] * bool(best.worlds)),
        ),
        charts=(scorecard_chart(best, title),) if best.cells else (),
        tables=(digest_table(best), scorecard_table(best, title, "cells", leads=False)),
    )
    if not others:
        return answer
    first = Statement("check.best", count=len(cards), best=quoted(best.label))
    return replace(
        answer,
        advice=replace(answer.advice, text=f"{say(first)} {answer.advice.text}"),
        paragraphs=(*map(_variant, others), *answer.paragraphs),
        charts=(ranking_chart(cards, context.games), *_charts(cards)),
        tables=(ranking_table(cards),),
    )


def check_fields(_result: object, context: Context) -> Document:
    cards = ranked(context.cards)
    rulebooks = [
        {"rulebook": card.label, "place": place, **scorecard_fields(card)}
        for place, card in enumerate(cards, 1)
    ]
    return scorecard_fields(cards[0]) | {"rulebooks": rulebooks}


def with_advice(answer: Answer, cards: Sequence[Scorecard]) -> Answer:
    """Give a comparison the card of its best variant, and each variant its advice and picture."""
    cards = ranked(cards)
    sentences = [*map(_variant, cards), say(Statement("check.apart"))] if cards[1:] else []
    return replace(
        answer,
        advice=advice_of(cards[0]),
        opening="",
        paragraphs=(*sentences, *answer.paragraphs),
        charts=(*answer.charts, *_charts(cards)),
    )


def _variant(card: Scorecard) -> str:
    named = Statement("check.variant", label=quoted(card.label), advice=say(what_to_do(card)))
    advice = advice_of(card)
    return " ".join(filter(None, (say(named), advice.why, advice.trust.reason)))


def _charts(cards: Sequence[Scorecard]) -> list[Chart]:
    return [
        scorecard_chart(
            card, Statement("check.chart_of", label=quoted(card.label)), f"scorecard-{n}"
        )
        for n, card in enumerate(cards, 1)
        if card.cells
    ]
