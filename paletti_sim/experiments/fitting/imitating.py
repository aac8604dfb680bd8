"""Simulated logs with the make-up of the real one, played at given values of the assumptions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from paletti_sim.experiments.fitting import tallies
from paletti_sim.experiments.fitting.design import Cohort, Design, Part
from paletti_sim.experiments.fitting.posterior import Fitter
from paletti_sim.experiments.fitting.priors import real_keys, with_settings
from paletti_sim.runner.play import Run
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.stats.moments import Floats
from paletti_sim.store.manifest import Batch

_DRAWS_A_STEP = 250


@dataclass(frozen=True)
class Imitator:
    run: Run
    design: Design

    def logs(
        self, cohorts: Sequence[Cohort], draws: Mapping[str, Floats], seed: int, repeats: int = 1
    ) -> Iterator[list[Floats]]:
        """For each draw of prior quantiles, each cohort's stack of `repeats` sheets."""
        priors = self.design.fitted
        points = np.column_stack([priors[key].value_at(own) for key, own in draws.items()])

        def jobs() -> Iterator[tuple[Scenario, Batch]]:
            for index, point in enumerate(points.tolist()):
                values = dict(zip(draws, point, strict=True))
                for cohort in cohorts:
                    table = self.run.manifest.scenarios[cohort.assumed]
                    table = with_settings(table, real_keys(values, table, self.design.paced))
                    games = repeats * len(cohort.played)
                    yield table, Batch(seed=fresh_seed(seed, index, cohort.label), games=games)

        sheets: list[Floats] = []
        for rows in self.run.rows(jobs()):
            sheets.append(tallies.like(cohorts[len(sheets)].played, rows))
            if len(sheets) == len(cohorts):
                yield sheets
                sheets = []

    def tallied(
        self, cohorts: Sequence[Cohort], draws: Mapping[str, Floats], seed: int, repeats: int = 1
    ) -> Floats:
        """Of shape (draws x repeats, cohorts, tallies)."""
        logs = self.logs(cohorts, draws, seed, repeats)
        by_draw = [np.stack(list(map(tallies.means, sheets)), axis=1) for sheets in logs]
        return np.concatenate(by_draw).round(5)

    def fitter(self, part: Part) -> Fitter:
        """Plays whatever the ledger lacks of the part's reference table."""
        ledger, draws = self.run.ledger, self.design.draws
        table = f"table-{self.design.parts.index(part) + 1}"
        sizes = {
            f"{table}/step-{number:03}": min(_DRAWS_A_STEP, draws - first)
            for number, first in enumerate(range(0, draws, _DRAWS_A_STEP), 1)
        }
        steps = {name: step for name in sizes if (step := ledger.read(name))}
        missing = {name: size for name, size in sizes.items() if name not in steps}
        games = sum(missing.values()) * part.repeats * part.games_played
        with self.run.counting(games, f"Fitting {part.cohorts[0].hands}"):
            for name, size in missing.items():
                steps[name] = self._step(part, size, fresh_seed(self.run.manifest.seed, name))
                ledger.write(name, steps[name])
        quantiles, simulated = (
            np.concatenate([steps[name][field] for name in sizes])
            for field in ("quantiles", "tallies")
        )
        return Fitter(part, quantiles.repeat(part.repeats, axis=0), simulated)

    def _step(self, part: Part, size: int, seed: int) -> dict[str, object]:
        quantiles = np.random.default_rng(seed).random((size, len(part.priors))).round(5)
        draws = {prior.key: own for prior, own in zip(part.priors, quantiles.T, strict=True)}
        simulated = self.tallied(part.cohorts, draws, seed, part.repeats)
        return {"quantiles": quantiles.tolist(), "tallies": simulated.tolist()}
