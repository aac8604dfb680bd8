"""What whole scorecards add to a finding: its advice, their pictures and their claims."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from paletti_sim.questions.finding import Claim, Finding, Grid, Grounds, Statement
from paletti_sim.scorecard.card import Scorecard, ranked
from paletti_sim.scorecard.cell_statements import fault_of, where_of
from paletti_sim.scorecard.statements import grounds_of, trust_of, what_to_do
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
    """Give a comparison the advice on its best variant, and each variant its own and a picture."""
    if not cards:
        return finding
    best, *others = advised = [Advised.on(card) for card in ranked(cards)]
    apart = [*(each.paragraph for each in advised), Statement("check.apart")] if others else []
    return replace(
        finding,
        advice=best.advice,
        trust=trust_of(best.card),
        grounds=best.grounds,
        method=[*apart, *finding.method],
        views=[*finding.views, *pictures_of(ranked(cards))],
        claims=[*claims_of(cards, "variant"), *finding.claims],
    )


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
            yield Claim(said, "verdict", fullest.scenario, "Gain in score", gains, support)


def _of_faults(card: Scorecard) -> Iterator[Claim]:
    """Claim what most worlds show of each goal that is missed, at the table where it most is."""
    faults = [cell for cell in card.cells if cell.own.draws]
    worst = {c.goal.name: c for c in sorted(faults, key=lambda cell: -(cell.own.met_in or 0))}
    for cell in reversed(worst.values()):
        if cell.lead and cell.own.draws:
            (level, excess), table = cell.own.draws, cell.table
            side, sign = ("missed", 1) if (cell.own.met_in or 0) < 0.5 else ("met", -1)
            said = Statement(f"claims.cell.{side}", where=where_of(table), fault=fault_of(cell))
            label = cell.lead.metric.label
            yield Claim(said, "verdict", table.scenario, label, level, sign * excess)
