"""`paletti runs`."""

from pathlib import Path

import click

from paletti_sim.cli.options import UserPath, json_option


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=UserPath())
@json_option
def runs(folder: Path | None, as_json: bool) -> None:
    """List the results folders under DIR, the newest first. Default: results."""
    from dataclasses import asdict

    from rich.text import Text

    from paletti_sim.cli.output import open_console, print_json
    from paletti_sim.scenario.text import printable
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
