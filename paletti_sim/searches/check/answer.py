"""Does a rulebook make a good game, and should it be printed? Of several, which is the best?"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from paletti_sim.design.plan import Question
from paletti_sim.questions.finding import Finding, Listing, Plot, Point, Quantity, Statement
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scorecard.advice import Recommendation
from paletti_sim.scorecard.asked import baseline_scenarios, rulebooks_of
from paletti_sim.scorecard.card import Scorecard, ranked
from paletti_sim.scorecard.fields import scorecard_fields
from paletti_sim.scorecard.finding import Advised, claims_of, pictures_of
from paletti_sim.scorecard.statements import further_facts, highlights_of, scope_of, trust_of
from paletti_sim.scorecard.tables import PRINTED
from paletti_sim.scorecard.views import cell_listing, digest_listing, games_of, picture_of
from paletti_sim.searches.check.trimming import Burden, burden_of

_MOST_OTHERS = 3
_COLUMNS = ("rulebook", "advice", "better_in")


def ask_check(question: Question, run: Run, cards: Sequence[Scorecard]) -> Finding:
    books, burdens = rulebooks_of(question, run.manifest.scenarios), dict[str, Burden | None]()
    for card in cards:
        with suppress(NotPlayedError):
            burdens[card.label] = burden_of(card, books[card.label][1], run)
    advised = [_advised(card, burdens.get(card.label)) for card in ranked(cards)]
    best, advice, grounds = advised[0]
    fields = {
        card.label: scorecard_fields(card) | {"better_without": burden and burden.key}
        for card in ranked(cards)
        for burden in [burdens.get(card.label)]
    }
    places = [{"rulebook": n, "place": at, **fields[n]} for at, n in enumerate(fields, 1)]
    baseline, method = question.groups[0].variants[0].label, Statement("check.method")
    against = [Statement("check.against", label=baseline)] * (baseline != PRINTED)
    tables = {cell.table.scenario for cell in best.cells}
    finding = Finding(
        verdict=str(best.advice or "Overview").capitalize(),
        answer=[*scope_of(best), *against],
        advice=advice,
        trust=trust_of(best),
        grounds=grounds,
        details=further_facts(best),
        highlights=highlights_of(best),
        method=[
            *_score(best),
            Statement("check.method_worlds", method=method) if best.worlds else method,
        ],
        views=picture_of(best),
        listings=[digest_listing(best), cell_listing(best, leads=False)],
        claims=[*claims_of(cards, "rulebook")],
        fields=fields[best.label] | {"rulebooks": places},
        is_finished=len(burdens) == len(cards),
        is_overview=True,
        subjects=sorted(tables - baseline_scenarios(question) or tables),
    )
    return _side_by_side(finding, advised) if advised[1:] else finding


def _score(card: Scorecard) -> list[Statement]:
    if not (card.verdict and card.worlds) or card.is_same_game:
        return []
    count, share = card.worlds.count, card.verdict.better_in
    case = "better_in_but_grave" if card.verdict.is_better_but_ruled_out else "better_in"
    return [Statement(f"check.{case}", worlds=round(share * count), count=count)]


def _advised(card: Scorecard, burden: Burden | None) -> Advised:
    _, _, grounds = usual = Advised.on(card)
    if not (burden and card.worlds):
        return usual
    count = card.worlds.count
    why = Statement("check.trimmed", worlds=round(burden.better_in * count), count=count)
    advice = Statement("check.advice.trim", rule=burden.change)
    return Advised(card, advice, grounds._replace(facts=[why, *grounds.facts]))


def _side_by_side(of_best: Finding, advised: Sequence[Advised]) -> Finding:
    best, *_ = cards = [each.card for each in advised]
    none = "none" if all(card.verdict for card in cards) else "none_yet"
    name = "best" if best.is_worth_printing else none
    title, note = Statement("check.ranking"), Statement("check.ranking_note")
    chart = Plot(
        "rulebooks",
        "rows",
        title,
        Statement("check.worlds"),
        [Point(_row(card), _better_in(card)) for card in cards],
        caption=Statement("check.caption", said=[note, games_of(cards)]),
        from_zero=True,
        leads=True,
    )
    columns = [Statement(f"check.columns.{each}") for each in _COLUMNS]
    rows = [(c.label, advice, _better_in(c)) for c, advice, _ in advised]
    others = [
        Statement(
            "check.mixed_rival" if gain else "check.rival", label=card.label, gain=gain, cost=cost
        )
        for card, advice, _ in advised[1:]
        for gain, cost in [(advice.facts.get("gain"), advice.facts.get("cost"))]
        if cost
    ]
    return replace(
        of_best,
        advice=Statement(f"check.{name}", count=len(cards), best=best.label, advice=of_best.advice),
        details=[*of_best.details, *others[:_MOST_OTHERS]],
        method=[*(each.paragraph for each in advised[1:]), *of_best.method],
        views=[chart, *pictures_of(cards)],
        listings=[Listing("rulebooks", title, columns, rows, note, leads=True)],
    )


def _row(card: Scorecard) -> Statement:
    leanings = {True: "print", False: "leave_out", None: "optional"}
    leaning = leanings[card.verdict.worth_printing] if card.verdict else "open"
    if card.advice is Recommendation.TRADE and card.is_worth_printing:
        leaning = "trade"
    return Statement(f"check.row.{leaning}", label=card.label)


def _better_in(card: Scorecard) -> Quantity:
    return Quantity(card.verdict.better_in if card.verdict else None)
