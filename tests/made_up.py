"""Made-up games and results folders, for testing whatever reads them without the engine."""

import numpy as np

from paletti_sim.engine.outcome import NULL, OUTCOME, Action, Ending
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parts import missing_parts
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.store.writing import claim_folder


def table(players=4, *, rotate=False):
    return Scenario(players=players, seats=(Seat(),) * players, rotate=rotate)


def made_up_manifest(scenarios, games, *, seed=1, margin_percent=10, plan=None):
    return Manifest.new(
        scenarios=scenarios,
        seed=seed,
        games=games,
        margin_percent=margin_percent,
        plan=plan or {},
        command="paletti run",
    )


def made_up_rows(games, players=4, *, rotations=1, shares=None, no_winner=0.1, seed=0):
    """Independent, plausible outcomes. `shares` are the seats' chances in a decided game."""
    random = np.random.default_rng(seed)
    count = games * rotations
    rows = np.zeros(count, OUTCOME)
    rows["game"], rows["rotation"] = np.divmod(np.arange(count), rotations)
    rows["players"] = players
    decided = random.random(count) >= no_winner
    rows["winner"] = np.where(decided, 1 + random.choice(players, count, p=shares), NULL)
    rows["holder"] = rows["winner"]
    rows["first_holder"] = np.where(decided, random.integers(1, players + 1, count), NULL)
    comeback = rows["first_holder"] != rows["winner"]
    rows["previous_holder"] = np.where(comeback, rows["first_holder"], NULL)
    rows["marker_changes"] = decided + comeback * (1 + random.poisson(2, count))
    rows["winner_colour"] = np.where(decided, random.integers(1, 5, count), NULL)
    collapsed = random.random(count) < 0.85
    rows["ending"] = np.where(collapsed, Ending.COLLAPSE, Ending.BLOCKED)
    rows["culprit"] = np.where(collapsed, rows["winner"] % players + 1, NULL)
    actions = [action for action in Action if players == 3 or action != Action.NEUTRAL]
    rows["collapse_during"] = np.where(collapsed, random.choice(actions, count), NULL)
    rows["turns"] = 1 + random.negative_binomial(8, 8 / 52, count)
    rows["minutes"] = rows["turns"] * random.uniform(0.5, 0.6, count)
    rows["top_floor"] = np.minimum(1 + rows["turns"] // 14, 5)
    rows["ground_pillars"] = 3 + random.poisson(1, count)
    rows["aborts"] = random.poisson(3, count)
    rows["challenges"] = random.poisson(1, count)
    rows["pillars_removed"] = random.binomial(rows["challenges"], 0.4)
    if players == 3:
        for seat in (1, 2, 3):
            rows[f"neutral_moves_{seat}"] = random.poisson(1.2, count)
            rows["neutral_moves"] += rows[f"neutral_moves_{seat}"]
    rows["trace"] = random.integers(-(2**63), 2**63, count)
    rows["idle_turns"] = random.binomial(rows["turns"], 0.1)
    rows["last_builder"] = random.integers(1, players + 1, count)
    return rows


def with_changes(rows, others, share, *, seed=0):
    """A variant of `rows`, in which about this share of the games is taken from `others`."""
    return np.where(np.random.default_rng([seed, 1]).random(len(rows)) < share, others, rows)


def write_results(folder, rows, *, scenarios=None, **manifest_fields):
    """Stores `rows`, a dict by scenario name. By default each gets a plain table that fits."""
    scenarios = scenarios or {
        name: table(int(own["players"][0]), rotate=bool(own["rotation"].any()))
        for name, own in rows.items()
    }
    games = int(next(iter(rows.values()))["game"][-1]) + 1
    manifest = made_up_manifest(scenarios, games, **manifest_fields)
    with claim_folder(folder, manifest) as claim:
        for name, stored in claim.parts.items():
            by_game = rows[name].reshape(games, -1).copy()
            if worlds := scenarios[name].worlds:
                by_game["world"] = worlds.number_of(by_game["game"])
            for part in missing_parts(name, stored, games):
                claim.write(part, by_game[part.first : part.stop].ravel())
    return StoredGames.open(folder)
