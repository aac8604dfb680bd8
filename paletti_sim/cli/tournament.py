"""`paletti tournament`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import Games, own_help, playing_options, source_of, without
from paletti_sim.scenario.runs import LOOKAHEAD_GAMES, TOURNAMENT_GAMES


@own_help(
    players="Only this number of players. Default: 2, 3 and 4.",
    games="Games for each table, each played in every rotation, such as 200 or 20k. "
    f"Default: {TOURNAMENT_GAMES:,}.",
)
@without("seats", "rotate")
@click.command()
@playing_options
@click.option(
    "--policies",
    metavar="A,B",
    help="Only these policies. Default: the scripts, learned, and those of FILE or --plugin.",
)
@click.option(
    "--lookahead",
    metavar="BUDGET,...",
    help="Also play one lookahead among tacticians, for each number of playouts. Slow.",
)
@click.option(
    "--lookahead-games",
    metavar="N",
    type=Games(),
    help=f"As --games, for each of those budgets. Default: {LOOKAHEAD_GAMES}.",
)
def tournament(file: Path | None, plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Play policies and hands against each other, and write the report.

    Each policy is the lone deviator at a table of each other one. The report also says what hands
    and choices buy, how a child fares, which rules earn their place and whether a cheap trick
    breaks the game. FILE is a scenario in TOML, whose own policies and hands join in.

    \b
    paletti tournament --games 500
    paletti tournament mine.toml --players 3 --policies bold,tactician
    paletti tournament --players 4 --lookahead 32,128,512
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library import commands

    show(commands.tournament(source_of(file, plugin), **options), as_json=as_json)
