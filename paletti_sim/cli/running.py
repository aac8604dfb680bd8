"""From a plan and a command's options to a run in its results folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from paletti_sim.cli.options import Request
from paletti_sim.scenario.counts import MAX_TOTAL_GAMES, most_games
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import DEFAULT_MARGIN_PERCENT, DEFAULT_SEED, default_games
from paletti_sim.scenario.text import show_value

if TYPE_CHECKING:
    from paletti_sim.experiments.plans import Plan
    from paletti_sim.runner.play import Run
    from paletti_sim.store.manifest import Manifest
    from paletti_sim.store.results import Results


def layers(request: Request) -> list[dict[str, Any]]:
    """The settings of the scenario file, and over them those of the options."""
    from paletti_sim.scenario.including import read_settings

    document = read_settings(request.file) if request.file else {}
    if "question" in document:
        raise BadInputError(f"{request.file} is a study. Play it with 'paletti study'.")
    return [document, request.overrides()]


@contextmanager
def open_plan(plan: "Plan", request: Request, command: str, *own_options: str) -> "Iterator[Run]":
    """`command` and its `own_options` go into the command line that the folder records."""
    from paletti_sim.runner.play import open_run
    from paletti_sim.store.naming import default_folder

    request.warn_of_idle_plugin(plan.scenarios.values())
    manifest = _manifest(plan, request, command, *own_options)
    with open_run(
        manifest,
        request.out or default_folder(manifest),
        threads=request.threads,
        scheduler=request.scheduler,
        progress=True,
        more=partial(_more_games, request.precision) if request.precision else None,
    ) as run:
        yield run


def play_plan(plan: "Plan", request: Request, command: str, *own_options: str) -> "Results":
    with open_plan(plan, request, command, *own_options) as run:
        return run.play()


def _manifest(plan: "Plan", request: Request, command: str, *own_options: str) -> "Manifest":
    """Options beat the plan's own figures, which beat the defaults."""
    from paletti_sim.experiments.precision import STEP_GAMES
    from paletti_sim.store.manifest import Manifest

    main = [scenario for name, scenario in plan.scenarios.items() if name not in plan.own_games]
    if request.precision is None:
        games = request.games or plan.games or default_games(main)
        figures = ["--games", str(games)]
    else:
        games, figures = STEP_GAMES, ["--precision", show_value(request.precision)]
    if games > (most := most_games(plan.scenarios.values())):
        raise BadInputError(
            f"A run may have {MAX_TOTAL_GAMES:,} games in all. With these {len(plan.scenarios)} "
            f"scenarios, --games can be at most {most:,}."
        )
    seed = next(seed for seed in (request.seed, plan.seed, DEFAULT_SEED) if seed is not None)
    figures += ["--seed", str(seed)]
    if request.margin:
        figures += ["--margin", show_value(request.margin)]
    return Manifest.new(
        scenarios=plan.scenarios,
        seed=seed,
        games=games,
        margin_percent=request.margin or plan.margin_percent or DEFAULT_MARGIN_PERCENT,
        precision_points=request.precision,
        plan=plan.to_json(),
        command=request.command(command, *own_options, *figures),
        own_games=plan.own_games,
        recipe=plan.recipe,
    )


def _more_games(points: float, results: "Results") -> "Manifest | None":
    from paletti_sim.experiments.evidence import Evidence
    from paletti_sim.experiments.precision import games_wanted, widest_points

    manifest = results.manifest
    if not manifest.main:
        click.echo("Warning: --precision does nothing, as every count of games is set.", err=True)
        return None
    games, widest = manifest.games, widest_points(Evidence(results.among(manifest.main)))
    if widest is None:
        click.echo(f"Warning: nobody won in {games:,} games, so no share can narrow.", err=True)
        return None
    wanted = games_wanted(games, widest, points, most_games(manifest.planned.values()))
    state = f"{games:,} games give ±{widest:.3g} points"
    if wanted is not None:
        click.echo(f"{state}; going on to {wanted:,}.", err=True)
        return manifest.model_copy(update={"games": wanted})
    if widest > points:
        state = f"Warning: {state}, and ±{points:g} would take more games than a run may have"
    click.echo(f"{state}.", err=True)
    return None
