"""Fitting the assumptions to a log of real games."""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from paletti_sim.experiments.plan import Plan
from paletti_sim.library import arguments
from paletti_sim.library.performing import perform, warn
from paletti_sim.library.request import Options, Request, Source, request_of, shell_path
from paletti_sim.library.results import Results
from paletti_sim.playtests.log import read_log
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import (
    DRAW_LIMITS,
    DRAWS,
)
from paletti_sim.store.manifest import Manifest
from paletti_sim.studies.command_plans import (
    plan_calibration,
)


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
    if not title and (plan := _as_first_read(path, request, draws)):
        warn(f"{request.out} goes on with the log as it first read it. A new folder may read more.")
    else:
        games = read_log(path, hands, title)
        plan = plan_calibration(games, known, draws)
        for note in games.notes:
            warn(note)
    # Here the log is the command's argument, and a scenario file is an option.
    words, own = request.words, [shell_path(path), "--draws", str(draws)]
    own += ["--game", title] if title else []
    if words and not words[0].startswith("--"):
        words, own = words[1:], [*own, "--settings", words[0]]
    return perform(plan, replace(request, words=words), "calibrate", *own)


def _held(request: Request) -> Manifest | None:
    with suppress(BadInputError):  # Whatever is wrong with a folder is named when it is claimed.
        return Manifest.read(request.out) if request.out else None
    return None


def _as_first_read(path: Path, request: Request, draws: int) -> Plan | None:
    """Plan the fit of a folder that stored this very log, as version 0.1 understood it."""
    held, known, first = _held(request), request.layers(), None
    with suppress(BadInputError):
        if held and not held.marks_ledger:
            hands = build_scenario(*known).hands
            plan = plan_calibration(read_log(path, hands, as_first=True), known, draws)
            first = plan if plan.recipe == held.recipe else None
            if plan_calibration(read_log(path, hands), known, draws).recipe == held.recipe:
                return None
    return first
