"""The commands that read results folders, but for `replay`."""

import errno
from dataclasses import asdict
from pathlib import Path

import click
from rich.text import Text

from paletti_sim.cli.options import (
    UserPath,
    folder_argument,
    full_option,
    json_option,
    plugin_option,
    read_folder,
)
from paletti_sim.cli.output import open_console, print_json
from paletti_sim.scenario.text import printable


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=UserPath())
@json_option
def runs(folder: Path | None, as_json: bool) -> None:
    """List the results folders under DIR, the newest first. Default: results."""
    from paletti_sim.studies.listing import list_runs

    top = folder or Path("results")
    found = list_runs(top) if folder or top.exists() else []
    if as_json:
        print_json(list(map(asdict, found)))
        return
    console = open_console()
    if not found:
        console.print(printable(f"There are no results under {top}."), soft_wrap=True)
    for each in found:
        state = "finished" if each.finished else "unfinished" if each.command else "unreadable"
        facts = f"{each.date[:16].replace('T', ' ')}  {state:<10} {each.games:>13,} games  "
        # Never wrapped, so that the folder and the command can be copied.
        console.print(Text.assemble(facts, (printable(each.folder), "bold")), soft_wrap=True)
        console.print(printable(f"  {each.command or each.fault}"), style="dim", soft_wrap=True)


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


@click.command()
@folder_argument
@click.option(
    "--out",
    required=True,
    metavar="FILE.parquet",
    type=UserPath(),
    help="The file to write. Only an earlier file of events is replaced.",
)
@click.option("--game", metavar="FIRST:STOP", help="Games FIRST to STOP - 1, or one. Default: all.")
@click.option(
    "--scenario",
    "scenarios",
    metavar="NAME",
    multiple=True,
    help="A scenario's name, or a study's name for a variant. Repeatable. Default: all.",
)
@plugin_option("The plugin that the games were played with, if one of its policies has a seat.")
@json_option
def events(
    folder: Path,
    out: Path,
    game: str | None,
    scenarios: tuple[str, ...],
    plugin: Path | None,
    as_json: bool,
) -> None:
    """Play stored games again, and write a row of parquet for each event.

    \b
    paletti events results/mine --game 0:1000 --out events.parquet
    """
    from paletti_sim.library.event_rows import game_range, write_events

    wanted = None if game is None else game_range(game.strip())
    games, rows = write_events(folder, out, wanted, scenarios, plugin)
    if as_json:
        print_json({"file": str(out), "games": games, "events": rows})
    else:
        click.echo(printable(f"Wrote {out}. Simulated games: {games:,}. Events: {rows:,}."))
