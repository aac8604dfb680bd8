"""Writes a simulated playtest log, to try `paletti calibrate` on. No person played these games.

Run it with: python analysis/simulate_log.py > analysis/simulated_log.csv
"""

import argparse

from paletti_sim import BadInputError, Scenario, simulate

# A table that is shakier and slower than the one assumed, so that a fit has something to find.
JOLT = 0.08
PACE = 1.25
SECONDS = {"set_up_s": 90, "think_s": 10, "pull_s": 14, "place_s": 8, "talk_s": 10, "floor_s": 35}


def simulated_log(games: int, seed: int) -> str:
    timing = {action: PACE * seconds for action, seconds in SECONDS.items()}
    table = Scenario(hands={"casual": {"jolt": JOLT}}, timing=timing)
    played = simulate(table, games=games, seed=seed, progress=False)
    log = played[["players", "minutes", "turns", "top_floor", "ending"]].round({"minutes": 1})
    title = f"# Simulated games and not real ones: jolt {JOLT} and pace {PACE} with seed {seed}\n"
    return title + log.to_csv(index=False, lineterminator="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    try:
        print(simulated_log(options.games, options.seed), end="")
    except BadInputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
