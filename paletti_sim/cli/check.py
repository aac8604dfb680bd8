"""`paletti check`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import goal_options, own_help, playing_options, source_of, without


@own_help(
    players="Judge only the tables of this many players. Default: 2, 3 and 4.",
    games="The most games for one table. Default: auto, enough to leave no cell open.",
)
@without("seats", "rotate", "precision", "margin_percent")
@click.command()
@goal_options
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
