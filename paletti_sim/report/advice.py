"""What to do about an answer, and how far to trust that."""

from dataclasses import dataclass

from paletti_sim.questions.finding import Statement
from paletti_sim.report.templating import say
from paletti_sim.scorecard.advice import Confidence


@dataclass(frozen=True)
class Trust:
    """A sentence on how sure some advice is. One that `is_next_step` only says what is untried."""

    confidence: Confidence
    reason: str = ""
    is_next_step: bool = False

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class Advice:
    text: str
    trust: Trust
    subject: tuple[str, ...] = ()  # the sentences of the rules that it is about
    why: str = ""  # the facts behind it


def _withheld(text: Statement, why: Statement) -> Advice:
    return Advice(say(text), Trust(Confidence.OPEN, say(why)))


UNFINISHED = _withheld(Statement("page.unfinished.advice"), Statement("page.unfinished.why"))
PLAY_AGAIN = _withheld(Statement("page.early_nets.advice"), Statement("page.early_nets.why"))
