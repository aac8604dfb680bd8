"""Playing a fit: the reference tables, the logs that check it, and games of the fitted tables."""

import numpy as np

from paletti_sim.experiments.fitting.design import Design
from paletti_sim.experiments.fitting.imitating import Imitator
from paletti_sim.experiments.fitting.posterior import Posterior
from paletti_sim.experiments.fitting.priors import with_settings
from paletti_sim.experiments.fitting.record import POSTERIOR, REPLICAS, Fit, read_fit
from paletti_sim.runner.play import Run
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.stats.moments import Floats

# Enough to place the 99% limit of the check.
_REPLICA_LOGS = 600


def play_fit(run: Run) -> Fit:
    """Whatever the folder already holds is read and not played again."""
    results, design = run.play(), Design.of(run.manifest)
    fit = read_fit(results)
    if fit is None:
        imitator, seed = Imitator(run, design), run.manifest.seed
        posterior = Posterior.of_parts(
            [
                imitator.fitter(part).fit(part.observed, fresh_seed(seed, "fit", index))
                for index, part in enumerate(design.parts)
                if part.priors
            ]
        )
        run.ledger.write(POSTERIOR, posterior.model_dump())
        replicas = replicas_of(imitator, posterior, fresh_seed(seed, REPLICAS))
        run.ledger.write(REPLICAS, {"tallies": replicas.tolist()})
        fit = Fit(results, design, posterior, replicas)
    # Stored games keep the note that they were played under, or their folder would refuse them.
    stored = run.manifest.scenarios.get(design.cohorts[0].fitted)
    note = stored.calibration if stored else fit.calibration
    tables = {
        cohort.fitted: with_settings(results.scenario(cohort.assumed), fit.settings).model_copy(
            update={"calibration": note}
        )
        for cohort in design.cohorts
    }
    return Fit(run.follow_up(tables, run.manifest.batch), design, fit.posterior, fit.replicas)


def replicas_of(imitator: Imitator, posterior: Posterior, seed: int) -> Floats:
    """The tallies of fresh logs, each played at one draw of the posterior."""
    design = imitator.design
    logs = min(_REPLICA_LOGS, design.draws)
    draws = {key: np.resize(own, logs) for key, own in posterior.sample.items()}
    with imitator.run.counting(logs * sum(part.games_played for part in design.parts), "Checking"):
        return imitator.tallied(design.cohorts, draws, seed)
