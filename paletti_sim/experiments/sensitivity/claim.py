"""A claim as the ledger keeps it, and how its figures are measured."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from paletti_sim.estimate.metrics import catalogue, unit_counts
from paletti_sim.estimate.tally import Tally
from paletti_sim.experiments.sensitivity.assumptions import SCRIPTED_ARMS, Arm
from paletti_sim.methods.robustness import Reading, Side, Way
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.tables import Table
from paletti_sim.store.columns import Rows

# A figure that hardly varied must not seem exact, so its error is at least what this many
# surprising games would move it. Adding them instead would hide the spread between points.
_FEWEST_STEPS = 3
_DIGITS = 6


class Figure(Section):
    """A weighted sum of metrics. A term is a scenario's name, a metric's key and a weight."""

    terms: tuple[tuple[str, str, float], ...]
    offset: float = 0
    margin: float
    unit: str  # "%" or "points" for shares; otherwise what is averaged
    label: str = ""  # only where its claim has no topic


class Topic(Section):
    """What a claim is about, from which a report words it. Labels are those of the question."""

    name: Literal[
        "even", "uneven", "standing", "matters", "negligible", "moves", "range", "smaller_gap",
        "hands", "choices", "alike", "hands_buy", "choices_buy", "child_wins",
        "met", "missed", "better", "worse",
    ]  # fmt: skip
    case: str = ""
    variant: str = ""
    goal: str = ""  # of a cell that advice rests on, which is then one of `table`
    table: Table | None = None
    is_printed: bool = False  # whether it is that cell under the baseline


class Claim(Section):
    """Something that a study asserts, as figures against thresholds.

    One of kind `range` has no ways, and only asks how far its one figure moves.
    `own` has the figures at the study's own table, and `games` is for each point.
    """

    topic: Topic | None = None
    text: str = ""  # what older ledgers have in place of a topic
    kind: Literal["verdict", "direction", "range"]
    figures: tuple[Figure, ...]
    ways: tuple[Way, ...] = ()
    question: int = 0
    own: tuple[Reading, ...] = ()
    games: int = 0
    arms: tuple[Arm, ...] = SCRIPTED_ARMS
    idle: tuple[str, ...] = ()  # assumptions that its games never read

    @property
    def scenario_names(self) -> list[str]:
        return list(dict.fromkeys(term[0] for figure in self.figures for term in figure.terms))

    def deciding_side(self, readings: Sequence[Reading]) -> Side:
        """Find the weakest side of the strongest way, measured in margins."""

        def room(side: Side) -> float:
            reading, margin = readings[side.figure], self.figures[side.figure].margin
            return side.sign * (reading[0] - side.threshold) / margin if reading else 0.0

        return max((min(way, key=room) for way in self.ways), key=room)

    @property
    def lead(self) -> int:
        """The figure that the claim turns on at the study's own table."""
        return self.deciding_side(self.own).figure if self.ways else 0


def measure(
    claim: Claim, scenarios: Mapping[str, Scenario], blocks: Iterable[Mapping[str, Rows]]
) -> tuple[Reading, ...]:
    """Read a claim's figures from blocks that have the same game indices of all its scenarios."""
    keys: dict[str, dict[str, None]] = {name: {} for name in claim.scenario_names}
    for name, key, _ in (term for figure in claim.figures for term in figure.terms):
        keys[name][key] = None
    # As if rotated, for the players' own wins: in rotation 0 each has the seat of their number.
    tables = {name: scenarios[name].model_copy(update={"rotate": True}) for name in keys}
    metrics = {name: catalogue(table.players, table.may_topple) for name, table in tables.items()}
    tallies = [Tally.empty(len(figure.terms)) for figure in claim.figures]
    for block in blocks:
        counts = {
            name: dict(
                zip(own, unit_counts(block[name], map(metrics[name].__getitem__, own)), strict=True)
            )
            for name, own in keys.items()
        }
        for figure, tally in zip(claim.figures, tallies, strict=True):
            tally.add(*(counts[name][key] for name, key, _ in figure.terms))
    return tuple(map(_reading, claim.figures, tallies))


def _reading(figure: Figure, tally: Tally) -> Reading:
    weights = [weight for _, _, weight in figure.terms]
    terms = list(zip(weights, tally.parts(), strict=True))
    if not all(part.denominator for _, part in terms):
        return None
    step = max(abs(weight) * part.cluster / part.denominator for weight, part in terms)
    error = math.sqrt(max(tally.variance(weights), (_FEWEST_STEPS * step) ** 2))
    value = math.fsum(weight * part.ratio for weight, part in terms) + figure.offset
    return _rounded(value), _rounded(error)


def _rounded(number: float) -> float:
    return float(f"{number:.{_DIGITS}g}")
