"""Measures the shipped players for reports/evidence/players.md: strength, replies and chances.

Run it with: python analysis/measure_players.py. It takes about an hour, prints the page's
tables and redraws its figure. The trainings stay in results/players/.
"""

from pathlib import Path
from typing import Any

import numpy as np

import paletti_sim
from paletti_sim.engine.batch import play_games
from paletti_sim.estimate.intervals import share_interval
from paletti_sim.estimate.tally import Tally
from paletti_sim.replays.stored import play_again
from paletti_sim.report.chart import Chart, Panel, Series
from paletti_sim.report.figures import draw
from paletti_sim.report.numbers import Amount, level
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.weights import SHIPPED

ROOT = Path(__file__).parents[1]
# No training has met it.
SEED = 2026
GAMES, JUDGED_GAMES, BINS = 12_000, 2_000, 10
REPLY_RULES: dict[str, dict[str, Any]] = {
    "standard": {},
    "last-builder": {"win_rule": "last-builder"},
    "most-points": {"win_rule": "most-points"},
    "small-set": {"pillars": [1, 1, 1], "floors": 4},
}
# The others' policy, everybody's hands, and the rules.
TABLES: dict[str, tuple[str, str, dict[str, Any]]] = {
    **{
        f"`{name}`": (name, "casual", {})
        for name in ("tactician", "tuned", "greedy", "saboteur", "cautious")
    },
    "`tuned`, French rules": ("tuned", "casual", {"rules": "french"}),
    "`tuned`, rulebook": ("tuned", "casual", {"rules": "rulebook"}),
    "`tuned`, two pillars": ("tuned", "casual", {"upper_supports": 2}),
    "`tuned`, last builder wins": ("tuned", "casual", {"win_rule": "last-builder"}),
    "`tuned`, most points win": ("tuned", "casual", {"win_rule": "most-points"}),
    "`tuned`, a small set": ("tuned", "casual", REPLY_RULES["small-set"]),
    "`tuned`, all child hands": ("tuned", "child", {}),
    "`tuned`, all expert hands": ("tuned", "expert", {}),
}


def share_alone(policy: str, others: str, hands: str, players: int, *layers: Any) -> float:
    seats = [f"{name}:{hands}" for name in (policy, *[others] * (players - 1))]
    table = build_scenario(*layers, {"players": players, "seats": seats, "rotate": True})
    rows = play_games(table, SEED, 0, GAMES // players)
    return float((rows["winner"] == rows["rotation"] + 1).sum() / (rows["winner"] > 0).sum())


def print_strength() -> None:
    for label, (others, hands, rules) in TABLES.items():
        cells = (
            ", ".join(f"{100 * share_alone(name, others, hands, n, rules):.0f}" for name in SHIPPED)
            for n in PLAYER_COUNTS
        )
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def best_reply(name: str, players: int, rules: str, threads: int | None = None) -> float:
    out = ROOT / "results" / "players" / f"reply-to-{name}-for-{players}-{rules}"
    table: dict[str, Any] = {"players": players, "set": REPLY_RULES[rules], "seed": SEED}
    found = paletti_sim.train(
        start=name, against=name, out=out, threads=threads, progress=False, **table
    )
    return float(found.to_dict()["gain"]["share"])


def print_best_replies() -> None:
    for rules in REPLY_RULES:
        cells = (
            ", ".join(f"{100 * best_reply(name, n, rules):.1f}" for name in SHIPPED)
            for n in PLAYER_COUNTS
        )
        print(f"| {rules} | {' | '.join(cells)} |", flush=True)


def outcomes(policy: str, players: int) -> tuple[list[float], list[Amount]]:
    """For each tenth of the chances given, their mean, and how often they came true."""
    table = build_scenario({"players": players, "seats": policy})
    given, won, counts = np.zeros((3, BINS, JUDGED_GAMES))
    for game in range(JUDGED_GAMES):
        played = play_again(table, policy, SEED, game, 0, chances=True)
        # The last event's chances are the result itself.
        chances = np.array([event["chances"] for event in played.events[:-1]])
        wins = np.broadcast_to(np.arange(1, players + 1) == played.row["winner"], chances.shape)
        bins = np.minimum(chances * BINS, BINS - 1).astype(int).ravel()
        for sums, values in ((given, chances.ravel()), (won, wins.ravel()), (counts, None)):
            sums[:, game] = np.bincount(bins, values, BINS)
    places, amounts = [], []
    for index in np.flatnonzero((counts > 0).sum(axis=1) >= 100):
        tally = Tally.empty()
        tally.add(np.array([won[index], counts[index]]))
        places.append(100 * given[index].sum() / counts[index].sum())
        amounts.append(level(share_interval(tally)))
    off = np.abs(won.sum(axis=1) - given.sum(axis=1)).sum() / counts.sum()
    print(f"Among {policy}, {players} players: off by {100 * off:.1f} points on average")
    return places, amounts


def draw_calibration() -> None:
    panels = []
    for players in PLAYER_COUNTS:
        for policy in ("learned", "tactician"):
            places, amounts = outcomes(policy, players)
            exact = tuple(Amount(place, unit="%") for place in places)
            series = (Series("Then won", tuple(amounts)), Series("Exactly right", exact))
            heading = f"{players} players, games of {policy}"
            panels.append(Panel(heading, "", (), series, positions=tuple(places)))
    caption = (
        f"Every seat's chance after every event of {JUDGED_GAMES:,} simulated games at each table, "
        "in tenths. Lines are 95% intervals, each on its own. A tenth that fewer than 100 games "
        "reached is left out."
    )
    title = "The chances that a replay gives, against how often they come true"
    chart = Chart("chances", "curve", title, caption, tuple(panels), "Chance given (%)")
    (ROOT / "reports/evidence/chances.svg").write_text(draw(chart).titled, encoding="utf-8")


if __name__ == "__main__":
    print_strength()
    print_best_replies()
    draw_calibration()
