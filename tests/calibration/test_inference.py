import numpy as np
import pytest

from paletti_sim.methods.approximate_bayes import ReferenceTable, central
from paletti_sim.searches.calibration import sheets as calibration_sheets
from paletti_sim.searches.calibration.design import (
    MOST_GAMES_A_DRAW,
    Cohort,
    FitDesign,
    LogEntry,
)
from paletti_sim.searches.calibration.fit import tabulate
from paletti_sim.searches.calibration.posterior import Fitter, Posterior
from paletti_sim.searches.calibration.predictive_check import check_log
from paletti_sim.searches.calibration.priors import PACE, PACE_PRIOR, Prior
from paletti_sim.searches.calibration.sheets import Mean
from tests.calibration.evenings import pace_intervals
from tests.stats.simulation import at_most

NAN = np.nan


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def design_of(entries):
    return FitDesign(log=entries, simulated=True, draws=1, priors={}, paced=["timing.pull_s"])


def fit_of(sample):
    """Tabulate a sample of shape (draws, keys)."""
    priors = [Prior(key=str(at), assumed=1, low=1, high=2) for at in range(sample.shape[1])]
    log = [LogEntry(4, "casual", None, None, None, None)]
    design = FitDesign(log=log, simulated=True, draws=1, priors={"casual": priors}, paced=[])
    posterior = Posterior.of_parts([dict(zip(design.fitted, sample.T, strict=True))], {})
    return tabulate(design, posterior, np.zeros((1, 1, design.parts[0].observed.shape[-1])))


def test_the_posterior_of_a_noisy_reading_is_the_known_one(rng):
    truths = rng.random((5000, 2))
    readings = np.column_stack([truths[:, 0] + rng.normal(0, 0.02, 5000), rng.random(5000)])
    sample = ReferenceTable(truths, readings, np.ones(2)).posterior(np.array([0.7, 0.5]))
    assert sample[:, 0].mean() == pytest.approx(0.7, abs=0.008)
    assert sample[:, 0].std() == pytest.approx(0.02, rel=0.25)
    assert [each.informed for each in fit_of(sample).parameters.values()] == [True, False]
    assert fit_of(sample).confounded == []


def test_a_reading_that_ties_with_many_and_tells_nothing_leaves_the_prior(rng):
    coins = rng.integers(2, size=(3000, 1)).astype(float)
    sample = ReferenceTable(rng.random((3000, 1)), coins, np.ones(1)).posterior(np.ones(1))
    assert fit_of(sample).parameters["0"].width > 0.9


def test_parameters_seen_only_as_a_sum_are_confounded(rng):
    truths = rng.random((5000, 2))
    sums = truths.sum(axis=1, keepdims=True) + rng.normal(0, 0.02, (5000, 1))
    sample = ReferenceTable(truths, sums, np.ones(2)).posterior(np.array([1.0]))
    assert [pair.keys for pair in fit_of(sample).confounded] == [("0", "1")]


def test_the_written_values_lie_on_a_curved_ridge_where_the_medians_do_not(rng):
    angles = rng.uniform(0, 1.5 * np.pi, 300)
    ridge = {"x": np.cos(angles), "y": np.sin(angles)}
    assert np.hypot(*map(np.median, ridge.values())) < 0.9
    assert np.hypot(*central(ridge).values()) == pytest.approx(1)


def test_kinds_of_hands_share_one_pace_and_the_surer_counts_for_more(rng):
    sure, unsure = rng.normal(0.5, 0.01, 300), rng.normal(0.55, 0.1, 300)
    tied = unsure + rng.normal(0, 0.01, 300)
    posterior = Posterior.of_parts([{PACE: sure}, {"jolt": tied, PACE: unsure}], {})
    assert not posterior.paces_differ
    assert np.mean(posterior.sample[PACE]) == pytest.approx(0.5, abs=0.005)
    assert np.std(posterior.sample["jolt"]) < 0.02
    assert Posterior.of_parts([{PACE: sure}, {PACE: sure + 0.2}], {}).paces_differ


def test_a_loose_key_is_left_out_and_the_others_are_chosen_beside_its_assumed_value(rng):
    loose = rng.random(300)
    sample = {"jolt": loose, PACE: 0.4 + 0.2 * loose + rng.normal(0, 0.005, 300)}
    chosen = Posterior.of_parts([sample], {"jolt": 0.9, PACE: 0.5}).chosen
    assert chosen == {PACE: pytest.approx(0.58, abs=0.005)}


def paced(rng, games, turns=40):
    """A fitter of nothing but the pace, and a maker of made-up logs with given paces."""
    (part,) = design_of([LogEntry(4, "casual", 25, turns, None, None)] * games).parts
    quantiles = rng.random((2000, 1))

    def logs(paces, unevenness=0.02):
        sheets = np.tile(part.cohorts[0].sheet, (len(paces), 1, 1, 1))
        sheets[:, 0, :, 0] *= paces * rng.lognormal(0, unevenness, (len(paces), games))
        return calibration_sheets.means(sheets)

    return Fitter(part, quantiles, logs(PACE_PRIOR.value_at(quantiles))), logs


