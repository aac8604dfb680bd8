"""What whole scorecards add to a finding: its advice, their pictures and their claims."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from paletti_sim.design.plan import VariantNamed
from paletti_sim.questions.finding import Claim, Finding, Grid, Grounds, Statement
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scorecard.advice import Recommendation
from paletti_sim.scorecard.card import Scorecard, ranked
from paletti_sim.scorecard.cell_statements import aim_of, cost_of, fault_of, gain_of, told, where_of
from paletti_sim.scorecard.cells import Effect
from paletti_sim.scorecard.statements import grounds_of, trust_of, what_to_do, where_wrong
from paletti_sim.scorecard.views import picture_of


class Advised(NamedTuple):
    """What to do about one rulebook, and why."""

    card: Scorecard
    advice: Statement
    grounds: Grounds

    @classmethod
    def on(cls, card: Scorecard) -> Self:
        return cls(card, what_to_do(card), grounds_of(card))

    @property
    def paragraph(self) -> Statement:
        said = [self.advice, *self.grounds.facts, trust_of(self.card)[1]]
        return Statement("check.variant", label=self.card.label, said=said)


def with_advice(finding: Finding, cards: Sequence[Scorecard]) -> Finding:
    """Answer a comparison by its scorecards alone, so that it has one verdict and one figure."""
    if not cards:
        return finding
    best, *others = cards = ranked(cards)
    grounds = grounds_of(best)
    moved = best.shown(Effect.MENDS if best.is_worth_printing else Effect.HARMS)
    # Where no goal moves, how seldom the rule comes into play says the most.
    reason = [] if moved else finding.details[:1]
    figure = told(moved[0]) if moved else reason or grounds.facts[:1]
    return replace(
        finding,
        answer=[Statement("variant.scope")],
        advice=advice_by_name(best),
        trust=trust_of(best),
        grounds=grounds._replace(facts=[*grounds.facts, *reason, *map(advice_by_name, others)]),
        details=[*finding.details[len(reason) :], *together(cards), *where_wrong(best)],
        figure=Statement("variant.sentences", said=list(figure)),
        method=[*map(_paragraph, others), *finding.method],
        views=[*finding.views, *pictures_of(cards)],
        claims=[*claims_of(cards, "variant"), *(c for c in finding.claims if c.kind != "verdict")],
    )


def advice_by_name(card: Scorecard) -> Statement:
    """Give the advice that a check would, in a sentence that names the variant."""
    name = VariantNamed(card.label)
    if (verdict := card.verdict) is None:
        return what_to_do(card) if card.is_unfired else Statement("variant.advice.open", name=name)
    case = {
        Recommendation.PRINT: "print",
        Recommendation.TRADE: "accept" if verdict.worth_printing else "unless",
        Recommendation.LEAVE_OUT: "leave_out",
        Recommendation.OPTIONAL: "same" if card.is_same_game else "optional",
    }[verdict.advice]
    mended, harmed = card.shown(Effect.MENDS), card.shown(Effect.HARMS)
    gain, cost = mended and gain_of(mended[0]), harmed and cost_of(harmed[0])
    return Statement(f"variant.advice.{case}", name=name, gain=gain, cost=cost)


def together(cards: Sequence[Scorecard]) -> list[Statement]:
    """Warn of two variants that might both be printed. Two values of one rule never can be."""
    printable = [
        each for each in cards if each.verdict and each.verdict.worth_printing is not False
    ]
    for one, other in combinations(printable, 2):
        ours, theirs = (set(changed_rules(*each.sides) or ()) for each in (one, other))
        if ours.isdisjoint(theirs):
            names = {"one": VariantNamed(one.label), "other": VariantNamed(other.label)}
            return [Statement("variant.together", **names)]
    return []


def _paragraph(card: Scorecard) -> Statement:
    said = [advice_by_name(card), *grounds_of(card).facts, trust_of(card)[1]]
    return Statement("variant.sentences", said=said)


def pictures_of(cards: Sequence[Scorecard]) -> list[Grid]:
    return [grid for place, card in enumerate(cards, 1) for grid in picture_of(card, place)]


def claims_of(cards: Sequence[Scorecard], owner: str) -> Iterator[Claim]:
    """Claim the advice on each change, which is a `variant` or a `rulebook`, or else the faults."""
    for card in cards:
        if not card.is_change:
            yield from _of_faults(card)
        elif verdict := card.verdict:
            gains, support = verdict.gains.astype(np.float64), verdict.rightness - 0.5
            leaning = {True: "print", False: "leave_out", None: "optional"}[verdict.worth_printing]
            said = Statement(f"claims.{owner}.{leaning}", label=card.label)
            fullest = max((cell.table for cell in card.cells), key=lambda table: table.has_child)
            names = [name for cell in card.cells for name in cell.names]
            yield Claim(said, "verdict", fullest.scenario, "Gain in score", gains, support, names)


def _of_faults(card: Scorecard) -> Iterator[Claim]:
    """Claim what most worlds show of each goal that is missed, at the table where it most is."""
    faults = [cell for cell in card.cells if cell.own.draws]
    worst = {c.goal.name: c for c in sorted(faults, key=lambda cell: -(cell.own.met_in or 0))}
    for cell in reversed(worst.values()):
        if cell.lead and cell.own.draws:
            (level, excess), table = cell.own.draws, cell.table
            side, sign = ("missed", 1) if (cell.own.met_in or 0) < 0.5 else ("met", -1)
            facts = {"fault": fault_of(cell), "aim": aim_of(cell.goal.name)}
            said = Statement(f"claims.cell.{side}", where=where_of(table), **facts)
            label = cell.lead.metric.label
            yield Claim(said, "verdict", table.scenario, label, level, sign * excess)
