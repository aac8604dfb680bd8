"""The commands that play games: `study`, `run` and `compare`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from paletti_sim.cli.options import (
    Request,
    playing_options,
    split_assignment,
)
from paletti_sim.scenario.counts import MAX_TOTAL_GAMES, most_games
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import DEFAULT_GAMES, DEFAULT_MARGIN_PERCENT, DEFAULT_SEED, RUN_NAME
from paletti_sim.scenario.text import show_value

if TYPE_CHECKING:
    from paletti_sim.experiments.plans import Plan
    from paletti_sim.scenario.model import Scenario
    from paletti_sim.store.manifest import Manifest
    from paletti_sim.store.results import Results

_report_option = click.option(
    "--report", "with_report", is_flag=True, help="Also write the report, as 'paletti report' does."
)


@click.command()
@playing_options
@click.option("--template", is_flag=True, help="Print the built-in study, to copy and change.")
def study(template: bool, **options: Any) -> None:
    """Play a balance study and write its report.

    FILE is a study in TOML. Without one, the built-in study asks whether the seats are fair and
    what each rule variant changes. Options apply to all of its scenarios.

    \b
    paletti study --games 10k
    paletti study --template > mine.toml
    paletti study mine.toml --out results/mine
    """
    from paletti_sim.experiments.study import built_in_study, load_study

    if template:
        click.echo(built_in_study(), nl=False)
        return
    request = Request(**options)
    results = _play(load_study(request.file, request.overrides()), request, "study")

    from paletti_sim.cli.showing import show_report

    show_report(results, as_json=request.as_json)


@click.command()
@playing_options
@_report_option
def run(with_report: bool, **options: Any) -> None:
    """Play one scenario and print its summary.

    FILE is a scenario in TOML. Options override it.

    \b
    paletti run --players 3 --rules french --games 250k
    paletti run --seats greedy:child,tactician --players 2 --rotate
    """
    from paletti_sim.experiments.plans import plan_run
    from paletti_sim.scenario.building import build_scenario

    request = Request(**options)
    plan = plan_run(build_scenario(*_layers(request)), RUN_NAME)
    results = _play(plan, request, "run", "--report")

    from paletti_sim.cli.showing import show_summary
    from paletti_sim.experiments.summaries import run_summary

    show_summary(results, run_summary if request.as_json else None, with_report=with_report)


@click.command()
@click.option(
    "--vary",
    "axes",
    metavar="KEY=A,B",
    multiple=True,
    required=True,
    help="The values of a key, or a sweep as KEY=LOW:HIGH:STEPS. Several are crossed.",
)
@playing_options
@_report_option
def compare(axes: tuple[str, ...], with_report: bool, **options: Any) -> None:
    """Play variants on the same seeds and say what they change.

    The first variant is the baseline. FILE is a scenario in TOML that they all start from.

    \b
    paletti compare --vary upper_supports=3,2
    paletti compare --vary rules=standard,french --vary players=3,4
    paletti compare --vary 'points=[3,2,1],[1,1,1]'
    paletti compare --vary hands.casual.jolt=0.02:0.06:5
    """
    from paletti_sim.experiments.plans import plan_comparison
    from paletti_sim.scenario.variants import cross_variants, unseated

    request = Request(**options)
    variants = cross_variants(_layers(request), _parse_axes(axes))
    if len(variants) < 2:
        raise BadInputError(
            "--vary needs at least two values, the baseline's first, as in upper_supports=3,2."
        )
    for key in unseated(variants):
        click.echo(f"Warning: no seat has {key}, so varying it changes no game.", err=True)
    repeated = [word for axis in axes for word in ("--vary", axis)]
    results = _play(plan_comparison(variants), request, "compare", *repeated, "--report")

    from paletti_sim.cli.showing import show_summary
    from paletti_sim.experiments.summaries import comparison_summary

    show_summary(results, comparison_summary if request.as_json else None, with_report=with_report)


def _layers(request: Request) -> list[dict[str, Any]]:
    from paletti_sim.scenario.reading import read_toml

    document = read_toml(request.file) if request.file else {}
    if "question" in document:
        raise BadInputError(f"{request.file} is a study. Play it with 'paletti study'.")
    return [document, request.overrides()]


def _parse_axes(axes: tuple[str, ...]) -> dict[str, list[object]]:
    from paletti_sim.scenario.variants import parse_values

    values: dict[str, list[object]] = {}
    for axis in axes:
        key, text = split_assignment("--vary", axis, "upper_supports=3,2")
        if key in values:
            raise BadInputError(f"'{key}' is varied twice. Give its values in one list.")
        values[key] = parse_values(text)
    return values


def _play(plan: "Plan", request: Request, command: str, *own_options: str) -> "Results":
    """Options beat the plan's own figures, which beat the defaults."""
    from paletti_sim.experiments.precision import STEP_GAMES
    from paletti_sim.runner.play import play
    from paletti_sim.store.manifest import Manifest
    from paletti_sim.store.naming import default_folder

    if request.precision is None:
        games = request.games or plan.games or DEFAULT_GAMES
        figures, more = ["--games", str(games)], None
    else:
        games, more = STEP_GAMES, partial(_more_games, request.precision)
        figures = ["--precision", show_value(request.precision)]
    if games > _most_games(plan.scenarios):
        raise BadInputError(
            f"A run may have {MAX_TOTAL_GAMES:,} games in all. With these {len(plan.scenarios)} "
            f"scenarios, --games can be at most {_most_games(plan.scenarios):,}."
        )
    seed = next(seed for seed in (request.seed, plan.seed, DEFAULT_SEED) if seed is not None)
    figures += ["--seed", str(seed)]
    if request.margin:
        figures += ["--margin", show_value(request.margin)]
    manifest = Manifest.new(
        scenarios=plan.scenarios,
        seed=seed,
        games=games,
        margin_percent=request.margin or plan.margin_percent or DEFAULT_MARGIN_PERCENT,
        precision_points=request.precision,
        plan=plan.to_json(),
        command=request.command(command, *own_options, *figures),
    )
    folder = request.out or default_folder(manifest)
    return play(
        manifest,
        folder,
        threads=request.threads,
        scheduler=request.scheduler,
        progress=True,
        more=more,
    )


def _most_games(scenarios: "dict[str, Scenario]") -> int:
    return most_games(scenario.rotations for scenario in scenarios.values())


def _more_games(points: float, results: "Results") -> "Manifest | None":
    from paletti_sim.experiments.precision import games_wanted, widest_points

    games, widest = results.manifest.games, widest_points(results)
    if widest is None:
        click.echo(f"Warning: nobody won in {games:,} games, so no share can narrow.", err=True)
        return None
    wanted = games_wanted(games, widest, points, _most_games(results.manifest.scenarios))
    state = f"{games:,} games give ±{widest:.3g} points"
    if wanted is not None:
        click.echo(f"{state}; going on to {wanted:,}.", err=True)
        return results.manifest.model_copy(update={"games": wanted})
    if widest > points:
        state = f"Warning: {state}, and ±{points:g} would take more games than a run may have"
    click.echo(f"{state}.", err=True)
    return None