def test_a_table_that_keeps_uneven_time_gets_a_wider_pace(rng):
    fitter, logs = paced(rng, 30)
    even, uneven = (fitter.fit(logs(np.ones((1, 1)), each)[0], 0)[PACE] for each in (0.02, 0.6))
    assert uneven.std() > 1.5 * even.std()


@pytest.mark.parametrize(("evenings", "games", "turns"), [(1, 1, 40), (1, 3, None), (8, 3, 40)])
def test_the_pace_covers_the_usual_one_though_evenings_differ(rng, evenings, games, turns):
    fitter, logs = paced(rng, evenings * games, turns)
    paces = rng.lognormal(0, 0.2, (100, evenings)).repeat(games, axis=1)
    samples = [fitter.fit(log, seed)[PACE] for seed, log in enumerate(logs(paces))]
    low, high = PACE_PRIOR.value_at(np.quantile(samples, (0.025, 0.975), axis=1))
    assert np.mean((low < 1) & (high > 1)) >= 0.88


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("kinds", [("casual",), ("casual", "child")])
@pytest.mark.parametrize("evenings", [[24], [20, 2, 2]])
def test_the_pace_covers_though_most_games_are_of_one_evening(evenings, kinds, dated):
    low, high = pace_intervals(evenings, 200, dated=dated, kinds=kinds)
    assert np.sum((low > 1) | (high < 1)) <= at_most(0.05, 200)


def test_dates_that_show_many_evenings_narrow_the_pace():
    dated, undated = (np.ptp(pace_intervals([3] * 20, 1, dated=each)) for each in (True, False))
    assert dated < undated / 2


def test_a_blank_cell_counts_for_nothing():
    sheet = np.array([[10, NAN, 5, NAN], [NAN, 30, 2, NAN], [20, 50, NAN, NAN]])
    wanted = [Mean.MINUTES, Mean.TURNS, Mean.RED, Mean.LOG_TEMPO, Mean.COLLAPSE]
    assert calibration_sheets.counts(sheet)[wanted].tolist() == [2, 2, 2, 1, 0]
    assert calibration_sheets.means(sheet)[wanted[:3]].tolist() == [15, 40, 0.5]


def test_a_long_log_is_imitated_in_part_with_every_pattern_of_blanks():
    common, rare = (
        LogEntry(4, "casual", None, 40, 3, None),
        LogEntry(4, "casual", 20, None, 3, None),
    )
    (part,) = design_of([common] * 5000 + [rare]).parts
    assert MOST_GAMES_A_DRAW <= part.games_played <= MOST_GAMES_A_DRAW + 2
    assert calibration_sheets.counts(part.cohorts[0].played)[Mean.MINUTES] == 1


def test_many_figures_do_not_make_false_misfits(rng):
    def sheets(*shape):
        cells = np.full((*shape, 9, 30, 4), NAN)
        cells[..., :2] = rng.normal(40, 8, (*shape, 9, 30, 2))
        return cells

    replicas = calibration_sheets.means(sheets(600))
    logs = ([Cohort(4, "casual", own, own) for own in sheets()] for _ in range(60))
    # Each of the 27 figures at 99% alone would fail a quarter of the logs.
    assert sum(any(each.misfit for each in check_log(log, replicas)) for log in logs) <= 6


def test_a_misfit_spread_over_small_tables_is_found_in_their_pool(rng):
    usual, sizes = {2: 30, 3: 40, 4: 50}, {2: 3, 3: 4, 4: 5}

    def sheets(turns):
        return np.stack([turns * NAN, turns, turns * NAN, turns * NAN], axis=-1)

    played = [sheets(rng.normal(usual[n], 8, (600, sizes[n])).clip(1)) for n in usual]
    replicas = np.stack([calibration_sheets.means(each) for each in played], axis=1)

    def checks(excess):
        log = {n: sheets(usual[n] + excess + np.linspace(-8, 8, sizes[n])) for n in usual}
        return check_log([Cohort(n, "casual", own, own) for n, own in log.items()], replicas)

    assert not any(each.misfit for each in checks(0))
    (misfit,) = (each for each in checks(9.5) if each.misfit)
    assert (misfit.players, misfit.figure, misfit.games) == (None, "turns", 12)
    assert misfit.predicted == pytest.approx(500 / 12, abs=0.4)


def test_only_figures_of_several_tables_with_the_same_hands_are_pooled(rng):
    timed, counted = np.array([[20, NAN, 3, NAN, NAN]]), np.array([[NAN, 40, 3, NAN, NAN]])
    tables = [(2, "casual", timed), (3, "casual", counted), (3, "child", timed)]
    cohorts = [Cohort(players, hands, sheet, sheet) for players, hands, sheet in tables]
    checks = check_log(cohorts, rng.random((50, 3, Mean.TOPPLED)))
    pools = [(each.hands, each.figure) for each in checks if not each.players]
    assert pools == [("casual", "top_floor"), ("casual", "red")]
