"""`paletti check`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import (
    UserPath,
    goal_options,
    own_help,
    playing_options,
    source_of,
    without,
)


@own_help(
    players="Judge only the tables of this many players. Default: 2, 3 and 4.",
    games="The most games for one table. Default: auto, enough to leave no cell open.",
)
@without("file", "seats", "rotate", "precision", "margin_percent")
@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=UserPath())
@click.option(
    "--against",
    metavar="FILE",
    type=UserPath(),
    help="The rulebook to beat, whose assumptions all are played under. Default: the printed game.",
)
@goal_options
@playing_options
def check(files: tuple[Path, ...], plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Judge a rulebook at every table, and say whether to print it.

    It plays 2, 3 and 4 players, adults and families, carefully and strongly, in 64 plausible
    worlds. FILE is a scenario in TOML, and up to 12 are ranked. Options override each.

    \b
    paletti check
    paletti check --set first_holder_topples=runner-up
    paletti check --set floors=3 --goal 'minutes<=15' --ignore same_game
    paletti check one.toml two.toml --against today.toml --out ideas
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library import commands

    sources = [source_of(file, plugin) for file in files or [None]]
    show(commands.check(sources, **options), as_json=as_json)
