"""`paletti run`."""

from pathlib import Path
from typing import Any, cast

import click

from paletti_sim.cli.options import playing_options, report_option, source_of


@click.command()
@playing_options
@report_option
def run(
    file: Path | None, plugin: Path | None, with_report: bool, as_json: bool, **options: Any
) -> None:
    """Play one scenario and print its summary.

    FILE is a scenario in TOML. Options override it.

    \b
    paletti run --players 3 --rules french --games 250k
    paletti run --seats greedy:child,tactician --players 2 --rotate
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library.commands import run_scenario
    from paletti_sim.library.request import Options, request_of

    request = request_of(source_of(file, plugin), cast(Options, options))
    show(run_scenario(request, report=with_report), as_json=as_json)
