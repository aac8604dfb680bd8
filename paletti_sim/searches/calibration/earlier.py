"""The fit of a folder of version 0.1 to 0.3, whose ledger has its posterior and no tables."""

import numpy as np
from pydantic import ValidationError

from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.fit import Fit, fitted_tables, tabulate
from paletti_sim.searches.calibration.posterior import Posterior


class _Replicas(Section):
    tallies: list[list[list[float]]]


def earlier_fit(design: FitDesign, run: Run) -> Fit:
    try:
        posterior = Posterior.model_validate(run.stored.ledger.read("posterior"))
        replicas = np.array(_Replicas.model_validate(run.stored.ledger.read("replicas")).tallies)
    except ValidationError:
        raise NotPlayedError from None
    # The entries of version 0.1 do not name their run, but its fitted tables follow from them.
    shape = (len(design.cohorts), design.parts[0].observed.shape[-1])
    if posterior.sample.keys() == design.fitted.keys() and replicas.shape[1:] == shape:
        fit = tabulate(design, posterior, replicas)
        tables, stored = fitted_tables(fit, design, run.manifest), run.manifest.scenarios
        pairs = ((own, stored.get(name, own)) for name, own in tables.items())
        if all((own.hands, own.timing) == (held.hands, held.timing) for own, held in pairs):
            return fit
    raise BadInputError(
        "This folder's ledger/ is foreign: it holds the fit of another run. Put its own back, or "
        "fit the log again in a new folder."
    )
