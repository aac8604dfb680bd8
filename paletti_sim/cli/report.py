"""`paletti report`."""

from pathlib import Path

import click

from paletti_sim.cli.options import folder_argument, full_option, json_option
from paletti_sim.cli.output import print_json


@click.command()
@folder_argument
@full_option
@json_option
def report(folder: Path, as_json: bool) -> None:
    """Write the report of a results folder from its stored games.

    DIR gets report.html, summary.png and .pdf, report.md with its figures, and each table as CSV.
    An unfinished or damaged run is reported as partial, and each faulty file is named.
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library.results import open_results, report_document_of

    results = open_results(folder)
    results.write_report()
    if as_json:
        print_json(report_document_of(results))
    else:
        show(results, as_json=False)
