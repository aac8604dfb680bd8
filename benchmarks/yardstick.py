"""The default table against OpenSpiel's C++ random playouts, on one core each, in CPU time.

OpenSpiel plays Breakthrough, a different game with no physics. It serves only as a yardstick.
"""

import time

import pyspiel

from benchmarks.measuring import SEED, Figure, interleaved, ratios
from benchmarks.pace import Pace, pace_of
from paletti_sim.scenario.model import Scenario

PALETTI_GAMES = 20_000
BREAKTHROUGH_GAMES = 20_000


def breakthrough_pace() -> Pace:
    game = pyspiel.load_game("breakthrough")
    bots = [pyspiel.make_uniform_random_bot(player, SEED + player) for player in range(2)]
    moves = 0
    start = time.process_time()
    for _ in range(BREAKTHROUGH_GAMES):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, SEED)
        moves += state.move_number()
    seconds = time.process_time() - start
    return Pace(BREAKTHROUGH_GAMES / seconds, moves / seconds)


def measure(repeats: int) -> list[Figure]:
    paces = interleaved(
        {"paletti": lambda: pace_of(Scenario(), PALETTI_GAMES), "openspiel": breakthrough_pace},
        repeats,
    )
    turns = [pace.turns for pace in paces["paletti"]]
    moves = [pace.turns for pace in paces["openspiel"]]
    return [
        Figure(
            "Default table", [pace.games for pace in paces["paletti"]], "games/s", is_shown=True
        ),
        Figure("Default table", turns, "turns/s"),
        Figure("OpenSpiel, Breakthrough", moves, "moves/s"),
        Figure("Turns against moves", ratios(turns, moves), "x", at_least=1),
    ]
