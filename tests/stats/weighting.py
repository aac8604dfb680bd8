"""Bias and coverage of weighted games. `python -m tests.stats.weighting` prints its evidence.

Real wins are unbiased, so chances are too if the two differ by nothing on average. For coverage, a
pool of played games stands for all games, as in `resampling`.
"""

import numpy as np

from paletti_sim.engine.batch import play_games
from paletti_sim.estimate.intervals import difference_interval, share_interval
from paletti_sim.estimate.metrics import Family, share_of, unit_counts
from paletti_sim.estimate.tally import Tally
from paletti_sim.scenario.building import build_scenario
from tests.stats.simulation import covers

CONSTANT = {"hand_model": "constant"}
TABLES = {
    "Standard, 4 players": {},
    "French, 3 players": {"rules": "french", "players": 3},
    "Rulebook, 2 players": {"rules": "rulebook", "players": 2},
    "Constant hands, standard": {"players": 2, **CONSTANT},
    "Constant hands, French": {"rules": "french", **CONSTANT},
    "Constant hands, rulebook": {"rules": "rulebook", "players": 3, **CONSTANT},
    "Toppling on purpose": {"first_holder_topples": "wins", "policies.tactician.topple": 4},
    "Careless children": {"players": 3, "seats": "random:child"},
    "Learned, one a child": {"players": 2, "seats": ["learned", "learned:child"], "rotate": True},
}
# One leaves most pairs the same. The other moves every chance a little, and a few games a lot.
VARIANTS = ({"upper_supports": 2}, {"hands.casual.reaction": 0.64, "hands.child.reaction": 0.49})


def pool(table, games, variant=None):
    scenario = build_scenario(TABLES[table], variant or {})
    return play_games(scenario, 13, 0, games, weighted=True).reshape(games, -1)


def seat_counts(rows):
    return list(
        unit_counts(
            rows, [share_of(Family.SEAT_WINS, s + 1, 0) for s in range(rows["players"][0, 0])]
        )
    )


def excesses(rows):
    """Each seat's chance less its real win, in each game index."""
    real = rows[["players", "winner"]]
    return np.array(seat_counts(rows))[:, 0] - np.array(seat_counts(real))[:, 0]


def coverage(pools, games, repeats):
    """Whether each seat's interval held in each run; and likewise for its change in each variant"""
    own, *others = map(seat_counts, pools)
    random, shares, changes = np.random.default_rng(0), [], []
    for _ in range(repeats):
        drawn = random.integers(len(pools[0]), size=games)
        shares.append([_holds(drawn, seat) for seat in own])
        changes.append([_holds(drawn, *pair) for o in others for pair in zip(own, o, strict=True)])
    return np.array(shares), np.array(changes)


def _holds(drawn, *sides):
    tally = Tally.empty(len(sides))
    tally.add(*(side[:, drawn] for side in sides))
    if not all(part.denominator for part in tally.parts()):
        return True  # No interval is given.
    truths = [side[0].sum() / side[1].sum() for side in sides]
    if len(sides) == 1:
        return covers(share_interval(tally), truths[0])
    return covers(difference_interval(tally, is_share=True), truths[1] - truths[0])


if __name__ == "__main__":
    sizes = (10, 100, 2000)
    print("| Table | Bias | Variance |", " | ".join(f"{n:,} games" for n in sizes), "|")
    print("| --- |" + " ---: |" * (2 + len(sizes)))
    for table in TABLES:
        rows = pool(table, 100_000 if "Learned" not in table else 25_000)
        excess = excesses(rows)
        means, errors = 100 * excess.mean(axis=1), 100 * excess.std(axis=1) / len(rows) ** 0.5
        worst = np.abs(means / errors).argmax()
        spreads = [
            np.mean([np.var(a - b * a.sum() / b.sum()) for a, b in seat_counts(each)])
            for each in (rows[["players", "winner"]], rows)
        ]
        pools = [rows[:10_000], *(pool(table, 10_000, variant) for variant in VARIANTS)]
        cells = [
            ", ".join(f"{100 * held.mean():.1f}" for held in coverage(pools, games, 1000))
            for games in sizes
        ]
        bias = f"{means[worst] / rows.shape[1]:+.2f} ± {errors[worst] / rows.shape[1]:.2f}"
        print(f"| {table} | {bias} | ÷ {spreads[0] / spreads[1]:.1f} |", " | ".join(cells), "|")
