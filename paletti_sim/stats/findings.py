"""What a figure can be found to be. `verdicts` decides which, and a report may only word these."""

from enum import StrEnum


class Status(StrEnum):
    MET = "met"
    MISSED = "missed"
    BORDERLINE = "borderline"
    OPEN = "open"


class Fairness(StrEnum):
    FAIR = "fair"
    UNFAIR = "unfair"
    UNDECIDED = "undecided"


class Effect(StrEnum):
    MATTERS = "matters"
    NEGLIGIBLE = "no difference that matters"
    UNDECIDED = "undecided"
