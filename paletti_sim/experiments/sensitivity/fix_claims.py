"""What the first screen asserts about a fix: that the best change leaves a smaller seat gap."""

from collections.abc import Iterator
from itertools import product

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.fixes.ranking import Entry, rank
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.sensitivity.claims import Claim, Figure, Side
from paletti_sim.experiments.wording import quoted


def fix_claims(question: Question, evidence: Evidence) -> Iterator[list[Claim]]:
    for ranking in rank(question, evidence):
        best, label = ranking.entries[0], ranking.group.label
        if best.trial and best.trial.is_smaller:
            text = f"{quoted(best.variant.label)} leaves a smaller seat gap"
            yield [_smaller_gap(f"{text} with {label}" if label else text, ranking.baseline, best)]


def _smaller_gap(text: str, baseline: Entry, best: Entry) -> Claim:
    """Some seat was further out before, in one direction, than any is afterwards in either."""
    players = len(best.seats.counts)
    excesses = list(product(range(1, players + 1) if players > 2 else [1], (1, -1)))
    figures = tuple(
        Figure(
            label=f"Seat {seat}'s gap, less seat {other}'s after",
            terms=(
                (baseline.variant.scenario, f"seat_{seat}_wins", sign),
                (best.variant.scenario, f"seat_{other}_wins", -other_sign),
            ),
            offset=(other_sign - sign) / players,
            margin=best.seats.margin,
            unit="points",
        )
        for (seat, sign), (other, other_sign) in product(excesses, repeat=2)
    )
    count = len(excesses)
    ways = tuple(
        tuple(Side(figure=first + index, threshold=0, sign=1) for index in range(count))
        for first in range(0, len(figures), count)
    )
    return Claim(text=text, kind="verdict", figures=figures, ways=ways)
