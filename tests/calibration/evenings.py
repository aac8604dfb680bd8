"""How often the pace's interval holds a group's usual pace, on made-up logs whose evenings differ.

Run it with: python -m tests.calibration.evenings
"""

import numpy as np

from paletti_sim.playtests.log import Log, LoggedGame
from paletti_sim.searches.calibration import sheets
from paletti_sim.searches.calibration.design import design_fit
from paletti_sim.searches.calibration.fit import parameters_of
from paletti_sim.searches.calibration.posterior import EVENING_SPREAD, Fitter, Posterior
from paletti_sim.searches.calibration.priors import PACE, PACE_PRIOR


def pace_intervals(evenings, logs, *, dated, kinds=("casual",)):
    """Fit nothing but the pace, which is usually 1. `evenings` has each one's count of games."""
    rng, dates = np.random.default_rng(0), np.arange(len(evenings)).repeat(evenings)
    hands = np.resize(kinds, len(dates))
    games = (
        LoggedGame(0, 4, 25, 40, hands=str(kind), date=str(date) if dated else None)
        for kind, date in zip(hands, dates, strict=True)
    )
    fitted = design_fit(Log(tuple(games)), [], 1)[0]
    design = fitted.model_validate(fitted.recipe | {"priors": {}})

    def means(part, paces):
        cells = np.tile(part.cohorts[0].sheet, (len(paces), 1, 1, 1))
        cells[:, 0, :, 0] *= paces * rng.lognormal(0, 0.02, cells[:, 0, :, 0].shape)
        return sheets.means(cells)

    paces, samples = rng.lognormal(0, EVENING_SPREAD, (logs, len(evenings)))[:, dates], []
    for part in design.parts:
        quantiles = rng.random((2000, 1))
        fitter = Fitter(part, quantiles, means(part, PACE_PRIOR.value_at(quantiles)))
        own = means(part, paces[:, hands == part.cohorts[0].hands])
        samples.append([fitter.fit(log, rng.integers(2**32)) for log in own])
    posteriors = (Posterior.of_parts(each, {}) for each in zip(*samples, strict=True))
    found = (parameters_of(design, each)[PACE] for each in posteriors)
    return np.transpose([(each.low, each.high) for each in found])


if __name__ == "__main__":
    print("| Evenings | Games in each | With dates | Without |\n| ---: | ---: | --- | --- |")
    for count, games in ((1, 3), (1, 12), (1, 30), (3, 10), (10, 3), (100, 3)):
        found = (pace_intervals([games] * count, 1000, dated=dated) for dated in (True, False))
        cells = (
            f"{np.mean((low < 1) & (high > 1)):.1%}, ±{np.median(np.sqrt(high / low)) - 1:.0%}"
            for low, high in found
        )
        print(f"| {count} | {games} |", " | ".join(cells), "|")
