"""Trains the shipped players from nothing, and writes their weights into the package.

Run it with: make players. Each training is a folder of results/players/, so a stopped run goes on
where it was. A player is whatever its seed gives: none is picked from several.
"""

import argparse
from pathlib import Path

from paletti_sim.library.performing import perform
from paletti_sim.library.request import request_of
from paletti_sim.scenario.building import PLAYER_COUNTS, build_scenario
from paletti_sim.scenario.including import read_settings
from paletti_sim.scenario.weights import SHIPPED, Net, pack, shipped_file, weights_of
from paletti_sim.studies.command_plans import plan_training

RESULTS = Path(__file__).parents[1] / "results" / "players"
GAMES = 2_400_000
NAME = "trained"


def trained_net(name: str, players: int, threads: int | None) -> Net:
    """Train for every rule, set of pieces and kind of hands."""
    print(f"Training {name} for {players} players.", flush=True)
    seed, out = 1 + SHIPPED.index(name), RESULTS / f"{name}-for-{players}"
    request = request_of(None, {"players": players, "seed": seed, "out": out, "threads": threads})
    plan = plan_training(request.layers(), GAMES, NAME, is_general=True)
    file = Path(perform(plan, request, "train", report=False).to_dict()["policy_file"])
    return weights_of(build_scenario(read_settings(file)).policies[NAME].weights).nets[players]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=SHIPPED, help="repeatable")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    for name in arguments.only or SHIPPED:
        nets = {players: trained_net(name, players, arguments.threads) for players in PLAYER_COUNTS}
        shipped_file(name).write_bytes(pack(nets).content)


if __name__ == "__main__":
    main()
