"""Words that both answers about a fit use."""

from paletti_sim.experiments.fitting.design import Design
from paletti_sim.experiments.wording import counted

# The chart by which a page knows that its intervals are posteriors.
POSTERIORS = "posteriors"


def the_log(design: Design) -> str:
    return "the simulated log" if design.simulated else "the log"


def logged_games(design: Design) -> str:
    games = len(design.log)
    if design.simulated:
        return f"{counted(games, 'game')} of a simulated log"
    return counted(games, "logged game")
