"""Words and numbers that both answers about a fit use."""

import math

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.fitting.design import Design
from paletti_sim.experiments.wording import counted


class Fine(Amount):
    """Shown to two significant digits however small it is, as a jolt of 0.035 needs."""

    def _decimals(self) -> int:
        return max(1 - math.floor(math.log10(self.value)), 0) + (1 <= self.value < 2)


def the_log(design: Design) -> str:
    return "the simulated log" if design.simulated else "the log"


def logged_games(design: Design) -> str:
    games = len(design.log)
    if design.simulated:
        return f"{counted(games, 'game')} of a simulated log"
    return counted(games, "logged game")
