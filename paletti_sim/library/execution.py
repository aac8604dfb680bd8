"""The one route from a plan to its results: claim the folder, play, answer, hand over."""

import os
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from paletti_sim import __version__
from paletti_sim.design.plan import Plan
from paletti_sim.design.scenario_table import write_scenario_table
from paletti_sim.library.request import Request, option_words
from paletti_sim.library.results import Results
from paletti_sim.runner.precision import STEP_GAMES, play_to_precision
from paletti_sim.runner.progress import spinner, tell
from paletti_sim.runner.run import PlayingRun, open_run
from paletti_sim.runner.stopping import if_stopped_say, last_words, nothing_saved
from paletti_sim.scenario.catalogue import odd_pieces
from paletti_sim.scenario.errors import BadInputError, PalettiWarning
from paletti_sim.scenario.keys import WITH_PLAYERS
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import (
    AUTO,
    DEFAULT_MARGIN_PERCENT,
    DEFAULT_SEED,
    MAX_TOTAL_GAMES,
    MIXED_MARGIN_PERCENT,
    default_games,
    most_games,
)
from paletti_sim.scenario.text import command_line, fold, printable
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.store.ledger import write_output_file
from paletti_sim.store.manifest import Manifest, default_folder
from paletti_sim.store.writing import record_as_last
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.kinds import compared_groups, stages_of
from paletti_sim.studies.stopping import until_known


def warn(message: str) -> None:
    """Warn at the caller's own line: the first on the stack that is outside the package."""
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe())
    )
    inside = takewhile(lambda module: module.startswith(("paletti_sim.", "contextlib")), modules)
    warnings.warn(printable(message), PalettiWarning, stacklevel=1 + len(list(inside)))


def execute_plan(
    plan: Plan, request: Request, command: str, *own_options: str, report: bool = True
) -> Results:
    """Play what the plan's folder lacks, answer its questions, and perhaps write its report.

    A report that the folder has is always written again, or it would tell of another command.
    `command` and its `own_options` go into the command line that the folder records.
    """
    with _stop_explained():
        judging = spinner("Judging the games", shown=request.progress)
        with open_plan(plan, request, command, *own_options) as run, judging:
            run.stages = stages_of(run.manifest)
            run.play()
            if request.precision:
                _reach_precision(run, request.precision, progress=request.progress)
            answers = Answers(run)
            _hand_over(answers, run)
            folder = run.stored.path
            if is_writable := os.access(folder, os.W_OK):
                record_as_last(folder, run.manifest)
                write_scenario_table(run.stored)
        results = Results(answers)
        if report or (is_writable and (folder / "report.html").is_file()):
            with spinner("Writing the report", shown=request.progress):
                results.write_report()
    return results


@contextmanager
def open_plan(
    plan: Plan, request: Request, command: str, *own_options: str
) -> Iterator[PlayingRun]:
    _warn_of_idle_plugin(request.plugin, list(plan.scenarios.values()))
    _warn_of_taken_names(plan.scenarios.values())
    for sentence in odd_pieces(plan.scenarios.values()):
        warn(sentence)
    if _has_clauses([*request.from_file, *request.overrides]):
        plan = replace(plan, agenda=plan.agenda.model_copy(update={"has_clauses": True}))
    if request.is_auto and not plan.ceilings:
        plan = until_known(plan)
    line = command_line(["paletti", command, *request.words, *own_options])
    held = held_in(request.out)
    manifest = _manifest(plan, request, line, held)
    if held:
        _refuse_an_earlier_plan(held, manifest, request)
    folder = request.out or default_folder(manifest, plan.outline)
    with open_run(
        manifest,
        folder,
        threads=request.threads,
        scheduler=request.scheduler,
        progress=request.progress,
    ) as run:
        yield run


def held_in(folder: Path | None) -> Manifest | None:
    with suppress(BadInputError):  # Whatever is wrong with a folder is named when it is claimed.
        return Manifest.read(folder) if folder else None
    return None


def _refuse_an_earlier_plan(held: Manifest, wanted: Manifest, request: Request) -> None:
    """Say why a folder may be refused under the very command that began it."""
    version = held.versions.get("paletti-sim")
    if version != __version__ and list(held.planned) != list(wanted.planned):
        raise BadInputError(
            f"{request.out} holds a different run: {held.difference_from(wanted)}. Version "
            f"{version} began it, and may have planned the same command differently. It still "
            "opens with 'paletti report'. For more games, choose another folder with --out."
        )


