"""Made-up games in which every candidate's gap and side effects are known."""

from functools import cached_property

import numpy as np

from paletti_sim.scenario.variants import each_alone
from paletti_sim.studies.command_plans import plan_comparison
from tests.experiments.folders import found, summary_of
from tests.made_up import made_up_rows, write_results


def truth(gap, *, longer=0, no_winner=0.05):
    """Seat 1 is `gap` ahead."""
    return {"gap": gap, "longer": longer, "no_winner": no_winner}


class World:
    """A comparison's folder. For each player count, it takes the baseline's truth and then the
    candidates', which are named `points=[1,1,1]`, `points=[2,1,1]` and so on.
    """

    def __init__(self, folder, truths, games=20_000, seed=1):
        candidates = len(next(iter(truths.values()))) - 1
        points = [[thick, 1, 1] for thick in range(1, candidates + 1)]
        scenarios = each_alone([], {"players": list(truths), "points": points})
        known = (each for own in truths.values() for each in own)
        rows = {
            name: _games(scenarios[name].players, games, [seed, place], **own)
            for place, (name, own) in enumerate(zip(scenarios, known, strict=True))
        }
        plan = plan_comparison(scenarios).to_json()
        self.stored = write_results(folder, rows, scenarios=scenarios, plan=plan, seed=seed)

    @cached_property
    def finding(self):
        return found(self.stored, "fix")

    @cached_property
    def ranking(self):
        return summary_of(self.stored, "compare")["ranking"]


def _games(players, games, seed, gap, longer, no_winner):
    shares = np.full(players, 1 / players - gap / (players - 1))
    shares[0] = 1 / players + gap
    rows = made_up_rows(games, players, shares=shares, no_winner=no_winner, seed=seed)
    rows["minutes"] += longer
    return rows
