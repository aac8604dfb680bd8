"""`paletti report`."""

from pathlib import Path

import click

from paletti_sim.cli.options import folder_argument, json_option


@click.command()
@folder_argument
@json_option
def report(folder: Path, as_json: bool) -> None:
    """Write the report of a results folder from its stored games.

    DIR gets report.html, report.md with its figures, and each table as CSV. An unfinished or
    damaged run is reported as partial, and each faulty file is named.
    """
    from paletti_sim.cli.showing import show_report
    from paletti_sim.store.results import Results

    show_report(Results.open(folder), as_json=as_json)
