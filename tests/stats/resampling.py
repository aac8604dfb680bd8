"""Coverage on the engine's own games. `python -m tests.stats.resampling` prints its evidence.

A pool of played games stands for all games, so its values are the truth, exactly. Each repeat draws
game indices from it with replacement, and puts them through the code that reports use.
"""

from collections import defaultdict
from functools import cache

import numpy as np

from paletti_sim.engine.batch import play_games
from paletti_sim.estimate.intervals import share_interval
from paletti_sim.estimate.metrics import DENOMINATORS, Family, every_metric
from paletti_sim.scenario.building import build_scenario
from tests.stats.simulation import OneAtATime, covers, estimates_maker

TABLES = {
    "Plain": {"players": 4},
    "Rotated": {"players": 3, "seats": ["greedy", "tactician", "tactician"], "rotate": True},
}
VARIANT = {"support_rule": "always", "upper_supports": 2}
FAMILIES = {Family.SEAT_WINS: "seats' wins", None: "other metrics"}


@cache
def pool(table, games):
    scenarios = {"a": build_scenario(TABLES[table]), "b": build_scenario(TABLES[table] | VARIANT)}
    rows = {name: play_games(s, 1, 0, games).reshape(games, -1) for name, s in scenarios.items()}
    return scenarios, rows


def true_values(scenario, rows):
    values = {
        key: metric.count(rows).sum(dtype=float) / DENOMINATORS[metric.denominator](rows).sum()
        for key, metric in every_metric(scenario, 10).items()
    }
    seats = np.array([values[f"seat_{seat + 1}_wins"] for seat in range(scenario.players)])
    return values | {"gap": abs(seats - 1 / scenario.players).max()}


def resampled(table, games, repeats, pool_games):
    """For each kind of claim and each key, the estimates of all repeats and the truth."""
    scenarios, rows = pool(table, pool_games)
    before, after = (true_values(scenarios[name], rows[name]) for name in "ab")
    changed = np.mean(rows["a"]["trace"] != rows["b"]["trace"])
    estimates_of, random = estimates_maker(scenarios, games), np.random.default_rng(0)
    found = defaultdict(lambda: defaultdict(list))
    for _ in range(repeats):
        drawn = random.integers(pool_games, size=games)
        estimates = estimates_of(a=rows["a"][drawn], b=rows["b"][drawn])
        alone = OneAtATime(estimates.stored, estimates.estimator)
        for key, metric in alone.metrics("a").items():
            change = after[key] - before[key]
            kind = "Share" if metric.is_share else "Mean"
            found[kind][key].append((alone.level("a", key), before[key]))
            found["Difference"][key].append((alone.difference("a", "b", key), change))
            if family := FAMILIES.get(metric.family):
                for name, truth in (("a", before), ("b", after)):
                    figure = estimates.level(name, key).estimate
                    found[f"All {family} together"][name, key].append((figure, truth[key]))
                figure = estimates.difference("a", "b", key).estimate
                found[f"All differences of {family} together"][key].append((figure, change))
        found["Share"]["changed"].append((share_interval(alone.changed("a", "b")), changed))
        found["Seat gap"]["gap"].append((estimates.split("a").gap.estimate, before["gap"]))
        gap_change = estimates.gap_change("a", "b").estimate
        found["Change of the seat gap"]["gap"].append((gap_change, after["gap"] - before["gap"]))
    return found


def hits(found):
    """For each kind of claim, whether it held: a row for each key and a column for each repeat."""
    held = {
        kind: np.array([[covers(*claim) for claim in claims] for claims in by_key.values()])
        for kind, by_key in found.items()
    }
    return {
        kind: own.all(axis=0, keepdims=True) if kind.endswith("together") else own
        for kind, own in held.items()
    }


if __name__ == "__main__":
    cases = [(table, games) for table in TABLES for games in (50, 1000)]
    columns = [hits(resampled(*case, repeats=1000, pool_games=10_000)) for case in cases]
    print("| Interval |", " | ".join(f"{table}, {games:,}" for table, games in cases), "|")
    print("| --- |" + " ---: |" * len(cases))
    for kind in columns[0]:
        rates = [100 * column[kind].mean(axis=1) for column in columns]
        cells = [f"{r.mean():.1f}" + f" ({r.min():.1f})" * (len(r) > 1) for r in rates]
        print(f"| {kind} |", " | ".join(cells), "|")
