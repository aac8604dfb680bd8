"""Playing until the intervals are narrow enough.

The number of games follows from the stored games alone, never from threads or timing. It depends
on the intervals' width and not on where they lie, so stopping does not favour any verdict.
"""

import math
from collections.abc import Iterator

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.pairs import pairs_of
from paletti_sim.experiments.plans import read_agenda
from paletti_sim.stats.intervals import Estimate

STEP_GAMES = 1000
# A width from few games is rough, so look again before going much further.
MOST_GROWTH = 10


def widest_points(evidence: Evidence) -> float | None:
    """The largest distance, in percentage points, from an estimate to an end of its interval.

    It covers every share that decides a verdict, except in scenarios that nobody has won, and
    in those apart, which keep their own number of games.
    """
    reaches = [max(each.high - each.value, each.value - each.low) for each in _shares(evidence)]
    return 100 * max(reaches) if reaches else None


def games_wanted(games: int, widest: float, points: float, most: int) -> int | None:
    """The next count to look at; None if `points` is reached, or cannot be in `most` games."""
    needed = games * (widest / points) ** 2
    if widest <= points or needed > most:
        return None
    return STEP_GAMES * math.ceil(min(needed, MOST_GROWTH * games) / STEP_GAMES)


def _shares(evidence: Evidence) -> Iterator[Estimate]:
    manifest = evidence.results.manifest
    for name in manifest.main:
        for split in (evidence.seats(name), evidence.summary(name).players(evidence.tables)):
            yield from split.shares or ()
    for question in read_agenda(manifest.plan, manifest.scenarios).questions:
        if question.kind == "compare" and manifest.apart.keys().isdisjoint(question.scenario_names):
            judged = (each for pair in pairs_of(question, evidence) for each in pair.judged)
            yield from (each.change for each in judged if each.change and each.metric.is_share)
