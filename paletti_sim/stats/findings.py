"""What a figure can be found to be. `verdicts` decides which, and a report may only word these."""

from collections.abc import Iterable
from enum import StrEnum


class Fairness(StrEnum):
    FAIR = "fair"
    UNFAIR = "unfair"
    UNDECIDED = "undecided"


class Effect(StrEnum):
    MATTERS = "matters"
    NEGLIGIBLE = "no difference that matters"
    UNDECIDED = "undecided"


class Strength(StrEnum):
    """How a player does against the one that it is set beside."""

    STRONGER = "Stronger"
    WEAKER = "Weaker"
    UNDECIDED = "Undecided"


def overall_fairness(verdicts: Iterable[Fairness]) -> Fairness:
    """Unfair if any is, and fair only if all are."""
    return min(verdicts, key=(Fairness.UNFAIR, Fairness.UNDECIDED, Fairness.FAIR).index)
