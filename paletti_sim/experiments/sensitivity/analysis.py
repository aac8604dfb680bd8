"""The result of a sensitivity analysis: what became of every claim, in each arm."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from paletti_sim.estimate.intervals import normal_reach
from paletti_sim.experiments.plan import Result
from paletti_sim.experiments.sensitivity.assumptions import Arm, Span
from paletti_sim.experiments.sensitivity.claim import Claim
from paletti_sim.experiments.sensitivity.design import ClaimsDesign, Sensitivity
from paletti_sim.experiments.sensitivity.screening import Draw, Screen
from paletti_sim.methods.drivers import Spread, regress, spread_of
from paletti_sim.methods.robustness import FEWEST_POINTS, Fate, Reading, Readings, overall_fate
from paletti_sim.scenario.instruments import MEASURES


class Survival(StrEnum):
    """What becomes of several claims together."""

    HOLDS = "Holds"
    SOME_HOLD = "Some hold"
    FLIPS = "Flips"
    SOME_FLIP = "Some flip"
    UNDECIDED = "Undecided"


# By an instrument, or as hands are, by a log of games.
_MEASURABLE = (
    *(each.setting for each in MEASURES.values()),
    "pieces.density",
    "pieces.fit",
    "hands.",
)


@dataclass(frozen=True)
class Flip:
    """A replay that overturned a claim. `figure` is the index of the one that did it."""

    draw: Draw
    games: int
    figure: int
    threshold: float
    reading: Reading


@dataclass(frozen=True)
class Attempt:
    """One claim in one arm."""

    claim: Claim
    outcome: Fate
    screen: Screen
    points: Readings
    replays: int
    flip: Flip | None

    @property
    def against(self) -> int:
        """The points whose own games put the claim clearly in the wrong."""
        return int((self.points.support(self.claim.ways) < -normal_reach(1)).sum())

    def spread(self, figure: int) -> Spread | None:
        return spread_of(self.points.values[:, figure], self.points.errors[:, figure])

    def drivers(self, figure: int, *, to_measure: bool = False) -> list[tuple[Span, float]]:
        """With `to_measure`, look only among guesses that could be measured, and more freely."""
        known = np.isfinite(self.points.errors[:, figure])
        # The seconds that actions take move nothing but the clock.
        is_timed = any(key == "minutes" for _, key, _ in self.claim.figures[figure].terms)
        can_drive = [
            span.key not in self.claim.idle
            and (is_timed or not span.key.startswith("timing."))
            and not (to_measure and (span.is_fitted or not span.key.startswith(_MEASURABLE)))
            for span in self.screen.spans
        ]
        places, values = self.screen.places[known] * can_drive, self.points.values[known, figure]
        fit = regress(places, values, false_alarms=1) if to_measure else regress(places, values)
        return [(self.screen.spans[each.column], each.effect) for each in fit.drivers]


@dataclass(frozen=True)
class Tried:
    """One claim in all its arms, with the title of its question."""

    claim: Claim
    question: str
    attempts: dict[Arm, Attempt]

    @property
    def outcome(self) -> Fate:
        return overall_fate([attempt.outcome for attempt in self.attempts.values()])

    @property
    def cause(self) -> str | None:
        """What turned it: an arm, or else the key of the assumption that is most to blame."""
        if (flip := self.flips.get("assumptions")) is None:
            return next(iter(self.flips), None)
        drivers = self.attempts["assumptions"].drivers(flip.figure)
        return drivers[0][0].key if drivers else "assumptions"

    @property
    def flips(self) -> dict[Arm, Flip]:
        return {arm: each.flip for arm, each in self.attempts.items() if each.flip}


@dataclass(frozen=True)
class Analysis(Result):
    """What became of a study's claims.

    Until it is finished it has no points, so that nothing is judged on a part of them.
    """

    spec: Sensitivity
    design: ClaimsDesign | None = None
    tried: tuple[Tried, ...] = ()
    screens: dict[Arm, Screen] = field(default_factory=dict)
    swaps: tuple[tuple[str, str], ...] = ()  # each policy, and the one tried in its place
    games: int = 0  # at the points and in replays
    is_played: bool = False

    @property
    def is_finished(self) -> bool:
        return self.is_played or not self.spec.points

    @property
    def judged(self) -> list[Tried]:
        return [each for each in self.tried if each.claim.ways]

    def survival(self, question: int | None = None) -> Survival:
        """Sum up all the claims, or one question's. A case that was not tried does not hold."""
        found = {each.outcome for each in self.judged if question in (None, each.claim.question)}
        is_whole = question is None or not (self.design and self.design.untested[question])
        if Fate.FLIPS in found:
            return Survival.FLIPS if len(found) == 1 else Survival.SOME_FLIP
        if Fate.HOLDS in found:
            return Survival.HOLDS if len(found) == 1 and is_whole else Survival.SOME_HOLD
        return Survival.UNDECIDED

    def behind(self, place: int, variant: str) -> list[Tried]:
        """Find the trials of the cells behind the advice on one rulebook."""
        number = list(self.spec.questions).index(place)
        own = (each for each in self.judged if each.claim.question == number)
        return [t for t in own if (at := t.claim.topic) and at.goal and at.variant == variant]

    @property
    def points(self) -> int:
        return len(self.screens["assumptions"].kept) if self.screens else 0

    @property
    def has_enough_points(self) -> bool:
        return bool(self.spec.points) and (self.points >= FEWEST_POINTS or not self.tried)


def worth_measuring(tried: Iterable[Tried]) -> dict[str, float]:
    """Say by how many margins each guess that could be measured moves these claims, most first."""
    moves = defaultdict[str, float](float)
    for each in tried:
        attempt, lead = each.attempts["assumptions"], each.claim.lead
        for span, effect in attempt.drivers(lead, to_measure=True):
            moves[span.key] += abs(effect) / each.claim.figures[lead].margin
    return dict(sorted(moves.items(), key=lambda each: -each[1]))
