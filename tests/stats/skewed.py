"""Coverage of means on small runs. `python -m tests.stats.skewed` prints its evidence."""

from functools import cache

import numpy as np

from paletti_sim.engine.batch import play_games
from paletti_sim.estimate.estimator import estimate_metric
from paletti_sim.estimate.metrics import metrics_for
from paletti_sim.estimate.tally import Tally
from paletti_sim.scenario.building import build_scenario
from tests.stats.simulation import covers

TABLES = {
    "Default": {},
    "Two `random` players": {"players": 2, "seats": "random"},
    "Constant hands, `slip=0.3`": {"hand_model": "constant", "hands.casual.slip": 0.3},
}


@cache
def pool(table):
    scenario = build_scenario(TABLES[table])
    rows, metrics = play_games(scenario, 1, 0, 10_000), metrics_for(scenario, 10).values()
    return [(each, each.count(rows).astype(float)) for each in metrics if not each.is_share]


def most_misses(table, games, repeats):
    """Count the runs whose interval missed the pool's mean, for the metric that has most."""
    random = np.random.default_rng(0)

    def misses(metric, values):
        tally = Tally.empty()
        tally.add(np.array([random.choice(values, games), np.ones(games)]))
        return not covers(estimate_metric(metric, tally, 1), values.mean())

    return max(sum(misses(*each) for _ in range(repeats)) for each in pool(table))


if __name__ == "__main__":
    sizes, repeats = (3, 5, 10, 30, 50, 100, 300), 4000
    print("| Table |", " | ".join(map(str, sizes)), "|\n| --- |" + " ---: |" * len(sizes))
    for table in TABLES:
        cells = (f"{100 - 100 * most_misses(table, n, repeats) / repeats:.1f}" for n in sizes)
        print(f"| {table} |", " | ".join(cells), "|")
