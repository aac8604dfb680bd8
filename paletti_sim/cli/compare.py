"""`paletti compare`."""

from typing import TYPE_CHECKING, Any

import click

from paletti_sim.cli.options import Request, playing_options, report_option, split_assignment
from paletti_sim.cli.running import layers
from paletti_sim.cli.staging import play_stages
from paletti_sim.scenario.errors import BadInputError

if TYPE_CHECKING:
    from paletti_sim.store.results import Results


@click.command()
@click.option(
    "--vary",
    "axes",
    metavar="KEY=A,B",
    multiple=True,
    required=True,
    help="The values of a key, or a sweep as KEY=LOW:HIGH:STEPS. Several are crossed.",
)
@click.option(
    "--each",
    is_flag=True,
    help="Try each value alone against the unchanged scenario. Only players is still crossed, "
    "and each count has its own baseline.",
)
@playing_options
@report_option
def compare(axes: tuple[str, ...], each: bool, with_report: bool, **options: Any) -> None:
    """Play variants on the same seeds and say what they change.

    The first variant is the baseline. FILE is a scenario in TOML that they all start from.
    Variants of the rules are also ranked by the seat gap that they leave, and the best is
    played again on a fresh seed.

    \b
    paletti compare --vary upper_supports=3,2
    paletti compare --vary rules=standard,french --vary players=3,4
    paletti compare --vary 'points=[3,2,1],[1,1,1]'
    paletti compare --vary hands.casual.jolt=0.02:0.06:5
    paletti compare --each --vary colour_choice=random --vary marker_from=blue,yellow
    """
    from paletti_sim.experiments.fixes.planning import (
        by_player_count,
        each_alone,
        with_fix_question,
    )
    from paletti_sim.experiments.plans import plan_variants
    from paletti_sim.scenario.variants import cross_variants, unseated

    request = Request(**options)
    variants = (each_alone if each else cross_variants)(layers(request), _parse_axes(axes))
    plan = plan_variants(variants, "--vary", "upper_supports=3,2")
    plan = with_fix_question(by_player_count(plan) if each else plan)
    for key in unseated(variants):
        click.echo(f"Warning: no seat has {key}, so varying it changes no game.", err=True)
    repeated = [word for axis in axes for word in ("--vary", axis)]
    results = play_stages(plan, request, "compare", *repeated, *["--each"] * each, "--report")

    from paletti_sim.cli.showing import show_summary

    show_summary(results, _summary if request.as_json else None, with_report=with_report)


def _summary(results: "Results") -> dict[str, Any]:
    from paletti_sim.experiments.fixes.summary import fix_summary
    from paletti_sim.experiments.summaries import comparison_summary

    return comparison_summary(results) | fix_summary(results)


def _parse_axes(axes: tuple[str, ...]) -> dict[str, list[object]]:
    from paletti_sim.scenario.variants import parse_values

    values: dict[str, list[object]] = {}
    for axis in axes:
        key, text = split_assignment("--vary", axis, "upper_supports=3,2")
        if key in values:
            raise BadInputError(f"'{key}' is varied twice. Give its values in one list.")
        values[key] = parse_values(text)
    return values
