"""Simulated logs with the make-up of the real one, played at given values of the assumptions."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.runner.forecast import Stages, Work, seconds_of
from paletti_sim.runner.run import Job, Run
from paletti_sim.runner.workers import game_seconds
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.searches.calibration import sheets
from paletti_sim.searches.calibration.design import Cohort, FitDesign, HandsLog
from paletti_sim.searches.calibration.posterior import Fitter, Posterior
from paletti_sim.searches.calibration.priors import real_keys, with_settings
from paletti_sim.store.manifest import Batch, Manifest

_DRAWS_A_STEP = 250
# Enough to place the 99% limit of the check.
_REPLICA_LOGS = 600


class _TableStep(Section):
    """Some draws of the priors, and the means of the logs that they played."""

    quantiles: list[list[float]]
    tallies: list[list[list[float]]]


@dataclass(frozen=True)
class LogSimulator:
    run: Run
    design: FitDesign

    def logs(
        self, cohorts: Sequence[Cohort], draws: Mapping[str, Floats], seed: int, repeats: int = 1
    ) -> Iterator[list[Floats]]:
        """Yield, for each draw of prior quantiles, each cohort's stack of `repeats` sheets."""
        priors = self.design.fitted
        points = np.column_stack([priors[key].value_at(own) for key, own in draws.items()])

        def jobs() -> Iterator[Job]:
            for index, point in enumerate(points.tolist()):
                values = dict(zip(draws, point, strict=True))
                for cohort in cohorts:
                    table = self.run.manifest.scenarios[cohort.assumed]
                    table = with_settings(table, real_keys(values, table, self.design.paced))
                    games = repeats * len(cohort.played)
                    batch = Batch(seed=fresh_seed(seed, index, cohort.label), games=games)
                    yield Job(table, batch, counts_wins=False)

        log: list[Floats] = []
        for rows in self.run.trials(jobs()):
            cohort = cohorts[len(log)]
            log.append(sheets.like(cohort.played, rows, cohort.hands))
            if len(log) == len(cohorts):
                yield log
                log = []

    def tallied(
        self, cohorts: Sequence[Cohort], draws: Mapping[str, Floats], seed: int, repeats: int = 1
    ) -> Floats:
        """Give the means of those logs, of shape (draws x repeats, cohorts, means)."""
        logs = self.logs(cohorts, draws, seed, repeats)
        by_draw = [np.stack(list(map(sheets.means, log)), axis=1) for log in logs]
        return np.concatenate(by_draw).round(5)

    def fitter(self, part: HandsLog) -> Fitter:
        """Play the reference table of the hands that are fitted together, a step at a time."""
        draws, table = self.design.draws, f"table-{self.design.parts.index(part) + 1}"
        self.run.begin(table)
        sizes = {
            f"{table}/step-{number:03}": min(_DRAWS_A_STEP, draws - first)
            for number, first in enumerate(range(0, draws, _DRAWS_A_STEP), 1)
        }

        def play(names: list[str]) -> Generator[_TableStep, None, None]:
            games = sum(sizes[name] for name in names) * part.repeats * part.games_played
            with self.run.counting(games, f"Fitting {' and '.join(part.kinds)}"):
                yield from (self._step(part, sizes[n], self.run.fresh_seed(n)) for n in names)

        steps = self.run.steps({name: name for name in sizes}, _TableStep, play).values()
        quantiles = np.concatenate([step.quantiles for step in steps])
        simulated = np.concatenate([step.tallies for step in steps])
        return Fitter(part, quantiles.repeat(part.repeats, axis=0), simulated)

    def replicas(self, posterior: Posterior, seed: int) -> Floats:
        """Give the means of fresh logs, each played at one draw of the posterior."""
        self.run.begin("replicas")
        logs = min(_REPLICA_LOGS, self.design.draws)
        draws = {key: np.resize(own, logs) for key, own in posterior.sample.items()}
        with self.run.counting(logs * sum(p.games_played for p in self.design.parts), "Checking"):
            return self.tallied(self.design.cohorts, draws, seed)

    def _step(self, part: HandsLog, size: int, seed: int) -> _TableStep:
        quantiles = np.random.default_rng(seed).random((size, len(part.priors))).round(5)
        draws = {prior.key: own for prior, own in zip(part.priors, quantiles.T, strict=True)}
        simulated = self.tallied(part.cohorts, draws, seed, part.repeats)
        return _TableStep(quantiles=quantiles.tolist(), tallies=simulated.tolist())


def fitting_stages(design: FitDesign, manifest: Manifest) -> Stages:
    game = game_seconds(manifest.scenarios[design.cohorts[0].assumed])
    logs = [part.games_played * game for part in design.parts]
    seconds = {
        f"table-{number}": design.draws * part.repeats * log * bool(part.priors)
        for number, (part, log) in enumerate(zip(design.parts, logs, strict=True), 1)
    }
    seconds["replicas"] = min(_REPLICA_LOGS, design.draws) * sum(logs)
    seconds["fitted"] = seconds_of((each.assumed for each in design.cohorts), manifest)
    return {stage: Work.exactly(each) for stage, each in seconds.items()}
