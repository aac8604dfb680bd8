"""Plays each count of games on standard input, with whichever paletti-sim it finds, and prints
the CPU seconds.
"""

import sys
import time

from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.model import Scenario

if __name__ == "__main__":
    for line in sys.stdin:
        start = time.process_time()
        play_games(Scenario(), 1, 0, int(line))
        print(time.process_time() - start, flush=True)
