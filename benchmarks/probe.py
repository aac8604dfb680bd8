"""Plays what each line of standard input asks for, such as `learned 1000`, with whichever
paletti-sim it finds, and prints the CPU seconds.
"""

import sys
import time

from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.building import build_scenario

if __name__ == "__main__":
    for seats, games in map(str.split, sys.stdin):
        scenario = build_scenario({"seats": seats})
        play_games(scenario, 1, 0, 0)  # Loading the engine and cutting the pieces happen once.
        start = time.process_time()
        play_games(scenario, 1, 0, int(games))
        print(time.process_time() - start, flush=True)
