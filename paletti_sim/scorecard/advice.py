"""From what a change mends and harms in each world, to what to do and how sure that is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.score import GRAVE, NOTICED, can_be_grave

_FIRM_IN = 0.9
# A finding is in doubt while fewer draws than this agree on it.
_SURE = 0.95
# Standard deviations at which more games could tell a designer nothing: of a cell's average
# shortfall, in margins, and of a share of the worlds.
_EXACT_SHORTFALL, _EXACT_SHARE = 0.15, 0.05
# Advice is withheld if a limit on games leaves fewer draws than this behind it.
_LEAST_AGREEMENT = 0.7
_NEAR_FIRM, _GAMES_TO_LOOK = 0.08, 16_000
_NO_CHANGE = 1e-6


class Recommendation(StrEnum):
    PRINT = "print"
    TRADE = "trade"
    LEAVE_OUT = "leave-out"
    OPTIONAL = "optional"


class Confidence(StrEnum):
    FIRM = "firm"
    DEPENDS = "depends"
    OPEN = "open"


@dataclass(frozen=True, eq=False)
class Judgement:
    """By draw and world, `gains` has how much better the change scores, and `rightness` 1 where
    the advice is right. `doubts` are the cells whose games could still change it.
    """

    advice: Recommendation
    worth_printing: bool | None
    better_in: float
    gains: Floats
    rightness: Floats
    doubts: Sequence[Cell]
    is_guess: bool

    @property
    def right_in(self) -> float:
        return float(self.rightness.mean())

    @property
    def is_better_but_ruled_out(self) -> bool:
        return self.better_in > 0.5 and self.worth_printing is False

    @property
    def is_firm(self) -> bool:
        return self.right_in >= _FIRM_IN


def recommend(*, mends: bool, harms: bool, is_grave: bool, is_better: bool) -> Recommendation:
    if is_grave or (harms and not mends):
        return Recommendation.LEAVE_OUT
    if harms:
        return Recommendation.TRADE
    return Recommendation.PRINT if mends and is_better else Recommendation.OPTIONAL


def verdict_on(cells: Sequence[Cell], worlds: int) -> Judgement:
    if not (moved := {cell: cell.shift for cell in cells if cell.shift}):
        same = np.zeros((1, worlds))
        return Judgement(Recommendation.OPTIONAL, None, 0.0, same, same + 1, (), is_guess=False)
    shifts, effects = list(moved.values()), {cell.effect for cell in cells}
    gains: Floats = -reduce(np.add, (each.score for each in shifts))
    is_better = gains > _NO_CHANGE
    better_in = float(is_better.mean())
    advice = recommend(
        mends=Effect.MENDS in effects,
        harms=Effect.HARMS in effects,
        is_grave=any(cell.is_grave for cell in cells),
        is_better=better_in > 0.5,
    )
    leanings = {Recommendation.OPTIONAL: None, Recommendation.TRADE: better_in > 0.5}
    worth_printing = leanings.get(advice, advice is Recommendation.PRINT)
    is_right = {
        True: is_better,
        False: (gains < -_NO_CHANGE) | np.any([each.is_grave for each in shifts], axis=0),
        None: ~np.any([[each.is_moved] for each in shifts], axis=0),
    }[worth_printing]

    findings = (
        _Finding({cell: own.rise for cell, own in moved.items() if can_be_grave(cell.goal)}, GRAVE),
        _Finding({cell: own.rise for cell, own in moved.items()}, NOTICED),
        _Finding({cell: own.cut for cell, own in moved.items()}, NOTICED),
    )
    deciding = findings[:1] if findings[0].is_sure else findings
    doubts = [cell for each in deciding for cell in each.doubts()]
    leans_by_draw = is_better.mean(axis=1)
    is_leaning_unsure = advice is not Recommendation.LEAVE_OUT and Effect.MENDS in effects
    if _is_unsure(is_right.mean(axis=1), _FIRM_IN) or (
        is_leaning_unsure and _is_unsure(leans_by_draw, 0.5)
    ):
        noise = {cell: float(own.score.var(axis=0).mean()) for cell, own in moved.items()}
        doubts += (cell for cell, own in noise.items() if own >= max(noise.values()) / 4)
    if worth_printing is None and abs(is_right.mean() - _FIRM_IN) < _NEAR_FIRM:
        # With few games in each world, a handful of worlds move by luck.
        early = (c for c in moved if min(c.own.games, (c.printed or c.own).games) < _GAMES_TO_LOOK)
        doubts += (cell for cell in early if moved[cell].is_moved.any())
    by_draw = [
        recommend(mends=mends, harms=harms, is_grave=is_grave, is_better=share > 0.5)
        for share, is_grave, harms, mends in zip(
            leans_by_draw, *(each.by_draw(len(gains)) for each in findings), strict=True
        )
    ]
    is_guess = bool(doubts) and by_draw.count(advice) < _LEAST_AGREEMENT * len(by_draw)
    if any(cell.effect is Effect.OPEN for cell in moved):
        is_guess |= advice is not Recommendation.TRADE and not any(cell.is_grave for cell in cells)
    rightness = np.broadcast_to(is_right, gains.shape).astype(np.float64)
    return Judgement(advice, worth_printing, better_in, gains, rightness, doubts, is_guess)


@dataclass(frozen=True)
class _Finding:
    """That some cell moves by `threshold`, from the draws of each cell's move."""

    moves: dict[Cell, Floats]
    threshold: float

    def by_draw(self, draws: int) -> list[bool]:
        return [any(own[n] >= self.threshold for own in self.moves.values()) for n in range(draws)]

    @property
    def is_sure(self) -> bool:
        return any(np.mean(own >= self.threshold) >= _SURE for own in self.moves.values())

    def doubts(self) -> Iterator[Cell]:
        for cell, own in () if self.is_sure else self.moves.items():
            if np.mean(own < self.threshold) < _SURE and own.std() > _EXACT_SHORTFALL:
                yield cell


def _is_unsure(shares: Floats, threshold: float) -> bool:
    above = float(np.mean(shares >= threshold))
    return max(above, 1 - above) < _SURE and float(shares.std()) > _EXACT_SHARE
