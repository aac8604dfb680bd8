"""`paletti tune`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import (
    Games,
    WholeNumber,
    own_help,
    playing_options,
    source_of,
    without,
)
from paletti_sim.scenario.runs import (
    CONFIRMATION_GAMES,
    DEFAULT_TUNED_NAME,
    FEWEST_SEARCH_GAMES,
    MAX_ROUNDS,
    SEARCH_GAMES,
)


@own_help(
    games="Games for each confirmation, in every rotation, and for each scenario of the "
    f"recheck. Default: {CONFIRMATION_GAMES:,}."
)
@without("rotate", "precision")
@click.command()
@click.option(
    "--rounds",
    metavar="N",
    default=1,
    type=WholeNumber(1, MAX_ROUNDS),
    help="Replies to adopt, each at a table of the last. One more is always tried. Default: 1.",
)
@click.option(
    "--search-games",
    metavar="N",
    default=str(SEARCH_GAMES),
    type=Games(FEWEST_SEARCH_GAMES),
    help=f"Games that each round's search may play. Default: {SEARCH_GAMES:,}.",
)
@click.option(
    "--name",
    metavar="NAME",
    default=DEFAULT_TUNED_NAME,
    help=f"The name in policy.toml. Default: {DEFAULT_TUNED_NAME}.",
)
@playing_options
def tune(file: Path | None, plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Search for the best reply to a table, and write it as a policy.

    Player 1 changes its weights to win more of all its games, in rotated seats. Each gain is
    confirmed on fresh seeds. The winner goes into DIR/policy.toml, and the verdicts on seats and
    on two pillars are checked at a table of it. FILE is a scenario in TOML. Options override it.

    \b
    paletti tune --out results/reply
    paletti tune --seats cautious --players 3 --rules french --rounds 2
    paletti tune --search-games 200k --games 5k
    """
    from paletti_sim.cli.terminal import print_fact, show
    from paletti_sim.library import commands

    results = commands.tune(source_of(file, plugin), **options)
    show(results, as_json=as_json)
    if not as_json:
        found = results.to_dict()
        weights = "" if found["confirmed"] else ", with the starting weights"
        print_fact("Policy", f"{found['policy_file']} ({found['policy']}{weights})")
