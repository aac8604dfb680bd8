"""A calibration: fit the log, check the fit against fresh logs, and play the fitted tables."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from paletti_sim.experiments.calibration.design import Cohort, FitDesign
from paletti_sim.experiments.calibration.fit import Distribution, Fit
from paletti_sim.experiments.calibration.imitation import Imitator
from paletti_sim.experiments.calibration.posterior import EVENING_SPREAD, Posterior
from paletti_sim.experiments.calibration.priors import with_settings
from paletti_sim.experiments.calibration.sheets import RED, SHEET_COLUMNS, sheet_of
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.tally import Floats
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.stored_games import StoredGames

_STEPS = 10


class _Replicas(Section):
    tallies: list[list[list[float]]]


def calibrate(design: FitDesign, run: Run) -> Fit:
    imitator = Imitator(run, design)

    def fit_each_kind_of_hands() -> Posterior:
        spread = 0 if design.is_first_method else EVENING_SPREAD
        priors = {} if design.is_first_method else design.fitted
        samples = [
            imitator.fitter(part).fit(part.observed, run.fresh_seed("fit", index), spread)
            for index, part in enumerate(design.parts)
            if part.priors
        ]
        return Posterior.of_parts(samples, {key: p.assumed_quantile for key, p in priors.items()})

    def play_replicas() -> _Replicas:
        return _Replicas(tallies=imitator.replicas(posterior, run.fresh_seed("replicas")).tolist())

    posterior = run.step("posterior", Posterior, fit_each_kind_of_hands)
    replicas = np.array(run.step("replicas", _Replicas, play_replicas).tallies)
    fit = Fit(run.stored.scenario(design.cohorts[0].assumed), design, posterior, replicas)
    _check_ledger(fit, run.manifest)
    with suppress(NotPlayedError):
        run.require(run.manifest.planned, run.manifest.games)
        run.follow_up(_fitted_tables(fit, run.manifest), run.manifest.batch)
        fit = replace(fit, distributions=list(_distributions(design.cohorts, run.stored)))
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


def _distributions(cohorts: Sequence[Cohort], stored: StoredGames) -> Iterator[Distribution]:
    """Set each logged column beside the stored games of the tables, mixed as the log is."""
    for column, name in enumerate(SHEET_COLUMNS[:-1]):
        cells = [cohort.sheet[np.isfinite(cohort.sheet[:, column]), column] for cohort in cohorts]
        if not (logged := np.concatenate(cells)).size:
            continue
        steps = np.linspace(0, logged.max(), _STEPS + 1)[1:]
        steps = np.arange(1.0, RED + 1) if name == "top_floor" else steps
        weights = [len(own) for own in cells]
        assumed, fitted = (
            np.average(
                [_shares_at_most(stored, table, column, steps) for table in tables], 0, weights
            )
            for tables in zip(*((c.assumed, c.fitted) for c in cohorts), strict=True)
        )
        yield Distribution(name, steps, _at_most(logged, steps) / len(logged), assumed, fitted)


def _at_most(values: Floats, steps: Floats) -> Floats:
    return np.searchsorted(np.sort(values), steps, side="right").astype(float)


def _shares_at_most(stored: StoredGames, name: str, column: int, steps: Floats) -> Floats:
    counts = [_at_most(sheet_of(block)[:, column], steps) for block in stored.blocks(name)]
    return np.asarray(np.sum(counts, axis=0) / stored.games_of(name))
