"""`paletti events`."""

from pathlib import Path

import click

from paletti_sim.cli.options import UserPath, folder_argument, json_option, plugin_option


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
    from paletti_sim.cli.output import print_json
    from paletti_sim.library.event_rows import game_range, write_events
    from paletti_sim.scenario.text import printable

    wanted = None if game is None else game_range(game.strip())
    games, rows = write_events(folder, out, wanted, scenarios, plugin)
    if as_json:
        print_json({"file": str(out), "games": games, "events": rows})
    else:
        click.echo(printable(f"Wrote {out}. Simulated games: {games:,}. Events: {rows:,}."))
