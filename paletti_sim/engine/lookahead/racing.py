"""Choosing between options from noisy trials, by successive halving.

Each round gives the options that are left the same further trials, and drops the worse half. The
script's own choice is never dropped: it stands unless the last challenger beats it clearly.
"""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypeVar

Choice = TypeVar("Choice")
# An option's results in `count` trials from number `first` on. Options share a trial's luck.
Trials = Callable[[Choice, int, int], Sequence[float]]

# Standard errors by which a challenger must lead.
CLEAR_EVIDENCE = 1.5
# A standard error from fewer trials means little.
FEWEST_TRIALS = 4


def race(scripted: Choice, others: Sequence[Choice], trials: Trials[Choice], budget: int) -> Choice:
    """Plays at most `budget` trials in all."""
    gains: dict[Choice, list[float]] = {option: [] for option in others}
    played = 0
    for rounds_left in range((len(gains) - 1).bit_length() + 1 if gains else 0, 0, -1):
        count = min(max(budget // rounds_left // (len(gains) + 1), 1), budget // (len(gains) + 1))
        if count == 0:
            return scripted
        usual = trials(scripted, played, count)
        for option, own in gains.items():
            own += (a - b for a, b in zip(trials(option, played, count), usual, strict=True))
        played, budget = played + count, budget - count * (len(gains) + 1)
        ranked = sorted(gains, key=lambda option: -math.fsum(gains[option]))
        gains = {option: gains[option] for option in ranked[: (len(ranked) + 1) // 2]}
    return next((option for option, own in gains.items() if _is_clear(own)), scripted)


def _is_clear(gains: Sequence[float]) -> bool:
    if len(gains) < FEWEST_TRIALS:
        return False
    # Exact sums, so that every machine makes the same choice.
    mean = fmean(gains)
    variance = math.fsum((gain - mean) * (gain - mean) for gain in gains) / (len(gains) - 1)
    return mean > CLEAR_EVIDENCE * math.sqrt(variance / len(gains))
