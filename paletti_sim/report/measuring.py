"""What divides the worlds in which a finding holds from the rest, and what to measure for it."""

from collections.abc import Sequence

from paletti_sim.questions.dividers import Divider
from paletti_sim.questions.finding import Statement
from paletti_sim.questions.guesses import failure_at, measurement_of


def where_it_fails(dividers: Sequence[Divider]) -> list[Statement]:
    """Tell of the strongest divider."""
    if not dividers:
        return [Statement("dividers.none"), Statement("dividers.watch")]
    return [failure_at(dividers[0]), measurement_of(dividers[0].key)]
