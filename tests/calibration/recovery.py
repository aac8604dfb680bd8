"""How often the intervals of a fit hold the truth, over many simulated logs of one make-up.

Run it with: python -m tests.calibration.recovery
"""

import argparse
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from paletti_sim.library.execution import open_plan
from paletti_sim.library.request import request_of
from paletti_sim.playtests.log import Log, LoggedGame
from paletti_sim.playtests.seating import seating
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.runs import DRAWS, fresh_seed
from paletti_sim.searches.calibration import sheets as calibration_sheets
from paletti_sim.searches.calibration.design import Cohort, FitDesign
from paletti_sim.searches.calibration.posterior import ENDS, LOOSE_WIDTH, Posterior
from paletti_sim.searches.calibration.predictive_check import check_log
from paletti_sim.searches.calibration.simulated_logs import LogSimulator
from paletti_sim.studies.search_plans import plan_calibration

WHOLE = {"minutes": 25.0, "turns": 40, "top_floor": 3, "ending": "collapse"}
SHAKY = {"hands.casual.jolt": 0.08, "pace": 1.25}


def whole_games(count, **more):
    return [LoggedGame(row, 4, **WHOLE, **more) for row in range(count)]


def patchy_games(count):
    """Two, three and four players. Each game has minutes or turns, and a third have no ending."""
    blanks = ({"turns": None}, {"minutes": None}, {"turns": None, "ending": None})
    return [LoggedGame(row, 2 + row // 3 % 3, **WHOLE | blanks[row % 3]) for row in range(count)]


def family_games(count, culprit=1, **more):
    """A child and two adults, who take turns to start."""
    tables = [seating(np.roll(["child", "casual", "casual"], seat)) for seat in range(3)]
    return [
        LoggedGame(row, 3, **WHOLE, hands=tables[row % 3], culprit=culprit, **more)
        for row in range(count)
    ]


class Trial:
    """One reference table, and fresh logs to fit against it."""

    def __init__(self, simulator):
        self.simulator, (self.part,) = simulator, simulator.design.parts
        self.fitter = simulator.fitter(self.part)

    def from_prior(self, logs):
        rng = np.random.default_rng(0)
        return {prior.key: rng.random(logs) for prior in self.part.priors}

    def from_plausible(self, logs):
        """Even over each declared range, which the priors widen. The pace stays as assumed."""
        rng, grid = np.random.default_rng(0), np.linspace(0, 1, 1001)
        ranges = {each.key: each.plausible for each in list_settings()}
        return {
            p.key: np.interp(rng.uniform(*ranges.get(p.key, (1, 1)), logs), p.value_at(grid), grid)
            for p in self.part.priors
        }

    def at(self, values, logs):
        """The assumed values, but for these."""
        grid = np.linspace(0, 1, 1001)
        return {
            p.key: np.full(logs, np.interp(values.get(p.key, p.assumed), p.value_at(grid), grid))
            for p in self.part.priors
        }

    def samples(self, truths):
        logs = self.simulator.tallied(self.part.cohorts, truths, fresh_seed(0, "recovery"))
        return [self.fitter.fit(log, seed) for seed, log in enumerate(logs)]

    def recovery(self, truths):
        """For each key, the share of intervals that cover, and their mean width in quantiles.

        `pinned` is the share that a report would call pinned down, and `ratio` that of the ends.
        """
        samples, found = self.samples(truths), {}
        for key, truth in truths.items():
            low, high = np.quantile([sample[key] for sample in samples], ENDS, axis=1)
            value_at = self.simulator.design.fitted[key].value_at
            found[key] = {
                "covered": np.mean((low <= truth) & (truth <= high)),
                "width": np.mean(high - low),
                "pinned": np.mean((high - low) / np.ptp(ENDS) <= LOOSE_WIDTH),
                "ratio": np.median(value_at(high) / value_at(low)),
            }
        return pd.DataFrame(found)

    def false_alarms(self, truths):
        """How many of the model's own logs it is said not to produce."""
        cohorts, alarms = self.part.cohorts, 0
        logs = list(self.simulator.logs(cohorts, truths, fresh_seed(0, "alarms")))
        for seed, stacks in enumerate(logs):
            own = [
                Cohort(c.players, c.hands, s[0], c.played)
                for c, s in zip(cohorts, stacks, strict=True)
            ]
            sample = self.fitter.fit(
                np.array([calibration_sheets.means(c.sheet) for c in own]), seed
            )
            replicas = self.simulator.replicas(Posterior.of_parts([sample], {}), seed)
            alarms += any(each.misfit for each in check_log(own, replicas))
        return alarms


@contextmanager
def trial(games, draws, folder, layers=()):
    plan = plan_calibration(Log(tuple(games), is_simulated=True), list(layers), draws)
    with open_plan(plan, request_of(None, {"out": folder, "games": 1}), "calibrate") as run:
        yield Trial(LogSimulator(run, FitDesign.read(plan.agenda.questions[0], run.manifest)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--logs", type=int, default=400)
    parser.add_argument("--alarms", type=int, default=0, help="logs of 30 games to check as well")
    parser.add_argument("--out", type=Path, default=Path("results/recovery"))
    parser.add_argument("--only", action="append", help="a case, such as 30-aborts")
    options = parser.parse_args()
    cases = {"30": whole_games(30), "30-patchy": patchy_games(30), "300": whole_games(300)}
    cases |= {f"{count}-aborts": whole_games(count, aborts=3) for count in (30, 300)}
    cases |= {name: family_games(30) for name in ("family", "family-constant")}
    cases["family-100"] = family_games(100)
    cases |= {
        "family-no-culprit": family_games(30, None),
        "family-aborts": family_games(30, aborts=3),
    }
    for name, games in ((name, cases[name]) for name in options.only or cases):
        layers = [{"hand_model": "constant"}] * name.endswith("constant")
        with trial(games, DRAWS, options.out / name, layers) as each:
            truths = {
                "drawn from the priors": each.from_prior(options.logs),
                "as assumed": each.at({}, options.logs // 2),
                "jolt 0.08 and pace 1.25": each.at(SHAKY, options.logs // 2),
            }
            if name.startswith("family"):
                truths = {
                    "drawn from the priors": each.from_prior(options.logs),
                    "drawn from the plausible ranges": each.from_plausible(options.logs),
                }
            for label, truth in truths.items():
                print(f"\n{name} games, truth {label}\n{each.recovery(truth).round(3).T}")
            if name == "30" and options.alarms:
                alarms = each.false_alarms(each.from_prior(options.alarms))
                print(f"\nFalse alarms: {alarms} of {options.alarms}")


if __name__ == "__main__":
    main()
