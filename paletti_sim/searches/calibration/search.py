"""A calibration: fit the log, check the fit against fresh logs, and play the fitted tables."""

from paletti_sim.runner.run import Run
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.fit import Fit, fitted_tables, tabulate
from paletti_sim.searches.calibration.posterior import Posterior
from paletti_sim.searches.calibration.simulated_logs import LogSimulator
from paletti_sim.searches.findings import store_findings, stored_findings


def calibrate(design: FitDesign, run: Run) -> None:
    if (fit := stored_findings(run, Fit)) is None:
        simulator = LogSimulator(run, design)
        samples = [
            simulator.fitter(part).fit(part.observed, run.fresh_seed("fit", index))
            for index, part in enumerate(design.parts)
            if part.priors
        ]
        assumed = {key: prior.assumed_quantile for key, prior in design.fitted.items()}
        posterior = Posterior.of_parts(samples, assumed)
        fit = tabulate(design, posterior, simulator.replicas(posterior, run.fresh_seed("replicas")))
        store_findings(run, fit)
    run.begin("fitted")
    run.follow_up(fitted_tables(fit, design, run.manifest), run.manifest.batch)
