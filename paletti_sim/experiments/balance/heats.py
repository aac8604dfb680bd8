"""The trial games of a race. All candidates of a heat play the same seeds."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import add

import numpy as np
from pydantic import ConfigDict, Field

from paletti_sim.estimate.metrics import catalogue, unit_counts
from paletti_sim.estimate.tally import Floats
from paletti_sim.experiments.balance.changes import HANDICAP_KEYS, Change
from paletti_sim.experiments.balance.tables import Search
from paletti_sim.runner.run import Job, Run
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.sketching import Levels
from paletti_sim.store.columns import Rows
from paletti_sim.store.manifest import Batch

# Of the search's games, for each kind of player.
HEAT_SHARES = (0.05, 0.1, 0.3)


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


class Heat(Section):
    looks: list[Look]  # among the given players, and then among learned ones


@dataclass(eq=False)
class Runner:
    """Some changes to the planned scenario `base`, and all that they have played."""

    base: str
    changes: tuple[Change, ...]
    table: Scenario
    looks: list[Look] = field(default_factory=list)

    @property
    def shares(self) -> Floats:
        # Half a win for each keeps a ratio of shares finite.
        wins = np.array([look.wins for look in self.looks]) + 0.5
        shares: Floats = wins / wins.sum(axis=1, keepdims=True)
        return shares

    @property
    def levels(self) -> Levels:
        totals = (look.totals.items() for look in self.looks)
        return [{key: over / under for key, (over, under) in own if under} for own in totals]


def run_heat(runners: Sequence[Runner], heat: int, search: Search, run: Run) -> None:
    """Add a heat's games to each runner's. Adults play once for all that differ in a handicap."""
    tasks, steps = dict[str, Scenario](), list[list[str]]()
    for runner in runners:
        *adults, own = search.companies(runner.table)
        felt = [change for change in runner.changes if change.key not in HANDICAP_KEYS]
        parts = [*((each, ("adults", felt)) for each in adults), (own, (runner.changes,))]
        named = {run.step_name("race", [runner.base], heat, *what): each for each, what in parts}
        tasks |= named
        steps.append(list(named))
    games = int(search.recipe.games * HEAT_SHARES[heat]) // (2 if search.is_whole else 1)

    def jobs(table: Scenario) -> list[list[Job]]:
        sides = filter(None, ([table], list(search.recipe.strong(table).values())))
        indices = games // table.rotations
        return [
            [
                Job(each, Batch(run.fresh_seed("race", heat, n), max(1, indices // len(side))))
                for n, each in enumerate(side)
            ]
            for side in sides
        ]

    def work(left: list[Scenario]) -> Generator[Heat, None, None]:
        plans = list(map(jobs, left))
        queue = [job for plan in plans for side in plan for job in side]
        total = sum(job.batch.games * job.scenario.rotations for job in queue)
        with run.counting(total, f"Racing {len(runners)} candidates"):
            played = run.trials(queue)
            for table, plan in zip(left, plans, strict=True):
                yield Heat(looks=[Look.at(table, [next(played) for _ in side]) for side in plan])

    found = run.steps(tasks, Heat, work)
    for runner, names in zip(runners, steps, strict=True):
        looks = [look for name in names for look in found[name].looks]
        runner.looks = [
            reduce(add, own) for own in zip(*filter(None, (runner.looks, looks)), strict=True)
        ]
