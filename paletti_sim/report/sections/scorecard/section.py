"""The answer to a check, and what scorecards add to the answer of any other question."""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import Document
from paletti_sim.report.content import Answer, Context
from paletti_sim.report.sections.scorecard.cards import advice_of, fairness, told
from paletti_sim.report.sections.scorecard.cells import scorecard_fields
from paletti_sim.report.sections.scorecard.exhibits import scorecard_chart, scorecard_table
from paletti_sim.report.wording import listed, quoted
from paletti_sim.scorecard.advice import Scorecard

_MOST_TOLD = 4
_SAME = "It makes no difference that matters: every pair of games has the same turns and winner."
_METHOD = (
    "Each goal is judged at each table, in careful play (a script) and in strong play (three nets "
    "that learned by practice, taken together). A change mends a missed cell that becomes met or "
    "clearly better. It harms one that ends up missed, and was met or is clearly worse."
)


def check_section(_result: object, context: Context) -> Answer:
    (card,) = context.cards
    title = "The scorecard of " + ("this rulebook" if card.is_change else "the printed game")
    missed = [*dict.fromkeys(quoted(cell.goal.name) for cell in card.with_status(Status.MISSED))]
    # The card of a change tells only of what it moves.
    left = f" This rulebook misses {listed(missed)}." if missed and card.is_change else ""
    return Answer(
        verdict=str(card.advice or "Overview").capitalize(),
        headline=(fairness(card) or "Seat order was not judged.") + left,
        reason=told(card, has_card=True),
        paragraphs=(_METHOD,),
        charts=(scorecard_chart(card, title),) if card.cells else (),
        tables=(scorecard_table(card, "Scorecard", "cells", leads=True),),
    )


def check_fields(_result: object, context: Context) -> Document:
    return scorecard_fields(context.cards[0])


def with_advice(answer: Answer, cards: Sequence[Scorecard], *, is_check: bool) -> Answer:
    """Give an answer its card, and each of its variants a sentence and perhaps a picture."""
    changes = [card for card in cards if card.is_change and not is_check]
    whole = list(enumerate((card for card in changes if card.is_whole and card.cells), 1))
    charts = (
        scorecard_chart(card, f"The scorecard of {quoted(card.label)}", f"scorecard-{number}")
        for number, card in whole
    )
    sentences = [told(card, has_card=len(changes) == 1 and not card.is_whole) for card in changes]
    if len(changes) > 1:
        sentences.append("Each was tried alone: check them together before you print two.")
    is_same = bool(cards) and all(card.is_same_game and not card.is_unfired for card in cards)
    is_short = len(changes) <= _MOST_TOLD
    return replace(
        answer,
        advice=advice_of(cards),
        opening="",
        headline=_SAME if is_same else answer.headline,
        reason=" ".join([*sentences * is_short, answer.reason]).strip(),
        paragraphs=(*sentences * (not is_short), *answer.paragraphs),
        charts=(*charts, *answer.charts),
    )
