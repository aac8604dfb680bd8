"""Which of some scenarios comes closer to our goals, at the tables as they were played."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.judge.pairs import Pair

# As on a scorecard, in margins.
_NOTICED = 0.5


class Lag(NamedTuple):
    """A goal of which one table may fall further short than another."""

    worse: Row
    better: Row
    size: float
    is_sure: bool


def gains_of(pair: Pair, estimates: Estimates) -> dict[str, float]:
    """Score each goal that a variant clearly comes closer to, or falls further short of."""
    before, after = (_bounded(name, estimates) for name in (pair.baseline, pair.variant))
    gains = {}
    for key in (key for key in before if key in after and key in pair.differences):
        old, new = (_shortfall(side[key], side[key].value) for side in (before, after))
        change = pair.differences[key].estimate
        if change and not change.low <= 0 <= change.high and abs(old - new) >= _NOTICED:
            gains[key] = math.log1p(old) - math.log1p(new)
    return gains


def may_hide_a_gain(pair: Pair, estimates: Estimates) -> bool:
    """Whether its games are too few to show how far it moves a goal that may be missed."""
    before, after = (_bounded(name, estimates) for name in (pair.baseline, pair.variant))
    for key in before.keys() & after.keys() & pair.differences.keys():
        sides, change = (before[key], after[key]), pair.differences[key].estimate
        is_at_stake = any(row.estimate and _shortfall(row, row.estimate.high) for row in sides)
        if is_at_stake and change and change.high - change.low > 2 * after[key].metric.margin:
            return True
    return False


def lags_among(names: Sequence[str], estimates: Estimates) -> list[Lag]:
    """Set tables that share no games beside each other. The largest sure lag comes first."""
    rows = [_bounded(name, estimates) for name in names]
    lags = (lag for one, other in permutations(rows, 2) for lag in _lags(one, other))
    return sorted(lags, key=lambda lag: (not lag.is_sure, -lag.size))


def _lags(ours: dict[str, Row], theirs: dict[str, Row]) -> Iterator[Lag]:
    for key, row in ours.items():
        if (other := theirs.get(key)) and (own := row.estimate) and (usual := other.estimate):
            least = _shortfall(row, own.low) - _shortfall(other, usual.high)
            most = _shortfall(row, own.high) - _shortfall(other, usual.low)
            size = _shortfall(row, own.value) - _shortfall(other, usual.value)
            if most >= _NOTICED:
                yield Lag(row, other, size, is_sure=least > 0 and size >= _NOTICED)


def _bounded(name: str, estimates: Estimates) -> dict[str, Row]:
    rows = [row for row in estimates.levels(name) if not row.metric.family]
    rows += [estimates.split(name).gap] * (not estimates.scenario(name).is_unrotated_mix)
    return {row.metric.key: row for row in rows if row.acceptable and row.estimate}


def _shortfall(row: Row, value: float) -> float:
    return max(value - row.acceptable[1], 0) / row.metric.margin if row.acceptable else 0
