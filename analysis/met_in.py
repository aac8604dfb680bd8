"""Sets the `met_in` of `check` beside a count of the worlds, for reports/evidence/worlds.md.

Run it with: python analysis/met_in.py. It takes a few minutes and prints the page's tables.
The games' counts stay in results/met-in/, and it resumes from them.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import paletti_sim
from paletti_sim.engine.batch import play_games
from paletti_sim.engine.outcome import NULL
from paletti_sim.estimate.tally import Floats
from paletti_sim.library.results import stored_games_of
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.worlds import in_world
from paletti_sim.store.columns import Rows

FOLDER = Path(__file__).parents[1] / "results" / "met-in"
SEEDS = range(1, 9)
COUNTING_SEED, GAMES_IN_A_WORLD = 2026, 6_400
TABLES = (
    (2, "adults", "careful"),
    (2, "family", "strong"),
    (3, "adults", "strong"),
    (4, "adults", "careful"),
    (4, "family", "careful"),
)
TABLE_KEYS = ["players", "table", "play"]
GOALS = ("seats", "players", "winner", "length", "flow", "toppling")


def excesses(rows: Rows, is_family: bool) -> list[float]:
    """By how much one world misses each goal. This shares no code with the scorecard."""
    players, won = int(rows["players"].max()), rows[rows["winner"] != NULL]

    def gap(winners: Rows) -> float:
        return float(abs(np.bincount(winners, minlength=players) / len(won) * players - 1).max())

    idle = rows["idle_turns"].sum() / rows["turns"].sum() - 1 / 5
    childs = rows["player_1_idle_turns"].sum() / rows["player_1_turns"].sum() - 1 / 3
    return [
        gap(won["winner"] - 1) - (0.2 if is_family else 0.1),
        gap((won["winner"] - 1 - won["rotation"]) % players) - 0.2,
        1 - len(won) / rows.size - 0.1,
        max(rows["minutes"].mean() - 30, 3 * players - rows["turns"].mean()),
        max(idle, childs) if is_family else idle,
        (won["winner"] == won["culprit"]).mean() - 0.05,
    ]


def counted(table: Scenario, saved: Path) -> Floats:
    """Give excesses as (worlds, samples, goals): of all a world's games, and of each half."""
    if not saved.exists():
        found, indices = [], GAMES_IN_A_WORLD // table.rotations
        for world in range(1, table.world_count + 1):
            rows = play_games(in_world(table, world), COUNTING_SEED, world * indices, indices)
            samples = (rows, rows[: len(rows) // 2], rows[len(rows) // 2 :])
            found.append([excesses(each, table.is_mixed) for each in samples])
        np.save(saved, found)
    loaded: Floats = np.load(saved)
    return loaded


def cells() -> Iterator[dict[str, Any]]:
    for seed in SEEDS:
        results = paletti_sim.check(seed=seed, out=FOLDER / f"seed-{seed}", progress=False)
        scenarios = stored_games_of(results).manifest.scenarios
        for cell in results.to_dict()["cells"]:
            players, company, play = key = tuple(map(cell.get, TABLE_KEYS))
            if key in TABLES and cell["goal"] in GOALS:
                name = f"printed, players={players}, {company}" + ", strong" * (play == "strong")
                saved = FOLDER / f"{players}-{company}-{play}.npy"
                met = counted(scenarios[name], saved)[:, :, GOALS.index(cell["goal"])] <= 0
                count, first, second = met.mean(axis=0)
                yield cell | {"count": count, "halves": abs(first - second)}


def main() -> None:
    found = pd.DataFrame(cells())
    found["error"] = (found["met_in"] - found["count"]).abs()
    wrong = np.where(found["count"] > 0.5, "missed", np.where(found["count"] < 0.5, "met", ""))
    for key, own in found.groupby([*TABLE_KEYS, "goal"], sort=False):
        statuses = ", ".join(f"{n} {status}" for status, n in own["status"].value_counts().items())
        row = (
            *map(str, key),
            f"{own['count'].max():.2f}",
            f"{own['halves'].max():.2f}",
            f"{own['met_in'].min():.2f} to {own['met_in'].max():.2f}",
            f"{own['error'].max():.2f}",
            f"{own['games'].median():,.0f}",
            statuses,
        )
        print(f"| {' | '.join(row)} |")
    for label, own in (("All", found), ("Divided", found[found["count"].between(0.02, 0.98)])):
        errors = own["error"]
        print(
            f"{label}: {len(own)} cells, {(errors <= 0.1).sum()} within 0.1 and "
            f"{(errors <= 0.2).sum()} within 0.2. Mean {errors.mean():.3f}, most {errors.max():.3f}"
        )
    print(f"Statuses opposite to most worlds: {(found['status'] == wrong).sum()}")


if __name__ == "__main__":
    main()
