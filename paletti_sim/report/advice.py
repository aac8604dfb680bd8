"""The words of a card: what to do about an answer, and how far to trust that."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from paletti_sim.report.numbers import UNKNOWN
from paletti_sim.scenario.counts import MAX_GAMES
from paletti_sim.scorecard.advice import Confidence
from paletti_sim.stats.intervals import Estimate

# A figure with the margin that it is judged against.
Judged = tuple[Estimate | None, float]
# Intervals that only just settle a question would do so half of the time.
_PRUDENCE = 2
# A figure on its margin would never settle, so it is taken to be this share of the margin away.
_CLOSEST = 0.2
_BLIND_GROWTH = 4


@dataclass(frozen=True)
class Trust:
    """One of three words, and what follows it."""

    confidence: Confidence
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.confidence.capitalize()}{self.reason}."


SETTLED = Trust(Confidence.FIRM, ", for these players and hands")
AT_ANY_SKILL = Trust(Confidence.FIRM, ", if hands slip as assumed")
SURVIVES = Trust(Confidence.FIRM)


def depends(on: str, then: str) -> Trust:
    return Trust(Confidence.DEPENDS, f" on {on}: {then}")


def open_until(step: str, where: str = "") -> Trust:
    return Trust(Confidence.OPEN, f"{where and ' '}{where}: {step}")


def open_for(games: int, figures: Iterable[Judged] = (), where: str = "") -> Trust:
    """Say how many games beyond `games` would probably settle these figures."""
    more = max(games * (growth(figures) - 1), 100)
    step = 10 ** (math.floor(math.log10(more)) - 1)
    wanted = min(math.ceil(more / step) * step, MAX_GAMES)
    return open_until(f"simulate about {wanted:,} more games", where)


def growth(figures: Iterable[Judged]) -> float:
    """Estimate by what factor the games must grow, until one figure is clearly beyond its margin
    or all are clearly inside. Intervals narrow with the square root of the games.
    """
    beyond, inside = list[float](), list[float]()
    for estimate, margin in figures:
        if estimate is None:
            return _BLIND_GROWTH**2
        reach, distance = (estimate.high - estimate.low) / 2, abs(estimate.value) - margin
        # While the interval is wider than the margin, where it lies says little.
        scale = margin or reach
        room = min(max(abs(distance), _CLOSEST * scale), scale)
        factor = _PRUDENCE * (reach / room) ** 2 if room else 1
        (beyond if distance > 0 and reach < scale else inside).append(factor)
    return max(min(beyond, default=max(inside, default=_BLIND_GROWTH)), _PRUDENCE)


@dataclass(frozen=True)
class Advice:
    """A card: what to do, and one number with its meaning."""

    text: str
    trust: Trust = SETTLED
    number: str = ""
    meaning: str = ""
    subject: str = ""  # the sentence of the rule that it is about

    @property
    def figure(self) -> str:
        return f"{self.number} {self.meaning}." if self.has_number else ""

    @property
    def has_number(self) -> bool:
        return self.number not in ("", UNKNOWN)


TOO_FEW = "Too few games to tell"
UNFINISHED = Advice("Finish the run", open_until("it has games left to play"))
