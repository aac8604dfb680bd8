"""Answers calls on standard input with whichever paletti-sim it finds, the first release too."""

import json
import sys
import time
from statistics import mean
from typing import Any

import paletti_sim
from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.model import Scenario


def bare_games(games: int) -> None:
    play_games(Scenario(), 1, 0, games)


def squared_width(players: int, **options: Any) -> float:
    """Play a run, parquet and all, and give the mean square of its seats' intervals."""
    seats = paletti_sim.seat_shares(paletti_sim.Scenario(players=players), **options)
    return float(mean((seats["high"] - seats["low"]) ** 2))


if __name__ == "__main__":
    for line in sys.stdin:
        name, options = json.loads(line)
        start = time.process_time()
        answer = globals()[name](**options)
        print(json.dumps([time.process_time() - start, answer]), flush=True)
