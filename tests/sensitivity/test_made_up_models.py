"""The machinery on models whose truth is known: a lead over zero, and 45 assumptions."""

import numpy as np
import pytest

from paletti_sim.experiments.sensitivity.claim import Claim, Figure
from paletti_sim.methods.drivers import Suspect, affordable, regress, spread_of, suspects_of
from paletti_sim.methods.robustness import (
    Fate,
    Readings,
    beyond,
    judge_claim,
    overturns,
    past,
    within,
)

ASSUMPTIONS, DRIVER, GAMES, RUNS = 45, 7, 100, 200
LEAD = Figure(terms=(("made up", "lead", 1),), margin=10, unit="points")
AHEAD = Claim(kind="direction", figures=(LEAD,), ways=past(0, 1), games=GAMES)


def observe(rng, truth):
    """A point's games leave a sampling error of 1."""
    return Readings(truth + rng.normal(size=truth.shape), np.ones(truth.shape))


def trial(seed, model, claim=AHEAD, points=40):
    rng = np.random.default_rng(seed)
    places = rng.random((points, ASSUMPTIONS))
    truth = np.reshape(model(places), (points, -1)).astype(float)
    seen = observe(rng, truth)
    suspects = suspects_of(claim.ways, seen, places, claim.games, most_games=25 * GAMES)
    overturned = []
    for suspect in suspects:
        error = (GAMES / suspect.games) ** 0.5
        replay = [(rng.normal(value, error), error) for value in truth[suspect.point]]
        overturned.append(overturns(claim.ways, replay, len(suspects)))
    return judge_claim(claim.ways, seen, is_overturned=any(overturned), tests=1)


def rate(outcome, model, runs=RUNS, **how):
    return np.mean([trial(seed, model, **how) is outcome for seed in range(runs)])


def slope(places):
    """Behind in the top fifth of the driver's range."""
    return 8 * (0.8 - places[:, DRIVER])


def level(lead):
    return lambda places: np.full(len(places), lead)


def test_a_known_flip_is_found_and_never_called_a_hold():
    assert rate(Fate.FLIPS, slope) > 0.9
    assert rate(Fate.HOLDS, slope) < 0.02


def test_a_claim_that_is_true_everywhere_holds():
    assert rate(Fate.HOLDS, lambda places: 4 + 6 * places[:, DRIVER]) > 0.95


def test_pure_noise_neither_holds_nor_often_flips():
    assert rate(Fate.HOLDS, level(0)) == 0
    assert rate(Fate.FLIPS, level(0)) < 0.1


def test_a_lone_replay_overturns_only_with_its_whole_interval():
    assert not overturns(AHEAD.ways, [(-1.8, 1)], replays=1)
    assert overturns(AHEAD.ways, [(-2.0, 1)], replays=1)


def test_unlucky_points_do_not_flip_a_slight_lead():
    assert rate(Fate.FLIPS, level(0.5)) < 0.02


@pytest.mark.parametrize("points", [40, 256])
def test_a_tenth_of_the_points_just_over_the_line_seldom_passes_for_a_hold(points):
    def cliff(places):
        return np.where(np.arange(len(places)) < np.ceil(len(places) / 10), -0.01, 20)

    assert rate(Fate.HOLDS, cliff, points=points) < 0.1


@pytest.mark.parametrize("model", [slope, level(20), level(-20)])
def test_under_thirty_points_nothing_is_decided(model):
    assert rate(Fate.UNDECIDED, model, runs=5, points=29) == 1


def test_one_figure_beyond_its_margin_is_enough_to_matter_and_to_be_unfair():
    def model(places):
        return np.column_stack([level(0)(places), np.where(places[:, DRIVER] < 0.5, 17, 0)])

    def steady(places):
        return np.column_stack([slope(places), level(-17)(places)])

    figures = (LEAD, LEAD)
    matters, slight = (
        Claim(
            kind="verdict",
            figures=figures,
            ways=ways([each.margin for each in figures]),
            games=GAMES,
        )
        for ways in (beyond, within)
    )
    assert rate(Fate.FLIPS, model, runs=10, claim=matters) == 1
    assert rate(Fate.FLIPS, model, runs=10, claim=slight) == 1
    assert rate(Fate.HOLDS, steady, runs=10, claim=matters) == 1
    assert rate(Fate.HOLDS, lambda places: np.zeros((40, 2)), runs=10, claim=slight) == 1


def fits(model):
    for seed in range(RUNS):
        rng = np.random.default_rng(seed)
        places = rng.random((40, ASSUMPTIONS))
        seen = observe(rng, model(places))
        yield regress(places, seen.values), spread_of(seen.values, seen.errors)


def test_the_drivers_are_named_in_order_from_fewer_points_than_assumptions():
    found = [fit.drivers for fit, _ in fits(lambda places: 2 * slope(places) + 6 * places[:, 3])]
    assert np.mean([[each.column for each in own] == [DRIVER, 3] for own in found]) > 0.85
    assert np.mean([own[0].effect for own in found]) == pytest.approx(-16, abs=0.5)


def test_noise_seldom_has_a_driver_or_a_range():
    found = list(fits(level(3)))
    assert np.mean([bool(fit.drivers) for fit, _ in found]) < 0.1
    assert np.mean([spread.usual is not None for _, spread in found]) < 0.07


def test_the_spread_leaves_out_the_sampling_error():
    truth = 4 / 12**0.5
    spreads = [spread for _, spread in fits(lambda places: 4 * places[:, DRIVER])]
    assert np.mean([each.between.value for each in spreads]) == pytest.approx(truth, rel=0.07)
    assert np.mean([each.between.low < truth < each.between.high for each in spreads]) > 0.9


def test_overstated_errors_do_not_rule_out_a_spread():
    values = np.random.default_rng(0).normal(size=40)
    assert spread_of(values, np.full(40, 10)).between.high > 0.5 * values.std()


def test_every_claim_gets_a_replay_before_any_gets_two():
    suspects = [Suspect(0, 0, -3, 10), Suspect(1, 1, -2, 10), Suspect(2, 0, 1, 10)]
    assert affordable(suspects, [1, 1, 2], budget=35) == [0, 2]
