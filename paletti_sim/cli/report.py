"""`paletti report`."""

import errno
from pathlib import Path

import click

from paletti_sim.cli.options import folder_argument, full_option, json_option, read_folder
from paletti_sim.cli.output import print_json


@click.command()
@folder_argument
@click.option(
    "--out",
    metavar="DIR",
    callback=read_folder,
    help="Where to write the report. Default: the results folder.",
)
@full_option
@json_option
def report(folder: Path, out: Path | None, as_json: bool) -> None:
    """Write the report of a results folder from its stored games.

    DIR gets report.html, summary.png and .pdf, report.md with its figures, and each table as CSV.
    An unfinished or damaged run is reported as partial, and each faulty file is named.
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library.execution import warn
    from paletti_sim.library.results import open_results, report_document_of, write_report_of
    from paletti_sim.runner.progress import spinner

    with spinner("Judging the games", shown=True):
        results = open_results(folder)
    try:
        with spinner("Writing the report", shown=True):
            write_report_of(results, out)
    except OSError as error:
        if out or error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise
        warn(f"{folder} is read-only, so no report was written. Give --out to put it elsewhere.")
    if as_json:
        print_json(report_document_of(results))
    else:
        show(results, as_json=False)
