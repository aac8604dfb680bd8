"""What became of every claim, from the ledger alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.sensitivity.arms import model_of
from paletti_sim.experiments.sensitivity.claims import Arm, Claim, Reading, Readings
from paletti_sim.experiments.sensitivity.design import Design
from paletti_sim.experiments.sensitivity.drivers import Fit, Spread, regress, spread_of
from paletti_sim.experiments.sensitivity.judging import Outcome, judge, overall, overturns
from paletti_sim.experiments.sensitivity.record import (
    Draw,
    Record,
    Replay,
    Replays,
    Screen,
    Tallies,
    sensitivity_question,
)
from paletti_sim.experiments.sensitivity.space import Span
from paletti_sim.stats.intervals import normal_reach
from paletti_sim.store.results import Results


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
    outcome: Outcome
    screen: Screen
    points: Readings
    replays: int
    flip: Flip | None

    @property
    def against(self) -> int:
        """The points whose own games put the claim clearly in the wrong."""
        return int((self.points.support(self.claim) < -normal_reach(1)).sum())

    def spread(self, figure: int) -> Spread | None:
        return spread_of(self.points.values[:, figure], self.points.errors[:, figure])

    def fit(self, figure: int) -> Fit:
        known = np.isfinite(self.points.errors[:, figure])
        # The seconds that actions take move nothing but the clock.
        is_timed = any(key == "minutes" for _, key, _ in self.claim.figures[figure].terms)
        can_drive = [
            span.key not in self.claim.idle and (is_timed or not span.key.startswith("timing."))
            for span in self.screen.spans
        ]
        return regress(self.screen.places[known] * can_drive, self.points.values[known, figure])

    def drivers(self, figure: int) -> list[tuple[Span, float]]:
        return [(self.screen.spans[each.column], each.effect) for each in self.fit(figure).drivers]


@dataclass(frozen=True)
class Tried:
    claim: Claim
    question: str
    attempts: dict[Arm, Attempt]

    @property
    def outcome(self) -> Outcome:
        return overall([attempt.outcome for attempt in self.attempts.values()])

    @property
    def flips(self) -> dict[Arm, Flip]:
        return {arm: each.flip for arm, each in self.attempts.items() if each.flip}


@dataclass(frozen=True)
class Analysis:
    """Until it is finished it has no points, so that nothing is judged on a part of them."""

    record: Record
    design: Design | None
    screens: dict[Arm, Screen]
    tried: tuple[Tried, ...]
    is_finished: bool
    games: int = 0  # at the points and in replays

    @property
    def judged(self) -> list[Tried]:
        return [each for each in self.tried if each.claim.ways]

    @property
    def points(self) -> int:
        return len(self.screens["assumptions"].kept) if self.screens else 0


@dataclass(frozen=True)
class _Played:
    screens: dict[Arm, Screen]
    tallies: dict[Arm, list[Tallies]]
    replays: dict[Replay, Tallies]


def analysis_in(results: Results) -> Analysis | None:
    """None if the folder asks for none."""
    return _analysis_in(results, tuple(results.ledger.names()))


# Every part of a report asks. The names are in the key because a run may still be adding to them.
@lru_cache(maxsize=1)
def _analysis_in(results: Results, _entries: tuple[str, ...]) -> Analysis | None:
    question = sensitivity_question(results)
    return None if question is None else _analyse(question, results)


def _analyse(question: Question, results: Results) -> Analysis:
    record = Record(question, results)
    design = record.read(record.design_name, Design)
    if design is None:
        return Analysis(record, None, {}, (), is_finished=not record.points)
    played = _played(record) if record.points else _Played({}, {}, {})
    found = played or _Played({}, {}, {})
    tests = sum(len(claim.arms) for claim in design.claims if claim.ways)
    tried = tuple(
        Tried(
            claim,
            record.questions[claim.question].title,
            {arm: _attempt(index, claim, arm, found, tests) for arm in claim.arms},
        )
        for index, claim in enumerate(design.claims)
    )
    games = sum(each.games for own in found.tallies.values() for each in own)
    games += sum(each.games for each in found.replays.values())
    return Analysis(record, design, found.screens, tried, played is not None, games)


def _played(record: Record) -> _Played | None:
    """None if anything is missing."""
    chosen = record.read(record.replays_name, Replays)
    if chosen is None:
        return None
    by_model = {model: record.screen(model) for model in record.models}
    screens = {arm: by_model[model_of(arm, record.design.space)] for arm in record.arms}
    tallies = {arm: record.tallies(arm, screen) for arm, screen in screens.items()}
    replays = {
        replay: found
        for replay in chosen.replays
        if (found := record.read(record.replay_name(replay), Tallies))
    }
    is_whole = all(s.is_finished and len(tallies[a]) == len(s.kept) for a, s in screens.items())
    return (
        _Played(screens, tallies, replays)
        if is_whole and len(replays) == len(chosen.replays)
        else None
    )


def _attempt(index: int, claim: Claim, arm: Arm, played: _Played, tests: int) -> Attempt:
    screen = played.screens.get(arm, Screen([]))
    readings = [each.readings[index] for each in played.tallies.get(arm, [])]
    points = Readings.of(readings, len(claim.figures))
    own = {
        replay: tallies.readings[index]
        for replay, tallies in played.replays.items()
        if (replay.claim, replay.arm) == (index, arm)
    }
    flip = _flip(claim, screen, own, len(played.replays))
    outcome = Outcome.UNDECIDED
    if claim.ways:
        outcome = judge(claim, points, is_overturned=flip is not None, tests=tests)
    return Attempt(claim, outcome, screen, points, len(own), flip)


def _flip(
    claim: Claim, screen: Screen, replays: Mapping[Replay, tuple[Reading, ...]], among: int
) -> Flip | None:
    for replay, readings in replays.items():
        if overturns(claim, readings, among):
            # Where several figures had to turn, that of the study's own verdict is the one to show.
            side = claim.deciding_side(readings if len(claim.ways) == 1 else claim.own)
            if Readings.of([readings], len(claim.figures)).scores((side,))[0] >= 0:
                side = claim.deciding_side(readings)
            draw = next(draw for draw in screen.kept if draw.number == replay.draw)
            return Flip(draw, replay.games, side.figure, side.threshold, readings[side.figure])
    return None
