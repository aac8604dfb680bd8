"""Each scripted policy in every seat, at each player count, on one core, in CPU time."""

from functools import partial

from benchmarks.measuring import Figure, interleaved
from benchmarks.pace import pace_of
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.built_in_policies import SCRIPTED_POLICIES

GAMES = 2_000
PLAYERS = (2, 3, 4)


def measure(repeats: int) -> list[Figure]:
    trials = {
        f"{policy}, {players} players": partial(
            pace_of, build_scenario({"players": players, "seats": [policy]}), GAMES
        )
        for policy in SCRIPTED_POLICIES
        for players in PLAYERS
    }
    figures = []
    for table, paces in interleaved(trials, repeats).items():
        figures.append(Figure(table, [pace.games for pace in paces], "games/s"))
        figures.append(Figure(table, [pace.turns for pace in paces], "turns/s"))
    return figures
