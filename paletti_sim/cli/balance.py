"""`paletti balance`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import (
    WholeNumber,
    goal_options,
    own_help,
    playing_options,
    source_of,
    without,
)
from paletti_sim.scenario.runs import BALANCE_GAMES, CHANGES, MAX_CHANGES


@own_help(
    games="Games that confirm each finalist; every other stage grows with it. "
    f"Default: auto, which races as {BALANCE_GAMES:,} does and confirms until the answer is known.",
)
@without("rotate", "precision")
@click.command()
@click.option(
    "--among",
    metavar="KEY,...",
    help="The keys that it may change, or the groups rules, pieces, handicaps and "
    "custom_rules (those with active = false). "
    "Default: all, with handicaps only for unlike players.",
)
@click.option(
    "--max-changes",
    metavar="N",
    default=CHANGES,
    type=WholeNumber(1, MAX_CHANGES),
    help=f"How many keys may change at one table. Default: {CHANGES}.",
)
@click.option(
    "--all-tables", is_flag=True, help="Find one rulebook for every table of the scorecard."
)
@goal_options
@playing_options
def balance(file: Path | None, plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Find the simplest changes of rule that make a table fair, or a good game of all.

    It evens out the seats if all players are alike, and else the players. DIR/balanced.toml is
    the table with those changes. FILE is a scenario in TOML. Options override it.

    \b
    paletti balance --players 2
    paletti balance --players 3 --seats tactician:child,tactician,tactician
    paletti balance --all-tables --goal 'minutes<=15' --ignore same_game
    paletti balance --among seat_bonus,marker_ties --max-changes 1
    """
    from paletti_sim.cli.terminal import print_fact, show
    from paletti_sim.library import commands

    results = commands.balance(source_of(file, plugin), **options)
    show(results, as_json=as_json)
    if not as_json:
        print_fact("Rules", results.to_dict()["balanced_file"])
