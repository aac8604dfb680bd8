"""The words of a card: what to do about an answer, and how far to trust that."""

from dataclasses import dataclass

from paletti_sim.report.wording import capital
from paletti_sim.scorecard.advice import Confidence


@dataclass(frozen=True)
class Trust:
    """One of three words, and a sentence on why."""

    confidence: Confidence
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.confidence.capitalize()}. {self.reason}".strip()


def open_until(step: str) -> Trust:
    return Trust(Confidence.OPEN, f"{capital(step)}.")


@dataclass(frozen=True)
class Advice:
    """A card: what to do, and why."""

    text: str
    trust: Trust
    subject: tuple[str, ...] = ()  # the sentences of the rules that it is about
    why: str = ""  # the facts behind it


UNFINISHED = Advice("Finish the run.", open_until("it has games left to play"))
