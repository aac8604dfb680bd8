"""The race: every single change, then the combinations that promise most, then ever fewer.

All candidates of a heat play the same seeds. Nothing here is a finding, since whoever wins a race
is flattered by luck.
"""

import math
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import add

import numpy as np
from pydantic import ConfigDict, Field

from paletti_sim.experiments.balance.changes import Change, changed, single_changes
from paletti_sim.experiments.balance.tables import AS_GIVEN, METHOD_VERSION, Search
from paletti_sim.runner.run import Job, Run
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scorecard.sketching import Sketch, harmed
from paletti_sim.stats.metrics import catalogue, unit_counts
from paletti_sim.stats.tally import Floats
from paletti_sim.store.columns import Rows
from paletti_sim.store.manifest import Batch

# Each heat's share of the search's games, and how many candidates it leaves in the race.
_HEATS = ((0.05, 24), (0.1, 8), (0.3, 3))
_COMBINATIONS = 40
# In margins: a gap under this is safely fair, and what a plain change and a cost count for.
_SAFE_GAP, _EACH_CHANGE, _EACH_COST = 0.6, 0.15, 0.3


class Look(Section):
    """Sums over some trial games: the players' weighted wins, and each metric's two totals."""

    # Version 0.2 kept two totals of its own.
    model_config = ConfigDict(extra="ignore")

    wins: list[float]
    games: int
    totals: dict[str, tuple[float, float]] = Field(default={})

    @classmethod
    def at(cls, table: Scenario, played: Sequence[Rows]) -> "Look":
        rows, metrics = np.concatenate(played), catalogue(table.players, table.may_topple)
        counts = zip(metrics, unit_counts(rows, metrics.values()), strict=True)
        totals = {key: (math.fsum(over), math.fsum(under)) for key, (over, under) in counts}
        wins = [totals[f"player_{player + 1}_wins"][0] for player in range(table.players)]
        return cls(wins=wins, games=rows.size, totals=totals)

    def __add__(self, other: "Look") -> "Look":
        return Look(
            wins=np.add(self.wins, other.wins).tolist(),
            games=self.games + other.games,
            totals={key: tuple(np.add(own, other.totals[key])) for key, own in self.totals.items()},
        )

    @property
    def levels(self) -> dict[str, float]:
        return {key: over / under for key, (over, under) in self.totals.items() if under}

    @property
    def shares(self) -> Floats:
        # Half a win for each keeps the logarithm of a share finite.
        wins = np.array(self.wins) + 0.5
        shares: Floats = wins / wins.sum()
        return shares


class Heat(Section):
    looks: list[Look]  # among the given players, and then among learned ones


@dataclass(eq=False)
class Runner:
    changes: tuple[Change, ...]
    table: Scenario
    heats: list[Heat] = field(default_factory=list)

    @property
    def looks(self) -> list[Look]:
        return [reduce(add, own) for own in zip(*(h.looks for h in self.heats), strict=True)]

    @property
    def shares(self) -> Floats:
        return np.array([look.shares for look in self.looks])


def demerit(gap_in_margins: float, changes: Iterable[Change], costs: int) -> float:
    """Rank a candidate. Among those that are safely fair, only simplicity and costs count."""
    size = sum(change.size for change in changes)
    return max(gap_in_margins, _SAFE_GAP) + _EACH_CHANGE * size + _EACH_COST * costs


def race(search: Search, helped: Seat, run: Run) -> tuple[list[Runner], list[Runner]]:
    """Give the finalists, and all who ran, each from the best down."""
    start = Runner((), search.table)

    def entered(candidates: Iterable[tuple[Change, ...]]) -> list[Runner]:
        tables = ((each, changed(search.table, each, helped)) for each in candidates)
        return [Runner(changes, table) for changes, table in tables if table]

    def ranked(runners: list[Runner]) -> list[Runner]:
        return sorted(runners, key=lambda each: _demerit(each, start, search))

    singles = entered((each,) for each in single_changes(search.table, search.recipe.keys, helped))
    _run_heat([start, *singles], 0, search, run)
    racing, latest = list(singles), singles
    for _ in range(1, search.recipe.most_changes):
        latest = entered(_promising(latest, singles, start, search))
        _run_heat(latest, 0, search, run)
        racing += latest
    out: list[Runner] = []
    for heat, (_, places) in enumerate(_HEATS):
        if heat and search.recipe.method < METHOD_VERSION:
            break  # It ranked them otherwise, and its finalists are on record.
        if heat and len(racing) > places:
            _run_heat([start, *racing], heat, search, run)
        # Those who played a later heat are ranked on more games, and stay ahead of the rest.
        racing = ranked(racing)
        racing, out = racing[:places], racing[places:] + out
    return racing, racing + out


def gap_of(shares: Floats) -> float:
    return float(np.abs(shares - 1 / shares.shape[-1]).max())


def _demerit(runner: Runner, start: Runner, search: Search) -> float:
    costs = set[str]()
    for own, before in zip(runner.looks, start.looks, strict=True):
        sides = Sketch(runner.table, own.levels), Sketch(start.table, before.levels)
        costs |= harmed(search.watched, *sides)
    return demerit(gap_of(runner.shares) / search.margin, runner.changes, len(costs))


def _promising(
    latest: list[Runner], singles: list[Runner], start: Runner, search: Search
) -> list[tuple[Change, ...]]:
    """Add one change to each. As a forecast, each multiplies the shares as it does alone."""
    factors = [(single.changes[0], single.shares / start.shares) for single in singles]
    forecasts: dict[str, tuple[float, tuple[Change, ...]]] = {}
    for runner in latest:
        own, keys = runner.shares, dict(runner.changes)
        for change, factor in (each for each in factors if each[0].key not in keys):
            changes, odds = tuple(sorted((*runner.changes, change))), own * factor
            gap = gap_of(odds / odds.sum(axis=1, keepdims=True)) / search.margin
            forecasts.setdefault(repr(changes), (demerit(gap, changes, 0), changes))
    best = sorted(forecasts.values(), key=lambda each: each[0])
    return [changes for _, changes in best[:_COMBINATIONS]]


def _run_heat(runners: list[Runner], heat: int, search: Search, run: Run) -> None:
    games = int(search.recipe.games * _HEATS[heat][0]) // search.table.rotations

    def jobs(runner: Runner) -> list[list[Job]]:
        sides = filter(None, ([runner.table], list(search.strong(runner.table).values())))
        return [
            [
                Job(table, Batch(run.fresh_seed("race", heat, n), max(1, games // len(side))))
                for n, table in enumerate(side)
            ]
            for side in sides
        ]

    def work(left: list[Runner]) -> Generator[Heat, None, None]:
        plans = list(map(jobs, left))
        queue = [job for plan in plans for side in plan for job in side]
        total = sum(job.batch.games * job.scenario.rotations for job in queue)
        with run.counting(total, f"Racing {len(left)} candidates"):
            played = run.trials(queue)
            for runner, plan in zip(left, plans, strict=True):
                yield Heat(looks=[Look.at(runner.table, [next(played) for _ in s]) for s in plan])

    tasks = {run.step_name("race", [AS_GIVEN], heat, each.changes): each for each in runners}
    for name, found in run.steps(tasks, Heat, work).items():
        tasks[name].heats.append(found)
