"""`paletti compare`."""

from pathlib import Path
from typing import Any, cast

import click

from paletti_sim.cli.options import playing_options, report_option, source_of, split_assignment
from paletti_sim.scenario.errors import BadInputError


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
    help="Try each value alone against the unchanged scenario. Only players is still crossed.",
)
@playing_options
@report_option
def compare(
    file: Path | None,
    plugin: Path | None,
    axes: tuple[str, ...],
    each: bool,
    with_report: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Play variants on the same seeds and say what they change.

    The first variant with each number of players is the baseline. FILE is a scenario in TOML
    that they all start from.
    Variants of the rules are also ranked by the seat gap that they leave.

    \b
    paletti compare --vary upper_supports=3,2
    paletti compare --vary rules=standard,french --vary players=3,4
    paletti compare --vary 'points=[3,2,1],[1,1,1]'
    paletti compare --vary hands.casual.jolt=0.02:0.06:5
    paletti compare --each --vary colour_choice=random --vary marker_from=blue,yellow
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library.commands import run_variants
    from paletti_sim.library.request import Options, request_of

    request = request_of(source_of(file, plugin), cast(Options, options))
    results = run_variants(request, _split_axes(axes), each=each, report=with_report)
    show(results, as_json=as_json)


def _split_axes(axes: tuple[str, ...]) -> dict[str, str]:
    vary: dict[str, str] = {}
    for axis in axes:
        key, text = split_assignment("--vary", axis, "upper_supports=3,2")
        if key in vary:
            raise BadInputError(f"'{key}' is varied twice. Give its values in one list.")
        vary[key] = text
    return vary
