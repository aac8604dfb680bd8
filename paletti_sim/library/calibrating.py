"""Fitting the assumptions to a log of real games."""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from typing import Unpack

from pydantic import ValidationError

from paletti_sim.design.plan import Plan
from paletti_sim.library import arguments
from paletti_sim.library.execution import execute_plan, warn
from paletti_sim.library.request import Options, Request, Source, request_of, shell_path
from paletti_sim.library.results import Results
from paletti_sim.playtests.log import read_log
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import DRAW_LIMITS, DRAWS
from paletti_sim.searches.calibration.design import METHOD_VERSION, FitDesign, LogEntry
from paletti_sim.store.manifest import Manifest
from paletti_sim.studies.calibration_plan import plan_calibration


def calibrate(
    log: str | PathLike[str],
    *,
    settings: Source = None,
    draws: int = DRAWS,
    game: str | None = None,
    **options: Unpack[Options],
) -> Results:
    """Fit the assumptions to a log of real games, as `paletti calibrate` does.

    `settings` is a scenario file or a `Scenario` with what is known, such as measured pieces.
    `game` is what Villa Paletti is called in a log of several games.
    """
    path = arguments.path("log", log, "the path of a log of games")
    request = request_of(settings, options, ("players", "rotate", "precision", "margin_percent"))
    draws, known = arguments.whole_number("draws", draws, *DRAW_LIMITS), request.layers()
    title, hands = arguments.optional_text("game", game), build_scenario(*known).hands
    games = read_log(path, hands, title)
    plan = _as_begun(plan_calibration(games, known, draws), request)
    for note in games.notes:
        warn(note)
    # Here the log is the command's argument, and a scenario file is an option.
    words, own = request.words, [shell_path(path), "--draws", str(draws)]
    own += ["--game", title] if title else []
    if words and not words[0].startswith("--"):
        words, own = words[1:], [*own, "--settings", words[0]]
    return execute_plan(plan, replace(request, words=words), "calibrate", *own)


def _as_begun(plan: Plan, request: Request) -> Plan:
    """Let the folder of an earlier method go on with that method, and the log that it stores.

    Its version may have read other rows and cells. A new or changed game makes another run.
    """
    held, wanted = None, FitDesign.model_validate(plan.recipe)
    # Whatever is wrong with a folder is named when it is claimed.
    with suppress(BadInputError, ValidationError):
        held = request.out and FitDesign.model_validate(Manifest.read(request.out).recipe)
    if not held or held.method >= METHOD_VERSION:
        return plan
    stored = iter(held.log)
    if not all(any(_agree(game, other) for other in stored) for game in wanted.log):
        raise BadInputError(f"{request.out} holds the fit of another log. Name a new folder.")
    if held.parsed_log != wanted.parsed_log:
        warn(f"{request.out} goes on with the log that it stores. A new folder reads it afresh.")
    plan = plan_calibration(held.parsed_log, request.layers(), wanted.draws)
    begun = {"method": held.method, "given": held.given, "evenings": held.evenings}
    return replace(plan, recipe=FitDesign.model_validate(plan.recipe | begun).recipe)


def _agree(one: LogEntry, other: LogEntry) -> bool:
    return all(a == b or None in (a, b) for a, b in zip(one, other, strict=True))
