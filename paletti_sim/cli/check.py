"""`paletti check`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import own_help, playing_options, source_of, without


@own_help(
    players="Judge only the tables of this many players. Default: 2, 3 and 4.",
    games="The most games for one table. Default: auto, enough to leave no cell open.",
)
@without("seats", "rotate", "precision", "margin_percent")
@click.command()
@click.option(
    "--goal",
    "goals",
    metavar="'METRIC<=N'",
    multiple=True,
    help="A goal of your own at the adults' tables, such as 'minutes<=15' or 'red_laid>=0.2'. "
    "Repeatable.",
)
@click.option(
    "--ignore",
    metavar="GOAL",
    multiple=True,
    help="Leave out one of our goals: seats, players, winner, length, flow, skill, toppling or "
    "same_game. Repeatable.",
)
@playing_options
def check(file: Path | None, plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Judge a rulebook at every table, and say whether to print it.

    It plays 2, 3 and 4 players, adults and families, carefully and strongly, beside the printed
    game. FILE is a scenario in TOML. Options override it.

    \b
    paletti check
    paletti check --set first_holder_topples=runner-up
    paletti check --set floors=3 --goal 'minutes<=15' --ignore same_game
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library import commands

    show(commands.check(source_of(file, plugin), **options), as_json=as_json)
