"""One tower's verdict by the engine, HiGHS and MuJoCo, on towers from played games, in CPU time.

Each starts from the tower's description, so each time includes building it from Python. That is
nearly all of the engine's time here, and a game never pays it.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice

from benchmarks.measuring import SEED, Figure, cpu_seconds, interleaved, ratios
from paletti_sim.engine.judge import judge_tower
from validation.bodies import Tower
from validation.dynamics import stands_in_mujoco
from validation.force_balance import stands_by_force_balance
from validation.played import pulled_towers

TOWERS = 10

Judge = Callable[[Tower], bool]

JUDGES: dict[str, Judge] = {
    "Engine": lambda tower: judge_tower(tower["floors"], tower["pillars"]).stands,
    "HiGHS": stands_by_force_balance,
    "MuJoCo": stands_in_mujoco,
}


def _milliseconds_a_tower(judge: Judge, towers: list[Tower]) -> float:
    return 1000 * cpu_seconds(lambda: [judge(tower) for tower in towers]) / len(towers)


def measure(repeats: int) -> list[Figure]:
    towers = list(islice(pulled_towers(SEED), TOWERS))
    for judge in JUDGES.values():
        judge(towers[0])  # Loading and compiling are not what is measured.
    times = interleaved(
        {name: partial(_milliseconds_a_tower, judge, towers) for name, judge in JUDGES.items()},
        repeats,
    )
    return [
        *(Figure(name, samples, "ms") for name, samples in times.items()),
        *(
            Figure(f"{name} against the engine", ratios(times[name], times["Engine"]), "x")
            for name in ("HiGHS", "MuJoCo")
        ),
    ]