def _has_clauses(document: object) -> bool:
    """Whether a scenario or a study, as it is written, has a clause anywhere."""
    if isinstance(document, dict):
        named = any(fold(key).startswith(WITH_PLAYERS) for key in document)
        return named or _has_clauses([*document.values()])
    return isinstance(document, list) and any(map(_has_clauses, document))


def _manifest(plan: Plan, request: Request, command: str, held: Manifest | None) -> Manifest:
    """Settle the run's figures: options beat the plan's own, which beat the defaults."""
    main = [scenario for name, scenario in plan.scenarios.items() if name not in plan.own_games]
    if plan.ceilings:
        games = plan.games or default_games(plan.scenarios.values())
        figures = option_words(games=request.games or AUTO)
    elif request.precision is None:
        games = request.games or plan.games or default_games(main)
        figures = option_words(games=games)
    else:
        games, figures = STEP_GAMES, option_words(precision=request.precision)
    if games > (most := most_games(plan.scenarios.values())):
        raise BadInputError(
            f"A run may have {MAX_TOTAL_GAMES:,} games in all. With these {len(plan.scenarios)} "
            f"scenarios, --games must be at most {most:,}."
        )
    seed = next(seed for seed in (request.seed, plan.seed, DEFAULT_SEED) if seed is not None)
    wishes = (request.weighted, plan.weighted, held and held.is_weighted, True)
    weighted = bool(next(wish for wish in wishes if wish is not None))
    figures += option_words(
        seed=seed,
        weighted=weighted and plan.weighted is False,
        no_weighted=not weighted,
        margin_percent=request.margin_percent,
    )
    margin = request.margin_percent or plan.margin_percent
    return Manifest.new(
        scenarios=plan.scenarios,
        seed=seed,
        games=games,
        margin_percent=margin or DEFAULT_MARGIN_PERCENT,
        player_margin_percent=margin or MIXED_MARGIN_PERCENT,
        precision_points=request.precision,
        plan=plan.to_json(),
        command=f"{command} {command_line(figures)}",
        own_games=plan.own_games,
        ceilings=plan.ceilings,
        recipe=plan.recipe,
        weighted=weighted,
        follow_ups=plan.added,
    )


@contextmanager
def _stop_explained() -> Iterator[None]:
    """Add to an interrupt what was saved, for a notebook or a script to show."""
    if_stopped_say(nothing_saved)
    try:
        yield
    except KeyboardInterrupt as stop:
        stop.add_note(last_words(asked_by="call"))
        raise


def _reach_precision(run: PlayingRun, points: float, *, progress: bool) -> None:
    if not run.manifest.main:
        warn("--precision does nothing, as every count of games is set.")
        return
    for games, widest, wanted in play_to_precision(run, points, compared_groups(run.manifest)):
        if widest is None:
            warn(f"Nobody won in {games:,} games, so no share can narrow.")
            return
        state = f"{games:,} games give ±{widest:.3g} percentage points"
        if wanted is None and widest > points:
            warn(f"{state}, and ±{points:g} would take more games than a run may have.")
        elif progress:
            tell(f"{state}; going on to {wanted:,}." if wanted else f"{state}.")


def _hand_over(answers: Answers, run: PlayingRun) -> None:
    for each in answers:
        if file := each.kind.file:
            text = partial(file.text, each.result, each.context)
            path = write_output_file(run.own_ledger, file.entry, file.name, text)
            if path.name != file.name:
                warn(f"{path.with_name(file.name)} was changed, so it is kept. See {path}.")


def _warn_of_taken_names(scenarios: Iterable[Scenario]) -> None:
    seated = ((s.policy, each.policies[s.policy]) for each in scenarios for s in each.seats)
    scripts = {name for name, policy in seated if not (policy.weights or policy.function)}
    for name in sorted(scripts.intersection(SHIPPED)):
        warn(
            f"'{name}' is a script of your own here, and not the learned player. "
            f'To change that player, add policies.{name}.based_on = "{name}".'
        )


def _warn_of_idle_plugin(plugin: Path | None, scenarios: Sequence[Scenario]) -> None:
    if plugin is None or any(scenario.functions for scenario in scenarios):
        return
    policies = scenarios[0].policies
    name = next((name for name in policies if policies[name].function), "NAME")
    warn(
        f"No seat has a policy of {plugin}, so it changes no game. "
        f"Seat one, as in --seats {name}{',tactician' * (scenarios[0].players - 1)}."
    )
