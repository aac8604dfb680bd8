"""The trial games of a race. All candidates of a heat play the same seeds, in the same worlds."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.across_worlds import likely_levels
from paletti_sim.estimate.counting import MetricColumn
from paletti_sim.estimate.metrics import catalogue
from paletti_sim.estimate.tally import Floats
from paletti_sim.runner.run import Job, Run
from paletti_sim.runner.workers import game_seconds
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.score import GRAVE, NOTICED
from paletti_sim.scorecard.sketching import Sketch, Sketched
from paletti_sim.searches.balance.tables import BalanceSpec
from paletti_sim.store.columns import Rows
from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Batch

# Few enough that no machine's last digit decides a race.
_DECIMALS = 4


class Heat(NamedTuple):
    share: float  # of the search's games, for each kind of player
    worlds: int  # the first so many
    places: int  # how many runners of each field it leaves in the race
    cheap_harm: float  # in margins: a gain from cheap play that its games can be trusted to show


HEATS = (Heat(0.05, 16, 24, GRAVE), Heat(0.1, 16, 8, 2 * NOTICED), Heat(0.3, 32, 3, NOTICED))


class HeatLevels(Section):
    """Each measure of one company's tables in each world, or none if there was nothing to count."""

    levels: list[list[float]]


class HeatJobs(NamedTuple):
    """The adults' tables, or the family's: what is played under each name, and what is read."""

    jobs: dict[str, list[Job]]
    measures: list[Sketched]

    @property
    def all_jobs(self) -> list[Job]:
        return [job for own in self.jobs.values() for job in own]


def games_in(heat: int, search: BalanceSpec) -> int:
    """Count a heat's games at one table. In a whole search, adults, family and tricks share."""
    return int(search.recipe.games * HEATS[heat].share) // (3 if search.is_whole else 1)


def seconds_in(heat: int, search: BalanceSpec) -> float:
    """Guess what one runner costs."""
    tables, played = search.raced_at(search.table)
    return games_in(heat, search) * sum(game_seconds(played[n][0]) for t in tables for n in t.names)


def run_heat(
    entrants: Sequence[tuple[Scenario, Sketch]], heat: int, search: BalanceSpec, run: Run
) -> list[Floats]:
    """Give each one's levels. Adults play once for all that differ only in a handicap."""
    tasks, steps = dict[str, HeatJobs](), list[list[str]]()
    for table, sketch in entrants:
        steps.append([])
        for company in _companies(table, sketch, heat, search, run):
            played = company.all_jobs[0].scenario.model_dump(mode="json")
            steps[-1].append(f"race/{digest([heat, played, company.measures])}")
            tasks[steps[-1][-1]] = company

    def work(left: list[HeatJobs]) -> Generator[HeatLevels, None, None]:
        queue = [job for company in left for job in company.all_jobs]
        total = sum(job.batch.games * job.scenario.rotations for job in queue)
        with run.counting(total, f"Racing {len(entrants)} candidates"):
            played = run.trials(queue)
            yield from (_look(company, played) for company in left)

    looks = run.steps(tasks, HeatLevels, work)
    worlds = min(search.table.world_count, HEATS[heat].worlds)
    return [
        np.array([own or [np.nan] * worlds for name in names for own in looks[name].levels])
        for names in steps
    ]


def _companies(
    table: Scenario, sketch: Sketch, heat: int, search: BalanceSpec, run: Run
) -> Iterator[HeatJobs]:
    worlds = table.worlds and table.worlds.first(HEATS[heat].worlds)
    tables, played = search.raced_at(table.model_copy(update={"worlds": worlds}))

    def job(scenario: Scenario, place: int, among: int) -> Job:
        rounds = games_in(heat, search) / among / scenario.rotations / scenario.world_count
        indices = max(1, round(rounds)) * scenario.world_count
        return Job(scenario, Batch(run.fresh_seed("race", heat, place), indices))

    for company in dict.fromkeys(each.company for each in tables):
        names = [name for each in tables if each.company is company for name in each.names]
        if measures := [each for each in sketch.measures if each.scenario in names]:
            read = {each.scenario: played[each.scenario] for each in measures}
            jobs = {n: [job(s, k, len(own)) for k, s in enumerate(own)] for n, own in read.items()}
            yield HeatJobs(jobs, measures)


def _look(company: HeatJobs, played: Iterator[Rows]) -> HeatLevels:
    found: dict[Sketched, Floats | None] = {}
    for name, jobs in company.jobs.items():
        table, rows = jobs[0].scenario, np.concatenate([next(played) for _ in jobs])
        metrics = catalogue(table.players, table.may_topple)
        own = [each for each in company.measures if each.scenario == name]
        columns = [MetricColumn(name, metrics[each.key], trick=each.trick) for each in own]
        found |= zip(own, likely_levels(table, rows, columns), strict=True)
    levels = (found[each] for each in company.measures)
    return HeatLevels(
        levels=[[] if own is None else own.round(_DECIMALS).tolist() for own in levels]
    )
