"""Made-up games in which every candidate's gap and side effects are known."""

import numpy as np

from paletti_sim.runner.run import Run
from paletti_sim.scenario.variants import each_alone
from paletti_sim.store.ledger import OwnLedger
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.command_plans import plan_comparison
from paletti_sim.studies.variant_groups import with_fix_question
from tests.experiments.folders import find, summary_of
from tests.made_up import made_up_rows, write_results


def truth(gap, *, longer=0, no_winner=0.1, at_first=None):
    """Seat 1 is `gap` ahead. `at_first` is a lucky gap that it shows on the run's own seed."""
    return {"gap": gap, "longer": longer, "no_winner": no_winner, "at_first": at_first}


class World(Run):
    """Stands in for a run. For each player count, it takes the baseline's truth and then the
    candidates', which are named `points=[1,1,1]`, `points=[2,1,1]` and so on.
    """

    def __init__(self, folder, truths, games=20_000, seed=1):
        candidates = len(next(iter(truths.values()))) - 1
        points = [[thick, 1, 1] for thick in range(1, candidates + 1)]
        self.scenarios = each_alone([], {"players": list(truths), "points": points})
        known = (each for own in truths.values() for each in own)
        self.truths = dict(zip(self.scenarios, known, strict=True))
        self.seed, self.jobs = seed, []
        plan = with_fix_question(plan_comparison(self.scenarios)).to_json()
        rows = {name: self._games(name, seed, games) for name in self.scenarios}
        super().__init__(
            write_results(folder, rows, scenarios=self.scenarios, plan=plan, seed=seed)
        )

    def confirm(self):
        Answers(self)
        return self

    @property
    def answer(self):
        return find(self.stored).answers[-1]

    @property
    def summary(self):
        return summary_of(self.stored, "compare")

    @property
    def outcomes(self):
        return [(c["scenario"].split("=")[-1], c["outcome"]) for c in self.summary["confirmations"]]

    @property
    def own_ledger(self):
        return OwnLedger(self.stored.path, self.stored.manifest, set_aside=print)

    def trials(self, jobs):
        for scenario, batch, _ in jobs:
            name = next(name for name, each in self.scenarios.items() if each == scenario)
            self.jobs.append((name, batch))
            yield self._games(name, batch.seed, batch.games).reshape(-1, 1)

    def _games(self, name, seed, games):
        known, players = self.truths[name], self.scenarios[name].players
        is_lucky = seed == self.seed and known["at_first"] is not None
        gap = known["at_first" if is_lucky else "gap"]
        shares = np.full(players, 1 / players - gap / (players - 1))
        shares[0] = 1 / players + gap
        own_seed = [seed, list(self.scenarios).index(name)]
        rows = made_up_rows(
            games, players, shares=shares, no_winner=known["no_winner"], seed=own_seed
        )
        rows["minutes"] += known["longer"]
        return rows
