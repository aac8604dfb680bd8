"""Fitting the assumptions to a log of real games."""

from dataclasses import replace
from os import PathLike
from typing import Annotated, Unpack

from paletti_sim.library import arguments
from paletti_sim.library.arguments import NOT_FOR, Options, Text, checked, whole
from paletti_sim.library.execution import execute_plan, warn
from paletti_sim.library.request import Source, option_words, request_of, shell_path
from paletti_sim.library.results import Results
from paletti_sim.playtests.log import read_log
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.runs import DRAW_LIMITS, DRAWS
from paletti_sim.studies.calibration_plan import plan_calibration


@checked
def calibrate(
    log: str | PathLike[str],
    *,
    settings: Source = None,
    draws: Annotated[int, whole(*DRAW_LIMITS)] = DRAWS,
    game: Text | None = None,
    **options: Unpack[Options],
) -> Results:
    """Fit the assumptions to a log of real games, as `paletti calibrate` does.

    `settings` is a scenario file or a `Scenario` with what is known, such as measured pieces.
    `game` is what Villa Paletti is called in a log of several games.
    """
    path = arguments.path("log", log, "the path of a log of games")
    request = request_of(settings, options, NOT_FOR["calibrate"])
    known = request.layers()
    games = read_log(path, build_scenario(*known).hands, game)
    plan = plan_calibration(games, known, draws)
    for note in games.notes:
        warn(note)
    # Here the log is the command's argument, and a scenario file is an option.
    words, own = request.words, [shell_path(path), *option_words(draws=draws, game=game)]
    if words and not words[0].startswith("--"):
        words, own = words[1:], [*own, "--settings", words[0]]
    return execute_plan(plan, replace(request, words=words), "calibrate", *own)
