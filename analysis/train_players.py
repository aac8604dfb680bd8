"""Trains the shipped players from nothing, and writes their weights into the package.

Run it with: make players. Each training is a folder of results/players/, so a stopped run goes on
where it was. A player is whatever its seed gives: none is picked from several.
"""

import argparse
from pathlib import Path

from paletti_sim.library.execution import execute_plan
from paletti_sim.library.request import request_of
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.layers import read_layers
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.scenario.weights import SHIPPED, Net, pack, shipped_file, weights_of
from paletti_sim.studies.search_plans import plan_training

RESULTS = Path(__file__).parents[1] / "results" / "players"
# From nothing, and then to finish, with more games against itself under the house rules.
GAMES, FINISHING_GAMES = 2_400_000, 600_000
NAME = "trained"


def train(out: Path, players: int, seed: int, start: Path | None, threads: int | None) -> Path:
    """Train for every rule, set of pieces and kind of hands, and return the policy's file."""
    request = request_of(start, {"players": players, "seed": seed, "out": out, "threads": threads})
    games = FINISHING_GAMES if start else GAMES
    plan = plan_training(request.layers(), games, NAME, NAME if start else None, is_general=True)
    return Path(execute_plan(plan, request, "train", report=False).to_dict()["policy_file"])


def trained_net(name: str, players: int, threads: int | None) -> Net:
    seed, out = 1 + SHIPPED.index(name), RESULTS / f"{name}-for-{players}"
    print(f"Training {name} for {players} players.", flush=True)
    rough = train(out, players, seed, None, threads)
    file = train(Path(f"{out}-finished"), players, fresh_seed(seed, "finishing"), rough, threads)
    return weights_of(build_scenario(*read_layers(file)).policies[NAME].weights).nets[players]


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
