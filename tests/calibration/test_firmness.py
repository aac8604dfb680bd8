"""A verdict is firm only where the noise between seeds could not turn it."""

import numpy as np
import pytest

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.status import Status
from paletti_sim.searches.calibration.design import FitDesign, LogEntry
from paletti_sim.searches.calibration.fit import tabulate
from paletti_sim.searches.calibration.posterior import Posterior
from paletti_sim.searches.calibration.priors import PACE
from paletti_sim.searches.calibration.seat_shares import LoggedShare

LOG = [LogEntry(4, "casual", 20, None, None, None)] * 12
DESIGN = FitDesign(log=LOG, simulated=True, draws=300, priors={}, paced=["timing.pull_s"])


def fit_with(seed, middle=0.5, width=0.2, off=0.0):
    """The posterior is even over `width`, and the log lies `off` deviations from the replicas."""
    rng = np.random.default_rng(seed)
    sample = {PACE: middle + width * (rng.random(300) - 0.5)}
    replicas = rng.normal(20 + off, 1, (600, 1, DESIGN.parts[0].observed.shape[-1]))
    return tabulate(DESIGN, Posterior.of_parts([sample], {}), replicas)


@pytest.mark.parametrize("close", [{"width": 0.705}, {"middle": 0.12}, {"off": 2.6}])
def test_a_close_call_is_never_firm(close):
    fits = [fit_with(seed, **close) for seed in range(30)]
    assert len({fit.status for fit in fits}) == 2
    assert not any(fit.is_firm for fit in fits)


@pytest.mark.parametrize(("off", "status"), [(0, Status.MET), (6, Status.MISSED)])
def test_a_clear_case_is_firm_with_every_seed(off, status):
    fits = [fit_with(seed, off=off) for seed in range(30)]
    assert {(fit.status, fit.is_firm, fit.is_check_firm) for fit in fits} == {(status, True, True)}


@pytest.mark.parametrize(("apart", "nearly"), [(0.02, False), (0.16, True)])
def test_paces_that_only_just_agree_are_a_close_call(apart, nearly):
    rng = np.random.default_rng(0)
    samples = [{PACE: rng.normal(0.4 + shift, 0.05, 300)} for shift in (0, apart)]
    posterior = Posterior.of_parts(samples, {})
    assert (posterior.paces_differ, posterior.paces_nearly_differ) == (False, nearly)


@pytest.mark.parametrize(("low", "is_firm"), [(0.27, False), (0.4, True)])
def test_a_seat_that_only_just_differs_is_a_close_call(low, is_firm):
    logged, simulated = Estimate(0.5, low, 0.7), Estimate(0.25, 0.24, 0.26)
    share = LoggedShare(DESIGN.cohorts[0], "winner", 1, 15, 30, logged, simulated)
    assert (share.differs, share.differs_firmly) == (True, is_firm)
