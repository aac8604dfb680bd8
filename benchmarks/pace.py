"""The bare engine's pace on one core. As a program, it prints that of the default table."""

import json
import sys
import time
from typing import NamedTuple

from benchmarks.measuring import SEED
from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.model import Scenario


class Pace(NamedTuple):
    """In a second of CPU time."""

    games: float
    turns: float


def pace_of(scenario: Scenario, games: int) -> Pace:
    play_games(scenario, SEED, 0, 0)  # Loading the engine and cutting the pieces happen once.
    start = time.process_time()
    rows = play_games(scenario, SEED, 0, games)
    seconds = time.process_time() - start
    return Pace(len(rows) / seconds, int(rows["turns"].sum()) / seconds)


if __name__ == "__main__":
    print(json.dumps(pace_of(Scenario(), games=int(sys.argv[1]))))
