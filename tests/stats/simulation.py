"""Repeating a run many times where the truth is known, and judging the counts that result."""

import numpy as np
from scipy import stats

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.judge.estimates import Estimates
from paletti_sim.store.stored_games import StoredGames
from tests.made_up import made_up_manifest

# The chance that one check fails though the code is right. Every tolerance follows from it.
FALSE_ALARM = 1e-6


class InMemory(StoredGames):
    """Games that skip the disk, which would be most of the cost of a repeat."""

    def blocks(self, name):
        yield from np.array_split(self._parts[name], 2)


class OneAtATime(Estimator):
    """Gives each figure a 95% interval of its own, to be held against textbook ones."""

    def comparisons(self, name, family):
        return 1


def estimates_maker(scenarios, games, estimator=Estimator, ceilings=None, **manifest_fields):
    """Turns rows for each scenario, of shape (games, rotations), into what reports read."""
    manifest = made_up_manifest(scenarios, games, **manifest_fields)
    manifest = manifest.model_copy(update={"ceilings": ceilings or {}})
    whole = (None, None, manifest, manifest.scenarios, {manifest.batch: (range(games),)}, ())
    return lambda **rows: Estimates(estimator(InMemory(*whole, rows)))


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def at_most(rate, repeats):
    """The most times that something with this chance can plausibly happen."""
    return stats.binom.isf(FALSE_ALARM, repeats, rate)


def error_of_mean(values):
    """The furthest that the mean of independent values can plausibly be from the truth."""
    return stats.t.isf(FALSE_ALARM / 2, len(values) - 1) * stats.sem(values)
