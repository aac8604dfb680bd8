"""The default table against OpenSpiel's C++ random playouts, on one core each.

OpenSpiel plays Breakthrough, a different game with no physics. It serves only as a yardstick.
"""

import pyspiel

from benchmarks.measuring import Figure, interleaved_rates, ratios
from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.model import Scenario

SEED = 1
PALETTI_GAMES = 10_000
BREAKTHROUGH_GAMES = 10_000
TARGET_RATIO = 0.25


def play_default_table() -> dict[str, int]:
    rows = play_games(Scenario(), SEED, 0, PALETTI_GAMES)
    return {"turns": int(rows["turns"].sum()), "games": len(rows)}


def play_breakthrough() -> dict[str, int]:
    game = pyspiel.load_game("breakthrough")
    bots = [pyspiel.make_uniform_random_bot(player, SEED + player) for player in range(2)]
    moves = 0
    for _ in range(BREAKTHROUGH_GAMES):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, SEED)
        moves += state.move_number()
    return {"moves": moves}


def measure(repeats: int) -> list[Figure]:
    rates = interleaved_rates([play_default_table, play_breakthrough], repeats)
    ratio = ratios(rates["turns"], rates["moves"])
    return [
        Figure("Default table", rates["games"], "games/s"),
        Figure("Default table", rates["turns"], "turns/s"),
        Figure("OpenSpiel, Breakthrough", rates["moves"], "moves/s"),
        Figure("Turns against moves", ratio, "x", at_least=TARGET_RATIO),
    ]
