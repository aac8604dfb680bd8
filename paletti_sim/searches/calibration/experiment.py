"""A calibration: fit the log, check the fit against fresh logs, and play the fitted tables."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.fit import Fit
from paletti_sim.searches.calibration.posterior import EVENING_SPREAD, Posterior
from paletti_sim.searches.calibration.priors import with_settings
from paletti_sim.searches.calibration.simulated_logs import LogSimulator
from paletti_sim.store.manifest import Manifest


class _Replicas(Section):
    tallies: list[list[list[float]]]


def calibrate(design: FitDesign, run: Run) -> Fit:
    simulator = LogSimulator(run, design)

    def fit_each_kind_of_hands() -> Posterior:
        spread = 0 if design.is_first_method else EVENING_SPREAD
        priors = {} if design.is_first_method else design.fitted
        samples = [
            simulator.fitter(part).fit(part.observed, run.fresh_seed("fit", index), spread)
            for index, part in enumerate(design.parts)
            if part.priors
        ]
        return Posterior.of_parts(samples, {key: p.assumed_quantile for key, p in priors.items()})

    def play_replicas() -> _Replicas:
        return _Replicas(tallies=simulator.replicas(posterior, run.fresh_seed("replicas")).tolist())

    posterior = run.step("posterior", Posterior, fit_each_kind_of_hands)
    replicas = np.array(run.step("replicas", _Replicas, play_replicas).tallies)
    fit = Fit(run.stored.scenario(design.cohorts[0].assumed), design, posterior, replicas)
    _check_ledger(fit, run.manifest)
    with suppress(NotPlayedError):
        run.require(run.manifest.planned, run.manifest.games)
        run.begin("fitted")
        run.follow_up(_fitted_tables(fit, run.manifest), run.manifest.batch)
        fit = replace(fit, is_played=True)
    return fit


def _check_ledger(fit: Fit, manifest: Manifest) -> None:
    """The entries of version 0.1 do not name their run, but its fitted tables follow from them."""
    design = fit.design
    means = (len(design.cohorts), design.parts[0].observed.shape[-1])
    is_alike = (
        fit.posterior.sample.keys() == design.fitted.keys() and fit.replicas.shape[1:] == means
    )
    if not is_alike or manifest.clash_with(_fitted_tables(fit, manifest), manifest.seed):
        raise BadInputError(
            "This folder's ledger/ is foreign: it holds the fit of another run. Move it away, "
            "and run the folder's command again."
        )


def _fitted_tables(fit: Fit, manifest: Manifest) -> dict[str, Scenario]:
    # Stored games keep the note that they were played under, or their folder would refuse them.
    held = manifest.scenarios.get(fit.design.cohorts[0].fitted)
    note = {"calibration": held.calibration if held else fit.calibration}
    return {
        each.fitted: with_settings(manifest.scenarios[each.assumed], fit.settings).model_copy(
            update=note
        )
        for each in fit.design.cohorts
    }
