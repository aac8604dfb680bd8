"""What a learned player costs beside the tactician, to play and to train."""

from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figure, cpu_seconds, in_slices, ratios
from benchmarks.pace import pace_of
from paletti_sim.library.commands import train
from paletti_sim.runner.workers import load_nets
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import TRAINING_GAMES

GAMES, SLICES = 1_000, 6
LEAST_PACE = {2: 0.6, 3: 0.45, 4: 0.45}
SCRIPTED_GAMES = 40_000


def _turn_seconds(table: Scenario) -> float:
    return 1 / pace_of(table, GAMES).turns


def _training_seconds() -> float:
    """The whole command at the default table, with its trials and its report."""
    with TemporaryDirectory() as folder:
        return cpu_seconds(partial(train, out=folder, threads=1, progress=False))


def measure(repeats: int) -> list[Figure]:
    load_nets(progress=True)
    figures = []
    for players in PLAYER_COUNTS:
        tables = {
            s: build_scenario({"players": players, "seats": s}) for s in ("learned", "tactician")
        }
        trials = {s: partial(_turn_seconds, t) for s, t in tables.items()}
        learned, scripted = in_slices(trials, repeats, SLICES).values()
        label = f"Turns against the tactician's, {players} players"
        figures.append(Figure(label, ratios(scripted, learned), "x", at_least=LEAST_PACE[players]))
    return figures


def measure_training(_: int) -> list[Figure]:
    load_nets(progress=True, to_train=True)
    scripted_pace = partial(pace_of, build_scenario(), SCRIPTED_GAMES)
    before, seconds, after = scripted_pace(), _training_seconds(), scripted_pace()
    worth = seconds * (before.games + after.games) / 2 / 1e6
    label = f"Training on {TRAINING_GAMES:,} games, in scripted games (once)"
    return [Figure(label, [worth], "million", at_most=4)]
