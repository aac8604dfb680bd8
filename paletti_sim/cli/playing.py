"""The commands that play games: `study`, `run` and `compare`."""

from typing import Any

import click

from paletti_sim.cli.options import Request, playing_options, split_assignment
from paletti_sim.cli.running import layers, play_plan
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import RUN_NAME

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
    plan = load_study(request.file, request.overrides(), request.games)
    results = play_plan(plan, request, "study")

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
    plan = plan_run(build_scenario(*layers(request)), RUN_NAME)
    results = play_plan(plan, request, "run", "--report")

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
    from paletti_sim.experiments.plans import plan_variants
    from paletti_sim.scenario.variants import cross_variants, unseated

    request = Request(**options)
    variants = cross_variants(layers(request), _parse_axes(axes))
    plan = plan_variants(variants, "--vary", "upper_supports=3,2")
    for key in unseated(variants):
        click.echo(f"Warning: no seat has {key}, so varying it changes no game.", err=True)
    repeated = [word for axis in axes for word in ("--vary", axis)]
    results = play_plan(plan, request, "compare", *repeated, "--report")

    from paletti_sim.cli.showing import show_summary
    from paletti_sim.experiments.summaries import comparison_summary

    show_summary(results, comparison_summary if request.as_json else None, with_report=with_report)


def _parse_axes(axes: tuple[str, ...]) -> dict[str, list[object]]:
    from paletti_sim.scenario.variants import parse_values

    values: dict[str, list[object]] = {}
    for axis in axes:
        key, text = split_assignment("--vary", axis, "upper_supports=3,2")
        if key in values:
            raise BadInputError(f"'{key}' is varied twice. Give its values in one list.")
        values[key] = parse_values(text)
    return values
